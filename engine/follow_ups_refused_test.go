package engine_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func jobsOf(t require.TestingT, rig *systemtest.Rig, jobType string) []*query.Job {
	_, err := rig.Client().Reads.CatchUp(rig.T.Context())
	require.NoError(t, err)
	page, err := rig.Client().Reads.Jobs(rig.T.Context(), domain.JobFilter{Type: jobType}, query.Paging{First: query.MaxPage})
	require.NoError(t, err)
	return page.Items
}

func TestAFaultInThenFailsTheJobForGoodAndLeavesNothing(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	withEffects(t, rig)
	rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
		job.SetSent(text("sent"))
		if job.Queue == "ignored" {
			job.Ignore("nothing to do")
			return nil
		}
		return effect(ctx, job)
	}, func(t *processors.Type) {
		t.Then = func(ctx context.Context, job *processors.Job) error {
			if err := job.FollowUp(ctx, processors.FollowUp{Type: "deliver"}); err != nil {
				return err
			}
			return map[string]func() error{
				"error":      func() error { return errors.New("secret") },
				"panic":      func() error { panic("secret") },
				"unknown":    func() error { return job.FollowUp(ctx, processors.FollowUp{Type: "secret"}) },
				"unreadable": func() error { return job.FollowUp(ctx, processors.FollowUp{Type: "lines", Payload: text("secret\n")}) },
				"reserved":   func() error { return job.FollowUp(ctx, processors.FollowUp{Type: "jobledger.delete"}) },
			}[job.Queue]()
		}
	})
	rig.Handle("deliver", succeed)
	rig.Handle("again", succeed, passOn("again"))
	rig.Options.Types = append(rig.Options.Types, processors.Type{Name: "lines", Processor: lines{succeed}})
	rig.StartCluster("a")
	rig.Submit(job("again", "", "circle"))

	for queue, want := range map[string]string{
		"error": "secret", "panic": "panic: secret", "unknown": `there is no job type "secret"`,
		"unreadable": "a follow-up of type lines is refused: line 2", "reserved": "kept for Jobledger's own",
	} {
		failed := rig.Await(domain.Failed, rig.Submit(job("t", "1", queue))...)[0]
		assert.Contains(t, failed.Error, want)
		assert.NotContains(t, failed.Summary, "secret")
		assert.Equal(t, 1, failed.Attempts())
		events := rig.Events(failed.Stream(), failed.ID)
		assert.Equal(t, "sent", events[len(events)-1].Fact.(*domain.JobFailed).Sent.Text)
	}
	ignored := rig.Await(domain.Succeeded, rig.Submit(job("t", "1", "ignored"))...)[0]
	events := rig.Events(ignored.Stream(), ignored.ID)
	assert.Equal(t, "nothing to do", events[len(events)-1].Fact.(*domain.JobSucceeded).Ignored)

	rig.Eventually(func(c *assert.CollectT) {
		circle := jobsOf(c, rig, "again")
		require.Len(c, circle, domain.MaxFlowLevels)
		assert.Contains(c, circle[0].Summary, "32 levels")
	})
	assert.Empty(t, jobsOf(t, rig, "deliver"))
	requireEffectsInOrder(t, rig, 0)
}

func TestAFaultInOneJobsThenSparesTheOthersOfItsTransaction(t *testing.T) {
	t.Parallel()
	var batched atomic.Bool
	for name, processor := range map[string]processors.Processor{
		"shared": sharing{effect},
		"batch": batching{sharing{effect}, func(ctx context.Context, jobs []*processors.Job) (err error) {
			batched.Store(true)
			for _, job := range jobs {
				err = errors.Join(err, effect(ctx, job))
			}
			return err
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rig := systemtest.New(t)
			withEffects(t, rig)
			rig.Options.Types = []processors.Type{{Name: "t", Processor: processor, Then: func(ctx context.Context, job *processors.Job) error {
				if job.Queue == "q7" {
					return errors.New("no route")
				}
				return job.FollowUp(ctx, processors.FollowUp{Type: "deliver", Payload: job.Payload})
			}}}
			rig.Handle("deliver", effect)
			ids := rig.Submit(numbered("t", 20, 3)...)
			rig.StartCluster("a")
			assert.Equal(t, 1, rig.Await(domain.Failed, ids[7])[0].Attempts())
			others := slices.Concat(ids[:7], ids[8:27], ids[28:47], ids[48:])
			rig.Await(domain.Succeeded, followUpsOf(rig, others...)...)
			requireEffectsInOrder(t, rig, 2*len(others))
			assert.True(t, name != "batch" || batched.Load())
		})
	}
}

