package engine_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// passOn is a Then that hands the job's payload to a type.
func passOn(jobType string) func(*processors.Type) {
	return func(t *processors.Type) {
		t.Then = func(ctx context.Context, job *processors.Job) error {
			return job.FollowUp(ctx, processors.FollowUp{Type: jobType, Payload: job.Payload})
		}
	}
}

func text(s string) processors.Payload {
	return processors.Payload{ContentType: "text/plain", Data: []byte(s)}
}

// followUpsOf waits until jobs have succeeded, and returns the ids that their successes record.
func followUpsOf(rig *systemtest.Rig, parents ...uuid.UUID) (ids []uuid.UUID) {
	for _, parent := range rig.Await(domain.Succeeded, parents...) {
		for _, e := range rig.Events(parent.Stream(), parent.ID) {
			if success, ok := e.Fact.(*domain.JobSucceeded); ok && success.FollowUps != nil {
				for i := range success.FollowUps.Count {
					ids = append(ids, success.FollowUps.ID(i))
				}
			}
		}
	}
	return ids
}

func creationOf(rig *systemtest.Rig, id uuid.UUID) *domain.JobCreated {
	return rig.Events(rig.Await(domain.Succeeded, id)[0].Stream(), id)[0].Fact.(*domain.JobCreated)
}

// lines makes a job of each line of a payload, in the queue that the line names.
type lines struct{ processors.Func }

func (lines) Split(payload processors.Payload) (parts []processors.Part, _ error) {
	for line := range strings.SplitSeq(string(payload.Data), "\n") {
		if line == "" {
			return nil, fmt.Errorf("line %d of %q is empty", len(parts)+1, payload.Data)
		}
		parts = append(parts, processors.Part{Payload: text(line), Queue: line, Key: line, Attributes: map[string]string{"plant": line}})
	}
	return parts, nil
}

func TestAFollowUpIsLinkedToItsParentAndInheritsFromIt(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		large, other := strings.Repeat("L", ledger.MaxInlinePayload+1), strings.Repeat("O", ledger.MaxInlinePayload+1)
		var seen diary
		note := func(_ context.Context, job *processors.Job) error {
			seen.note(job)
			return nil
		}
		rig.Handle("first", func(ctx context.Context, job *processors.Job) error {
			reused := []byte("own")
			defer copy(reused, "XXX")
			for _, next := range []processors.FollowUp{
				{Type: "second", Payload: job.Payload},
				{Type: "last", Payload: processors.Payload{Data: reused}, Queues: []string{"named"}},
				{Type: "last", Payload: text(other), Queues: []string{"a", "b"}},
				{Type: "lines", Payload: text("x\nx")},
			} {
				if err := job.FollowUp(ctx, next); err != nil {
					return err
				}
			}
			return nil
		})
		rig.Handle("second", succeed, passOn("last"))
		rig.Handle("last", note)
		rig.Options.Types = append(rig.Options.Types, processors.Type{Name: "lines", Processor: lines{note}})
		rig.StartCluster("a")

		first := job("first", large, "q")
		first.Attributes = map[string]string{"plant": "1000", "material": "M"}
		parent := rig.Submit(first)[0]
		children := followUpsOf(rig, parent)
		require.Len(t, children, 5, "equal lines are no duplicates")
		var queues [][]string
		for _, id := range children {
			created := creationOf(rig, id)
			queues = append(queues, created.Queues)
			assert.Equal(t, []any{parent, parent, 1}, []any{created.Parent, created.Origin, created.Depth})
		}
		assert.Equal(t, [][]string{{"second:q"}, {"named"}, {"a", "b"}, {"x"}, {"x"}}, queues)
		assert.Equal(t, map[string]string{"plant": "x", "material": "M"}, creationOf(rig, children[3]).Attributes)

		grandchild := followUpsOf(rig, children[0])[0]
		created := creationOf(rig, grandchild)
		assert.Equal(t, []any{children[0], parent, 2}, []any{created.Parent, created.Origin, created.Depth})
		assert.Equal(t, []string{"last:second:q"}, created.Queues)
		assert.Equal(t, first.Attributes, created.Attributes)
		assert.ElementsMatch(t, []string{large, "own", other, "x", "x"}, seen.entries())
		holders, err := rig.Client().DB.SideTables().HoldersOf(t.Context(), []string{created.Payload.SHA256})
		require.NoError(t, err)
		assert.ElementsMatch(t, []uuid.UUID{parent, children[0], grandchild}, holders)
	})
}

