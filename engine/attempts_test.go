package engine_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func block(ctx context.Context, _ *processors.Job) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestWhateverAProcessorDoesWrongIsItsJobsFailureAndLeavesNoEffect(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	withEffects(t, rig)
	release := make(chan struct{})
	defer close(release)
	inTx := func(sql string, swallow bool) processors.Func {
		return func(ctx context.Context, job *processors.Job) error {
			tx, _ := job.Tx(ctx)
			if _, err := tx.Exec(ctx, sql); !swallow {
				return err
			}
			return nil
		}
	}
	cases := []struct {
		name     string
		process  processors.Func
		error    string
		attempts int
	}{
		{"panics", func(context.Context, *processors.Job) error { panic("boom") }, "panic: boom", 2},
		{"exits", func(context.Context, *processors.Job) error { runtime.Goexit(); return nil }, "ended its goroutine", 2},
		{"says nothing", func(context.Context, *processors.Job) error { return errors.New("") }, "without a text", 2},
		{"says too much", func(context.Context, *processors.Job) error { return errors.New(string(make([]byte, 1<<20))) }, "\uFFFD…", 2},
		{"is slow", block, "timed out after 1s", 2},
		{"is deaf", func(context.Context, *processors.Job) error { <-release; return nil }, "may still be running", 1},
		{"gives up", func(context.Context, *processors.Job) error { return processors.Permanent(errors.New("never")) }, "never", 1},
		{"commits", inTx("COMMIT", false), "cannot end the job's transaction", 2},
		{"swallows an error", inTx("SELECT 1/0", true), "went on as if", 2},
	}
	for _, c := range cases {
		rig.Handle(c.name, func(ctx context.Context, job *processors.Job) error {
			if err := effect(ctx, job); err != nil {
				return err
			}
			return c.process(ctx, job)
		}, func(t *processors.Type) { t.Timeout = time.Second })
	}
	rig.Start(app.NodeOptions{Name: "a", Lease: time.Minute})
	var jobs []intake.Submission
	for _, c := range cases {
		jobs = append(jobs, job(c.name, "", c.name))
	}
	for i, failed := range rig.Await(domain.Failed, rig.Submit(jobs...)...) {
		assert.Contains(t, failed.Error, cases[i].error)
		assert.Equal(t, cases[i].attempts, failed.Attempts(), cases[i].name)
	}
	requireEffectsInOrder(t, rig, 0)
}

func TestCancelEndsARunningAttemptForGood(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("t", block)
		rig.StartCluster("a")
		id := rig.Submit(job("t", "", "q"))[0]
		rig.Await(domain.Running, id)
		rig.Order((*commands.Commands).Cancel, id)
		assert.Equal(t, "cancelled by operator: a test", rig.Await(domain.Failed, id)[0].Error)
	})
}

func TestLargePayloadsResultsAndLogsAreKeptExactly(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("echo", func(_ context.Context, job *processors.Job) error {
			job.SetResult("application/octet-stream", job.Payload.Data)
			job.Logf("%d bytes", len(job.Payload.Data))
			return nil
		})
		rig.StartCluster("a")
		read := func(content query.Content, err error) []byte {
			require.NoError(t, err)
			reader, err := content.Open(t.Context())
			require.NoError(t, err)
			data, err := io.ReadAll(reader)
			require.NoError(t, err)
			return data
		}
		for payload, log := range map[string]string{"text": "4 bytes\n", "\x00\xff": "2 bytes\n", string(bytes.Repeat([]byte{0, 1, 255}, 1<<20)): "3145728 bytes\n"} {
			done := rig.Await(domain.Succeeded, rig.Submit(job("echo", payload, "q"))...)[0]
			assert.True(t, payload == string(read(rig.Client().Reads.Result(t.Context(), done))))
			assert.Equal(t, log, string(read(rig.Client().Reads.Log(t.Context(), done))))
		}
	})
}

func TestWhileASystemIsAwayOnlyProbesGoAndNoAttemptIsUsed(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	withEffects(t, rig)
	var back atomic.Bool
	var calls, inFlight atomic.Int64
	rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
		if back.Load() {
			return effect(ctx, job)
		}
		defer inFlight.Add(-1)
		if n := inFlight.Add(1); calls.Add(1) > 8 {
			assert.EqualValues(t, 1, n, "probes go one at a time")
		}
		time.Sleep(2 * time.Millisecond)
		return processors.Unavailable(errors.New("away"), 0)
	}, func(t *processors.Type) {
		t.Attempts, t.Backoff, t.MaxBackoff = 1, 50*time.Millisecond, 50*time.Millisecond
	})
	rig.Start(app.NodeOptions{Name: "a", Concurrency: 4})
	ids := rig.Submit(numbered("t", 40, 2)...)
	rig.Eventually(func(t *assert.CollectT) { assert.Greater(t, calls.Load(), int64(20)) })
	back.Store(true)
	for _, job := range rig.Await(domain.Succeeded, ids...) {
		assert.Equal(t, 1, job.Attempts())
	}
	requireEffectsInOrder(t, rig, len(ids))
}