func TestAFollowUpOfATypeThatOnlyOtherNodesKnowUsesNoAttempt(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	rig.Handle("t", succeed, passOn("new"))
	old := rig.StartCluster("old")[0]
	rig.Handle("new", succeed)
	rig.Start(app.NodeOptions{Name: "api", Roles: []lease.Role{lease.API}})
	rig.Eventually(func(c *assert.CollectT) {
		elsewhere, err := old.System.Catalog.Elsewhere(t.Context(), "new")
		assert.True(c, elsewhere && err == nil)
	})
	id := rig.Submit(job("t", "1", "q"))[0]
	rig.Eventually(func(c *assert.CollectT) {
		waiting := jobsOf(c, rig, "t")[0]
		assert.Greater(c, waiting.Uncounted, 1)
		assert.Contains(c, waiting.Error, "only other nodes know")
	})
	old.Stop()
	rig.Start(app.NodeOptions{Name: "upgraded"})
	rig.Await(domain.Succeeded, followUpsOf(rig, id)...)
}

func TestAChangedQueueRuleLetsNoFollowUpOvertakeOneThatWasStillToBeCreated(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	var worked diary
	rule := func(prefix string) {
		rig.Options.Types = nil
		rig.Handle("t", func(_ context.Context, job *processors.Job) error {
			worked.note(job)
			return nil
		}, passOn("deliver"), func(t *processors.Type) { t.FollowUpTypes = []string{"deliver"} })
		rig.Handle("deliver", func(_ context.Context, job *processors.Job) error {
			if strings.HasPrefix(job.Queue, "old:") {
				return processors.Permanent(errors.New("refused"))
			}
			return nil
		}, func(t *processors.Type) {
			t.Queue = func(processors.Payload) (string, error) { return prefix + "M", nil }
		})
	}
	rule("old:")
	leader := rig.Start(app.NodeOptions{Name: "leader", Roles: []lease.Role{lease.Orchestrator}})
	executor := rig.Start(app.NodeOptions{Name: "a", Roles: []lease.Role{lease.Executor}})
	rig.Eventually(func(c *assert.CollectT) {
		assert.True(c, slices.ContainsFunc(rig.Cluster().Members, func(m domain.Member) bool { return len(m.Slots) > 0 }))
	})
	leader.Stop()
	first := rig.Submit(job("t", "1", "q"))[0]
	rig.Eventually(func(c *assert.CollectT) { assert.Contains(c, rig.Story("q", first), "Succeeded") })
	executor.Stop()

	rule("new:")
	_, err := rig.Open().Intake.CheckFollowUp(t.Context(), "q", processors.FollowUp{Type: "deliver"})
	require.ErrorContains(t, err, `(queue "old:M", now "new:M")`)
	second := rig.Submit(job("t", "2", "q"))[0]
	rig.Start(app.NodeOptions{Name: "b"})
	blocked := rig.Await(domain.Failed, followUpsOf(rig, first)...)[0]
	rig.Eventually(func(c *assert.CollectT) {
		assert.Contains(c, jobsOf(c, rig, "t")[0].Error, blocked.ID.String())
	})
	rig.Order((*commands.Commands).Archive, blocked.ID)
	rig.Await(domain.Succeeded, followUpsOf(rig, second)...)
	assert.Equal(t, []string{"1", "2"}, worked.entries(), "the wait repeats no work")
}

func TestFollowUpsThatTheDatabaseRejectsHoldBackOnlyThoseOfTheirParentsQueue(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	rig := systemtest.New(t)
	rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
		return job.FollowUp(ctx, processors.FollowUp{Type: "deliver", Queues: []string{string(job.Payload.Data)}})
	})
	rig.Handle("deliver", succeed)
	rig.Client()
	_, err := rig.DB.Exec(t.Context(), `ALTER TABLE jobledger.commits ADD CONSTRAINT picky CHECK (stream <> 'queue-bad')`)
	require.NoError(t, err)
	rig.StartCluster("a")
	held := followUpsOf(rig, rig.Submit(job("t", "bad", "q"), job("t", "good", "q", "r"), job("t", "good", "r"))...)
	rig.Await(domain.Succeeded, followUpsOf(rig, rig.Submit(job("t", "good", "other"))...)...)
	assert.Len(t, jobsOf(t, rig, "deliver"), 1)

	_, err = rig.DB.Exec(t.Context(), `ALTER TABLE jobledger.commits DROP CONSTRAINT picky`)
	require.NoError(t, err)
	jobs := rig.Await(domain.Succeeded, held...)
	assert.True(t, jobs[0].Position < jobs[1].Position && jobs[1].Position < jobs[2].Position)
}
