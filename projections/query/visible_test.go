package query_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func failsIfBad(_ context.Context, job *processors.Job) error {
	if string(job.Payload.Data) == "bad" {
		return processors.Permanent(processors.WithSummary(errors.New("jammed"), "jammed"))
	}
	return nil
}

func idsOf(jobs []*query.Job) (ids []uuid.UUID) {
	for _, job := range jobs {
		ids = append(ids, job.ID)
	}
	return ids
}

func TestOtherTypesJobsDoNotExistForALimitedCaller(t *testing.T) {
	t.Parallel()
	ctx, rig := t.Context(), systemtest.New(t)
	rig.Handle("own", failsIfBad)
	rig.Handle("secret", failsIfBad)
	rig.StartCluster("a")
	secret := rig.Submit(systemtest.Job("secret", "bad", "shared"), systemtest.Job("secret", "bad", "hidden"))
	var own []uuid.UUID
	for range 3 { // far enough apart that a page takes several reads
		rig.Submit(slices.Repeat([]intake.Submission{systemtest.Job("secret", "", "shared")}, 5)...)
		own = append(own, rig.Submit(systemtest.Job("own", "", "shared"))...)
	}
	rig.Await(domain.Failed, secret...)
	rig.Await(domain.Queued, own...)
	visible := rig.Client().Reads.VisibleTo(auth.Principal{Role: auth.Operator, Types: []string{"own"}})

	job, err := visible.Job(ctx, secret[0])
	require.NoError(t, err)
	assert.Nil(t, job)
	lists, err := visible.IDs(ctx, []uuid.UUID{secret[0], own[0]}, secret)
	require.NoError(t, err)
	assert.Equal(t, [][]uuid.UUID{own[:1], {}}, lists)
	stats, err := visible.Stats(ctx, "")
	require.NoError(t, err)
	assert.Subset(t, stats, []query.StateCount{{State: domain.Queued, Count: 3}, {State: domain.Failed}})

	hidden, err := visible.Queue(ctx, "hidden")
	require.NoError(t, err)
	assert.Nil(t, hidden)
	shared, err := visible.Queue(ctx, "shared")
	require.NoError(t, err)
	assert.Nil(t, visible.Head(shared))
	queues, err := visible.Queues(ctx, query.QueueFilter{}, query.Paging{})
	require.NoError(t, err)
	assert.Empty(t, queues.Items)

	first, err := visible.JobsOfQueues(ctx, []string{"hidden", "shared"}, query.Paging{First: 2})
	require.NoError(t, err)
	assert.Empty(t, first[0].Items)
	assert.Equal(t, own[:2], idsOf(first[1].Items))
	assert.True(t, first[1].More)
	rest, err := visible.JobsOfQueues(ctx, []string{"shared"}, query.Paging{First: 2, After: first[1].End})
	require.NoError(t, err)
	assert.Equal(t, own[2:], idsOf(rest[0].Items))
	assert.False(t, rest[0].More)

	histories, err := visible.Histories(ctx, []string{"shared"}, query.Paging{First: 4})
	require.NoError(t, err)
	require.Len(t, histories[0].Items, 4)
	for _, e := range histories[0].Items {
		assert.Contains(t, own, e.Job)
	}

	preview, err := visible.PreviewArchive(ctx, domain.Selection{Filter: domain.JobFilter{Queue: "shared"}})
	require.NoError(t, err)
	assert.Equal(t, []int64{0, 3}, []int64{preview.Archived, preview.Flagged})

	rig.Pause(domain.PausedType, "own")
	rig.Pause(domain.PausedType, "secret")
	rig.Pause(domain.PausedQueue, "hidden")
	_, err = rig.Client().Reads.CatchUp(ctx)
	require.NoError(t, err)
	actions, err := visible.Actions(ctx, query.ActionFilter{}, query.Paging{First: 1})
	require.NoError(t, err)
	require.Len(t, actions.Items, 1)
	assert.Equal(t, "own", actions.Items[0].Fact.(*domain.Paused).Name)
	assert.False(t, actions.More)
}

func TestTheWaitingViewTellsResourcesAndCausesThatChooseNoJob(t *testing.T) {
	t.Parallel()
	ctx, rig := t.Context(), systemtest.New(t)
	rig.Options.Resources = map[string]domain.Limit{"line": {Concurrency: 1}, "spare": {Concurrency: 2}}
	rig.Handle("press", failsIfBad, func(t *processors.Type) { t.Resources = []string{"line"} })
	rig.StartCluster("a")
	system := rig.Client()
	rig.Await(domain.Failed, rig.Submit(systemtest.Job("press", "bad", "blocked"))...)
	rig.Pause(domain.PausedQueue, "paused")
	rig.Await(domain.Queued, rig.Submit(systemtest.Job("press", "", "paused"))...)
	_, err := system.Commands.Limit(ctx, "line", &domain.Limit{Concurrency: 5}, systemtest.Operator)
	require.NoError(t, err)
	view, err := system.Waiting.View(ctx, auth.Principal{Role: auth.Viewer, Types: []string{"press"}})
	require.NoError(t, err)

	resources := view.Resources(rig.Options.Resources, []string{"press"})
	require.Len(t, resources, 1)
	assert.Equal(t, []string{"press"}, resources[0].JobTypes)
	assert.Equal(t, 5, resources[0].Limit.Concurrency)
	assert.True(t, resources[0].Overridden)

	const paused = "the queue is paused"
	require.ErrorIs(t, view.CheckCause(ctx, paused), query.ErrBadInput)
	require.NoError(t, view.CheckCause(ctx, "jammed"))
	require.NoError(t, view.CheckCause(ctx, "long mended"))
	names, err := view.QueuesOfCause(ctx, query.QueueFilter{Cause: paused})
	require.NoError(t, err)
	assert.Equal(t, []string{"paused"}, names)
}

func TestACopyNamesOnlyTheOmittedFollowUpsThatTheCallerSees(t *testing.T) {
	created := &domain.JobCreated{Type: "route", AlreadyMade: []domain.MadeFollowUp{{Type: "payroll"}, {Type: "press"}}}
	caller := auth.Principal{Role: auth.Viewer, Types: []string{"route", "press"}}
	shown, err := new(query.Reads).VisibleTo(caller).Fact(t.Context(), created)
	require.NoError(t, err)
	assert.Equal(t, []domain.MadeFollowUp{{Type: "press"}}, shown.(*domain.JobCreated).AlreadyMade)
	assert.Equal(t, []domain.MadeFollowUp{{Type: "payroll"}, {Type: "press"}}, created.AlreadyMade, "other subscribers share the fact")
}