func TestFollowUpsComeOnceAndInOrderThroughTwoDeaths(t *testing.T) {
	longtest.Mark(t)
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		withEffects(t, rig)
		var calls atomic.Int64
		var nodes []*systemtest.Node
		started := make(chan struct{})
		rig.Handle("t", func(ctx context.Context, job *processors.Job) (err error) {
			<-started
			switch calls.Add(1) {
			case 40:
				nodes[0].Cut() // the leader
			case 120:
				nodes[1].Cut()
			}
			if job.ID[15]%2 == 0 {
				_, err = job.Tx(ctx)
			}
			return err
		}, passOn("deliver"))
		rig.Handle("deliver", effect)
		nodes = rig.StartCluster("a", "b", "c")
		close(started)
		jobs := numbered("t", 20, 10)
		for i := 0; i < len(jobs); i += 7 {
			jobs[i].Queues = append(jobs[i].Queues, fmt.Sprint("unit", i))
		}
		parents := rig.Submit(jobs...)
		awaitAfterTwoDeaths(rig, parents)
		awaitAfterTwoDeaths(rig, followUpsOf(rig, parents...))
		requireEffectsInOrder(t, rig, len(jobs))
	})
}

func TestFollowUpsOutlastAStopOfAllNodesAndComeFromTheMarker(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		withEffects(t, rig)
		owner := make(chan *systemtest.Node, 1)
		var evaluated atomic.Int64
		rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
			job.SetSent(text("sent"))
			if string(job.Payload.Data) != "3" {
				return nil
			}
			_, err := job.Tx(ctx)
			(<-owner).Cut() // so JobSucceeded is never written by this node
			return err
		}, func(t *processors.Type) {
			t.Then = func(ctx context.Context, job *processors.Job) error {
				evaluated.Add(1)
				return job.FollowUp(ctx, processors.FollowUp{Type: "deliver", Payload: job.Payload})
			}
		})
		rig.Handle("deliver", effect)
		// The leader gives the other node its slots, and is gone before a job has succeeded.
		leader := rig.Start(app.NodeOptions{Name: "leader", Roles: []lease.Role{lease.Orchestrator}})
		owner <- rig.Start(app.NodeOptions{Name: "a", Roles: []lease.Role{lease.Executor}})
		rig.Await(domain.Succeeded, rig.Submit(job("deliver", "1", "warm-up"))...)
		leader.Stop()
		parents := rig.Submit(numbered("t", 1, 4)...)
		rig.Eventually(func(c *assert.CollectT) {
			var markers int
			require.NoError(c, rig.DB.QueryRow(t.Context(), `SELECT count(*) FROM jobledger.markers WHERE job = $1 AND committed`, parents[2]).Scan(&markers))
			assert.Equal(c, 1, markers)
		})

		rig.Start(app.NodeOptions{Name: "b"})
		rig.Await(domain.Succeeded, followUpsOf(rig, parents...)...)
		requireEffectsInOrder(t, rig, 5)
		assert.EqualValues(t, 4, evaluated.Load())
		events := rig.Events(domain.QueueStream("q0"), parents[2])
		settled := events[len(events)-1]
		assert.Equal(t, "node:b", settled.Actor)
		assert.Equal(t, "sent", settled.Fact.(*domain.JobSucceeded).Sent.Text)
	})
}
