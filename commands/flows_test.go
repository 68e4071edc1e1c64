package commands_test

import (
	"context"
	"errors"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// routeAndDeliver starts a node on which each job of the type route has a follow-up of the type deliver, which fails on "bad".
func routeAndDeliver(rig *systemtest.Rig) {
	rig.Handle("route", func(ctx context.Context, job *processors.Job) error {
		return job.FollowUp(ctx, processors.FollowUp{Type: "deliver", Payload: job.Payload})
	})
	rig.Handle("deliver", func(_ context.Context, job *processors.Job) error {
		if string(job.Payload.Data) == "bad" {
			return processors.Permanent(errors.New("bad"))
		}
		return nil
	})
	rig.Start(app.NodeOptions{})
}

// awaitQueue waits until a queue has so many jobs, the last of them in a state, and returns them in order.
func awaitQueue(rig *systemtest.Rig, queue string, size int, state domain.State) (jobs []*query.Job) {
	rig.T.Helper()
	rig.Eventually(func(t *assert.CollectT) {
		pages, err := rig.Client().Reads.JobsOfQueues(rig.T.Context(), []string{queue}, query.Paging{})
		require.NoError(t, err)
		jobs = pages[0].Items
		require.Len(t, jobs, size)
		require.Equal(t, state, jobs[size-1].State)
	})
	return jobs
}

func TestAnEditedAndResubmittedFollowUpStaysInItsFlow(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		routeAndDeliver(rig)
		message := systemtest.Job("route", "bad", "q")
		message.Attributes = map[string]string{"plant": "1000"}
		root := rig.Submit(message)[0]
		failed := awaitQueue(rig, "deliver:q", 1, domain.Failed)[0].ID
		outcome, err := rig.Client().Commands.Edit(t.Context(), commands.Edit{
			Request: systemtest.Operator, Job: failed, Payload: processors.Payload{Data: []byte("good")},
		})
		require.NoError(t, err)
		require.EqualValues(t, 1, outcome.Changed, outcome.Refused)
		rig.Order((*commands.Commands).Restart, failed)
		rig.Await(domain.Succeeded, failed)

		rig.Order((*commands.Commands).Resubmit, failed)
		copied := awaitQueue(rig, "deliver:q", 2, domain.Succeeded)[1]
		assert.Equal(t, query.Links{Parent: root, Origin: root, Depth: 1, CopyOf: failed, Original: failed}, copied.Links)
		assert.Equal(t, message.Attributes, copied.Attributes)
	})
}

func TestTheFollowUpsOfAResubmittedParentAreMadeAnewAndBringNoNews(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		routeAndDeliver(rig)
		roots := rig.Submit(systemtest.Job("route", "1", "q"), systemtest.Job("route", "2", "q"))
		deliveries := awaitQueue(rig, "deliver:q", 2, domain.Succeeded)
		first, second := deliveries[0].ID, deliveries[1].ID
		requireSuperseded(t, resubmit(rig, commands.Order{}, first), first, second)

		resubmit(rig, commands.Order{AllowStale: true}, roots[0])
		anew := awaitQueue(rig, "deliver:q", 3, domain.Succeeded)[2]
		copied := awaitQueue(rig, "q", 3, domain.Succeeded)[2]
		assert.Equal(t, query.Links{Origin: roots[0], CopyOf: roots[0], Original: roots[0]}, copied.Links)
		assert.Equal(t, query.Links{Parent: copied.ID, Origin: roots[0], Depth: 1}, anew.Links)

		// The receiver now has the first message last, and the second may be sent again to mend that.
		assert.Empty(t, resubmit(rig, commands.Order{DryRun: true}, second).Refused)
		resubmit(rig, commands.Order{WithLater: true}, first)
		deliveries = awaitQueue(rig, "deliver:q", 5, domain.Succeeded)
		assert.Equal(t, []uuid.UUID{first, second}, []uuid.UUID{deliveries[3].CopyOf, deliveries[4].CopyOf})
		requireSuperseded(t, resubmit(rig, commands.Order{}, anew.ID), anew.ID, deliveries[4].ID)
	})
}

func TestAFollowUpThatIsResubmittedWithItsParentRunsOnce(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	routeAndDeliver(rig)
	root := rig.Submit(systemtest.Job("route", "1", "q"))[0]
	delivery := awaitQueue(rig, "deliver:q", 1, domain.Succeeded)[0].ID

	outcome := resubmit(rig, commands.Order{}, root, delivery)
	assert.EqualValues(t, 1, outcome.Changed)
	require.Len(t, outcome.Warnings, 1)
	assert.Contains(t, outcome.Warnings[0], "That leaves out 1")
	copied := awaitQueue(rig, "q", 2, domain.Succeeded)[1]
	assert.Equal(t, copied.ID, awaitQueue(rig, "deliver:q", 2, domain.Succeeded)[1].Parent)
}

func TestAFollowUpIsNotMadeAnewBehindTheCopyOfALaterJob(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	routeAndDeliver(rig)
	root := rig.Submit(systemtest.Job("route", "old", "q"))[0]
	delivery := awaitQueue(rig, "deliver:q", 1, domain.Succeeded)[0].ID
	direct := rig.Submit(systemtest.Job("deliver", "new", "deliver:q"))[0]
	awaitQueue(rig, "deliver:q", 2, domain.Succeeded)

	order := commands.Order{Request: systemtest.Operator, Selection: domain.Selection{IDs: []uuid.UUID{root, delivery, direct}}}
	_, err := rig.Client().Commands.Resubmit(t.Context(), order)
	require.ErrorContains(t, err, "would be made anew behind the copy of the later job "+direct.String())
	assert.EqualValues(t, 2, resubmit(rig, commands.Order{AllowStale: true}, root, delivery, direct).Changed)
}
