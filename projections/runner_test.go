package projections_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/projections/internal/generations"
	"github.com/jobledger/jobledger/projections/query"
)

// notes is a projection with a row per payload. It shows each to look first, if there is one.
func notes(name string, look func(ctx context.Context, batch *projections.Batch, text string) error) projections.Projection {
	return projections.Projection{
		Name: name, Version: 1, Tables: "CREATE TABLE " + name + " (body text PRIMARY KEY, spare integer)",
		Apply: func(ctx context.Context, batch *projections.Batch) error {
			for _, commit := range batch.Commits {
				if _, creates := commit.Events[0].Fact.(*domain.JobCreated); !creates {
					continue
				}
				payload, err := batch.Payload(ctx, commit)
				if err == nil {
					_, err = batch.Tx.Exec(ctx, "INSERT INTO "+name+" (body) VALUES ($1)", string(payload))
				}
				if err == nil && look != nil {
					err = look(ctx, batch, string(payload))
				}
				if err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func TestAProjectionStopsJustBeforeWhatItCannotApplyAndTheOthersGoOn(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	var mended atomic.Bool
	failing := func(name string, fail func(context.Context, *projections.Batch) error) projections.Projection {
		return notes(name, func(ctx context.Context, batch *projections.Batch, text string) error {
			if text == "c" && !mended.Load() {
				return fail(ctx, batch)
			}
			return nil
		})
	}
	var jobs []*domain.Job
	for _, text := range []string{"a", "b", "c", "d", "e"} {
		jobs = append(jobs, r.submit(text, "q"))
	}
	r.start(notes("sound", nil),
		failing("refusing", func(context.Context, *projections.Batch) error { return errors.New("no\x00 such plant") }),
		failing("panicking", func(context.Context, *projections.Batch) error { panic("out of range") }),
		failing("careless", func(ctx context.Context, batch *projections.Batch) error {
			_, _ = batch.Tx.Exec(ctx, "SELECT 1/0")
			return nil
		}))
	r.await("sound", reached(r.settle()))
	for name, why := range map[string]string{"refusing": "such plant", "panicking": "panic: out of range", "careless": "ignored"} {
		status := r.await(name, stopped)
		require.Contains(t, status.Error, why)
		require.Equal(t, jobs[1].Position, status.Position)
		require.Positive(t, status.Lag)
		require.Equal(t, []string{"a", "b"}, r.texts("SELECT body FROM jobledger."+name+" ORDER BY 1"))
	}
	mended.Store(true)
	require.Empty(t, r.await("panicking", reached(jobs[4].Position)).Error)
}

func TestWaitFailsFastWhenAnEventCannotBeRead(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	job := r.submit("", "q")
	r.exec(`INSERT INTO jobledger.commits VALUES ($1, now(), gen_random_uuid(), 0, true, 'queue-q', '[{"type":"JobTeleported","v":1}]')`, job.Position+1)
	r.start()
	err := r.Wait(r.ctx, job.Position+1)
	require.ErrorIs(t, err, query.ErrStopped)
	require.ErrorContains(t, err, "JobTeleported")
	require.NoError(t, r.Wait(r.ctx, job.Position))
}

func TestAKilledRebuildResumesAndKeepsUsersViewsAndGrants(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	_, stop := r.start(notes("notes", nil))
	r.submit("a", "q")
	r.submit("b", "q")
	r.await("notes", reached(r.settle()))
	stop()
	r.exec(`CREATE VIEW public.report AS SELECT * FROM jobledger.notes; GRANT SELECT ON jobledger.notes TO PUBLIC`)

	var seen []string
	var killed atomic.Bool
	hanging := make(chan struct{})
	second := notes("notes", func(ctx context.Context, batch *projections.Batch, text string) error {
		switch {
		case killed.Load():
			seen = append(seen, text)
		case text == "b" && len(batch.Commits) > 1:
			return errors.New("one at a time")
		case text == "b":
			close(hanging)
			<-ctx.Done()
		}
		_, err := batch.Tx.Exec(ctx, "UPDATE notes SET loud = upper(body)")
		return err
	})
	second.Version, second.Tables = 2, "CREATE TABLE notes (loud text, body text PRIMARY KEY, spare integer)"
	_, kill := r.start(second)
	<-hanging
	status := r.await("notes", func(p query.Projection) bool { return p.Rebuilding })
	require.InDelta(t, 0.5, status.RebuildProgress, 0.01)
	require.Equal(t, []string{"a", "b"}, r.texts("SELECT body FROM report ORDER BY 1"))
	kill()
	killed.Store(true)

	_, stop = r.start(second)
	require.Equal(t, 2, r.await("notes", generation(2)).Version)
	stop()
	require.Equal(t, []string{"b"}, seen)
	require.Equal(t, []string{"A", "B"}, r.texts("SELECT loud FROM jobledger.notes ORDER BY 1"))
	require.Equal(t, []string{"a", "b"}, r.texts("SELECT body FROM report ORDER BY 1"))

	// An older node neither rebuilds it back nor writes to it.
	r.submit("c", "q")
	older, stop := r.start(notes("notes", nil))
	require.NoError(t, older.Rebuild(r.ctx, "notes"))
	status = r.await("notes", stopped)
	require.Contains(t, status.Error, "Upgrade")
	stop()
	require.Equal(t, []string{"2"}, r.texts(`SELECT max(number)::text FROM jobledger.generations WHERE projection = 'notes'`))

	// A version that drops a column waits for the views that use it, and keeps the grants.
	third := notes("notes", nil)
	third.Version, third.Tables = 3, "CREATE TABLE notes (body text)"
	r.start(third)
	status = r.await("notes", func(p query.Projection) bool { return p.RebuildError != "" })
	require.Contains(t, status.RebuildError, "Drop the views")
	r.exec("DROP VIEW report")
	r.await("notes", generation(3))
	require.Equal(t, []string{"a", "b", "c"}, r.texts("SELECT body FROM jobledger.notes ORDER BY 1"))
	require.Equal(t, []string{"true"}, r.texts(`SELECT has_table_privilege('public', 'jobledger.notes', 'SELECT')::text`))
}

func TestASwapWaitsForALongQueryWithoutHoldingUpTheLiveTables(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	runner, _ := r.start()
	long, err := r.pool.Begin(r.ctx)
	require.NoError(t, err)
	defer func() { _ = long.Rollback(r.ctx) }()
	_, err = long.Exec(r.ctx, "SELECT FROM jobledger.jobs")
	require.NoError(t, err)
	require.NoError(t, runner.Rebuild(r.ctx, "jobs"))
	require.Eventually(t, func() bool {
		return len(r.texts(`SELECT '' FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`)) > 0
	}, waitTimeout, 10*time.Millisecond)
	require.Equal(t, domain.Created, r.shown(r.submit("", "q")).State)
	require.NoError(t, long.Rollback(r.ctx))
	r.await("jobs", generation(2))
	require.Len(t, r.texts("SELECT queue FROM jobledger.jobs"), 1)
}

func TestRunOutlastsALostConnectionAndAppliesEachCommitOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	var cut atomic.Bool
	r.start(notes("notes", func(ctx context.Context, batch *projections.Batch, _ string) (err error) {
		if !cut.Swap(true) {
			_, err = batch.Tx.Exec(ctx, "SELECT pg_terminate_backend(pg_backend_pid())")
		}
		return err
	}))
	at := r.submit("a", "q").Position
	require.Empty(t, r.await("notes", func(p query.Projection) bool { return stopped(p) || p.Position == at }).Error)
	require.Equal(t, []string{"a"}, r.texts("SELECT body FROM jobledger.notes"))

	// A failover loses the projection's last transaction, and nothing more is appended.
	r.exec(`SET LOCAL jobledger.projecting = 'on'; DELETE FROM jobledger.notes; UPDATE jobledger.generations SET position = 0 WHERE projection = 'notes'`)
	r.await("notes", reached(at))
	require.Equal(t, []string{"a"}, r.texts("SELECT body FROM jobledger.notes"))
}

func TestSetupIsSafeOnManyNodesAndThenWritesNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	var nodes sync.WaitGroup
	for range 4 {
		nodes.Go(func() { assert.NoError(t, r.newRunner(notes("notes", nil)).Setup(r.ctx)) })
	}
	nodes.Wait()
	const versions = `SELECT concat(projection, xmin, xmax) FROM jobledger.generations ORDER BY 1`
	before := r.texts(versions)
	require.Len(t, before, 2)
	r.start(notes("notes", nil))
	require.Never(t, func() bool { return !slices.Equal(before, r.texts(versions)) }, 700*time.Millisecond, 300*time.Millisecond)
}

func TestACheckpointPastTheLogEndsTheRun(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	runner := r.newRunner()
	require.NoError(t, runner.Setup(r.ctx))
	r.exec(`UPDATE jobledger.generations SET position = 7`)
	require.ErrorIs(t, runner.Run(r.ctx, "test"), ledger.ErrRewound)
}

func TestFaultyProjectionsAreRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for why, p := range map[string]projections.Projection{
		"lower-case": notes("My Notes", nil), "1 to 40": notes(strings.Repeat("n", 41), nil), "already": notes("queues", nil),
		"version 0": {Name: "notes"}, "Tables and Apply": {Name: "notes", Version: 1},
	} {
		_, err := projections.NewRunner(query.RunnerOptions{Pool: r.pool, Log: r.log, Blobs: r.blobs}, p)
		require.ErrorContains(t, err, why)
	}
	require.ErrorContains(t, r.newRunner(notes("commits", nil)).Setup(r.ctx), "jobledger.commits is taken")
	require.ErrorContains(t, r.newRunner(notes("job_terms", nil)).Setup(r.ctx), "jobledger.job_terms is taken")
	require.ErrorIs(t, r.newRunner().Rebuild(r.ctx, "commits"), generations.ErrUnknown)
	require.ErrorIs(t, r.newRunner().Rebuild(r.ctx, "\x00"), generations.ErrUnknown)
}
