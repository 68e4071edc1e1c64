package retention_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// startFlows starts a node on which a job of each type in next has follow-ups of the listed types, with its payload.
// Those whose names begin with "brief" are forgotten. They all record their payload, doubled, as what was sent.
func startFlows(base *systemtest.Rig, next map[string][]string) *rig {
	r := setUp(base, true)
	for name, types := range next {
		r.Handle(name, func(ctx context.Context, job *processors.Job) error {
			job.SetSent(processors.Payload{Data: []byte(strings.Repeat(string(job.Payload.Data), 2))})
			for _, jobType := range types {
				if err := job.FollowUp(ctx, processors.FollowUp{Type: jobType, Payload: job.Payload}); err != nil {
					return err
				}
			}
			return nil
		}, func(t *processors.Type) { t.Retention, t.Forget = time.Hour, strings.HasPrefix(name, "brief") })
	}
	r.node = r.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
	return r
}

// flow waits until a flow has so many jobs, and all have succeeded or failed.
func (r *rig) flow(first uuid.UUID, size int) (ids []uuid.UUID) {
	r.T.Helper()
	r.Eventually(func(t *assert.CollectT) {
		ids = nil
		_, err := r.Client().Reads.EachInFlows(r.ctx, []uuid.UUID{first}, func(j query.FlowJob) {
			if j.State == domain.Succeeded || j.State == domain.Failed {
				ids = append(ids, j.ID)
			}
		})
		require.NoError(t, err)
		require.Len(t, ids, size)
	})
	return ids
}

func (r *rig) shown(id uuid.UUID) *query.Job {
	r.T.Helper()
	found, err := r.Client().Reads.FindJob(r.ctx, id)
	require.NoError(r.T, err)
	require.NotNil(r.T, found)
	return found
}

func TestASharedBlobOutlivesAForgottenParentAndAForgottenSibling(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, base *systemtest.Rig) {
		r := startFlows(base, map[string][]string{"brief-route": {"brief", "deliver"}, "deliver": nil})
		reads := r.Client().Reads
		resume := r.Pause(domain.PausedType, "deliver")
		root := r.Submit(job("brief-route", large("shared"), "in"))[0]
		r.flow(root, 2)
		want := r.text(reads.Payload(r.ctx, r.shown(root), 0))

		assert.Equal(t, 2, r.delete().Forgotten)
		assert.Equal(t, 1, r.count(jobsBlobs), "the payload, which the delivery still needs")
		resume()
		delivery := r.flow(root, 1)[0]
		r.Order((*commands.Commands).Resubmit, delivery)
		copied := r.flow(root, 2)[1]
		sent := r.text(reads.Sent(r.ctx, r.shown(delivery)))

		r.archive()
		assert.Equal(t, 2, r.delete().Jobs)
		assert.Zero(t, r.count(jobsBlobs))
		r.requireRebuildsAlike()
		for _, id := range []uuid.UUID{delivery, copied} {
			assert.Equal(t, root, r.shown(id).Parent)
			assert.Equal(t, want, r.text(reads.Payload(r.ctx, r.shown(id), 0)))
			assert.Equal(t, sent, r.text(reads.Sent(r.ctx, r.shown(id))))
		}
		assert.Empty(t, r.recover().Rebuilt)
	})
}

func TestAParentWhoseFollowUpWasForgottenAwaitsNothingAfterARebuild(t *testing.T) {
	t.Parallel()
	r := startFlows(systemtest.New(t), map[string][]string{"route": {"brief", "kept"}})
	root := r.Submit(job("route", "small", "in"))[0]
	r.flow(root, 3)
	r.archive()
	assert.Equal(t, 3, r.delete().Jobs)
	r.requireRebuildsAlike()
	assert.False(t, r.shown(root).Awaits)
	r.flow(root, 2)
}

func TestAParentStaysUntilItsFollowUpsExist(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), false)
	record := func(id uuid.UUID, queue string, kind ledger.Kind, facts ...domain.Fact) {
		entry := ledger.Entry{ID: uuid.New(), Stream: domain.QueueStream(queue), Kind: kind}
		for _, fact := range facts {
			entry.Events = append(entry.Events, domain.Event{Job: id, Actor: "node:b", Fact: fact})
		}
		_, err := r.Client().Log.Append(r.ctx, []ledger.Entry{entry})
		require.NoError(t, err)
	}
	// The leader cannot create this follow-up, since its list is not there.
	r.Pause(domain.PausedType, "brief")
	parent := r.Submit(job("brief", "x", "in"))[0]
	made := &domain.FollowUps{First: uuid.Must(uuid.NewV7()), Count: 1, List: ledger.DescribePayload("", []byte(large("lost")))}
	record(parent, "in", ledger.Request, &domain.JobStarted{Attempt: 1, Node: "b", Run: "b"}, &domain.JobSucceeded{Attempt: 1, FollowUps: made})
	assert.Zero(t, r.delete().Jobs)

	record(made.First, "out", ledger.Submission, &domain.JobCreated{
		Type: "brief", Queues: []string{"out"}, Payload: ledger.DescribePayload("", nil), Parent: parent, Origin: parent, Depth: 1,
	})
	assert.Equal(t, 1, r.delete().Jobs)
}

func TestALegalHoldKeepsWholeFlowsAndThoseThatMayStillReachItsQueue(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, base *systemtest.Rig) {
		r := startFlows(base, map[string][]string{"brief-a": {"brief-b", "brief"}, "brief-b": {"brief"}})
		verbs := r.Client().Commands
		held := []string{"brief-b:early", "brief:brief-b:late"}
		early := r.flow(r.Submit(job("brief-a", "1", "early"))[0], 4)
		free := r.flow(r.Submit(job("brief-a", "2", "free"))[0], 4)
		for _, queue := range held {
			_, err := verbs.Hold(r.ctx, queue, systemtest.Operator)
			require.NoError(t, err)
		}
		resume := r.Pause(domain.PausedType, "brief-b")
		late := r.Submit(job("brief-a", "3", "late"))[0]
		r.flow(late, 2)

		assert.Equal(t, 4, r.delete().Jobs)
		r.settle()
		assert.False(t, r.known(free[0]))
		resume()
		r.flow(late, 4)
		assert.Zero(t, r.delete().Jobs)
		assert.Equal(t, early, r.flow(early[0], 4))

		for _, queue := range held {
			_, err := verbs.Release(r.ctx, queue, systemtest.Operator)
			require.NoError(t, err)
			assert.Equal(t, 4, r.delete().Jobs)
		}
		r.requireRebuildsAlike()
	})
}