func TestANodeNeverRunsMoreThanItsConcurrencyAndTypesTakeTurns(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	var running, flooded, floodedBeforeRare atomic.Int64
	rig.Handle("flood", func(context.Context, *processors.Job) error {
		defer running.Add(-1)
		assert.LessOrEqual(t, running.Add(1), int64(3))
		flooded.Add(1)
		return nil
	})
	rig.Handle("rare", func(context.Context, *processors.Job) error { floodedBeforeRare.Store(flooded.Load()); return nil })
	ids := rig.Submit(append(numbered("flood", 100, 3), job("rare", "", "rare"))...)
	rig.Start(app.NodeOptions{Name: "a", Concurrency: 3})
	rig.Await(domain.Succeeded, ids...)
	assert.Less(t, floodedBeforeRare.Load(), int64(50))
}

type sharing struct{ processors.Func }

func (sharing) SharesTransaction() bool { return true }

func TestIfASharedTransactionFailsEachJobRerunsAloneAndUsesNoAttempt(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	withEffects(t, rig)
	var shared atomic.Bool
	rig.Options.Types = []processors.Type{{Name: "t", Attempts: 1, Processor: sharing{func(ctx context.Context, job *processors.Job) error {
		tx, err := job.Tx(ctx)
		if err != nil {
			return err
		}
		var used bool
		if err := tx.QueryRow(ctx, `SELECT pg_current_xact_id_if_assigned() IS NOT NULL`).Scan(&used); used && err == nil {
			shared.Store(true)
		}
		if job.Queue == "q7" { // only the commit finds this out
			_, err = tx.Exec(ctx, `SET CONSTRAINTS ALL DEFERRED; INSERT INTO effects (queue, payload) VALUES ('q7', '1')`)
		}
		return errors.Join(err, effect(ctx, job))
	}}}}
	ids := rig.Submit(numbered("t", 20, 1)...)
	rig.StartCluster("a")
	assert.Contains(t, rig.Await(domain.Failed, ids[7])[0].Error, "duplicate key")
	for _, job := range rig.Await(domain.Succeeded, append(ids[:7:7], ids[8:]...)...) {
		assert.Equal(t, 1, job.Attempts())
	}
	requireEffectsInOrder(t, rig, 19)
	assert.True(t, shared.Load())
}

func TestALostConnectionIsNotTheJobsFaultUnlessItAlwaysIs(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	var d diary
	rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
		tx, err := job.Tx(ctx)
		if times := d.note(job); err == nil && (times < 3 || job.Queue == "always") {
			_, err = tx.Exec(ctx, `SELECT pg_terminate_backend(pg_backend_pid())`)
		}
		return err
	}, func(t *processors.Type) { t.Attempts = 1 })
	rig.StartCluster("a")
	ids := rig.Submit(job("t", "twice", "twice"), job("t", "always", "always"))
	rig.Await(domain.Succeeded, ids[0])
	assert.Contains(t, rig.Await(domain.Failed, ids[1])[0].Error, "lost 6 times in a row")
}

type batching struct {
	sharing
	batch func(context.Context, []*processors.Job) error
}

func (b batching) ProcessBatch(ctx context.Context, jobs []*processors.Job) error {
	return b.batch(ctx, jobs)
}

func TestABatchThatFailsCountsForNothingAndItsJobsRunAlone(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(context.Context) error{
		"success": func(context.Context) error { return nil },
		"error":   func(context.Context) error { return processors.Permanent(errors.New("no")) },
		"panic":   func(context.Context) error { panic("no") },
		"slow":    func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rig := systemtest.New(t)
			withEffects(t, rig)
			var batched, alone atomic.Int64
			rig.Options.Types = []processors.Type{{Name: "t", Attempts: 1, Processor: batching{
				sharing{func(ctx context.Context, job *processors.Job) error { alone.Add(1); return effect(ctx, job) }},
				func(ctx context.Context, jobs []*processors.Job) error {
					batched.Add(int64(len(jobs)))
					for _, job := range jobs {
						if err := effect(ctx, job); err != nil {
							return err
						}
					}
					return spoil(ctx)
				},
			}}}
			ids := rig.Submit(numbered("t", 20, 1)...)
			rig.StartCluster("a")
			for _, job := range rig.Await(domain.Succeeded, ids...) {
				assert.Equal(t, 1, job.Attempts())
			}
			requireEffectsInOrder(t, rig, 20)
			assert.Positive(t, batched.Load())
			assert.Equal(t, name != "success", alone.Load() == 20)
		})
	}
}
