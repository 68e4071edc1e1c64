package retention_test

import (
	"context"
	"encoding/json"
	"io"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/infra/esdb"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/esdbtest"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func client(t *testing.T, program string, args ...string) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), pgtest.Program(t, program), args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func (r *rig) backUp(t *testing.T) string {
	dump := filepath.Join(t.TempDir(), "backup.sql")
	client(t, "pg_dump", "--no-sync", "--file", dump, r.Options.URL)
	return dump
}

// restored is a new database from a dump, beside the same cold storage.
func (r *rig) restored(t *testing.T, dump string) *rig {
	next := setUp(systemtest.On(t, pgtest.URL(t)), false)
	next.Options.ColdStore, next.folder = r.Options.ColdStore, r.folder
	client(t, "psql", "--no-psqlrc", "--quiet", "--single-transaction", "--set", "ON_ERROR_STOP=1", "--file", dump, next.Options.URL)
	return next
}

func (r *rig) runRecover() housekeeping.Recovered {
	return reportOf[housekeeping.Recovered](r, r.Await(domain.Succeeded, r.RunTask("recover"))[0])
}

// reportOf returns the result of a task's run.
func reportOf[Report any](r *rig, run *query.Job) (report Report) {
	result, err := r.Client().Reads.Result(r.ctx, run)
	require.NoError(r.T, err)
	text, err := result.Open(r.ctx)
	require.NoError(r.T, err)
	data, err := io.ReadAll(text)
	require.NoError(r.T, err)
	require.NoError(r.T, json.Unmarshal(data, &report))
	return report
}

func TestARestoreStopsWorkUntilRecoverHasBroughtBackWhatColdStorageHas(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), true)
	r.run(job("kept", "old", "q"))
	resume := r.Pause(domain.PausedQueue, "q")
	waiting := r.Submit(job("kept", "waiting at the backup", "q"))
	dump := r.backUp(t)
	resume()
	r.run(job("kept", large("after the backup"), "q"))
	lost := r.run(job("lasting", "never copied", "lost"))
	split := r.Submit(job("kept", large("its end is lost"), "split"), job("kept", "bad", "split"))
	r.Await(domain.Failed, split[1])
	archived := r.archive(small)
	r.delete()
	reached, err := r.Client().Log.Head(r.ctx)
	require.NoError(t, err)
	want := r.Await(domain.Succeeded, waiting...)[0].FinishedAt
	r.node.Stop()

	back := r.restored(t, dump)
	var ran sync.Map
	back.Options.Types[0].Processor = processors.Func(func(ctx context.Context, j *processors.Job) error {
		ran.Store(j.ID, true)
		return echo(ctx, j)
	})
	end, err := back.Client().Log.Head(r.ctx)
	require.NoError(t, err)
	back.Start(app.NodeOptions{Name: "b", Lease: 3 * time.Second})
	_, err = back.DB.Exec(r.ctx, `UPDATE jobledger.leases SET expires_at = now()`) // spares the wait for the old node's long lease
	require.NoError(t, err)
	_, err = back.Client().Intake.Submit(r.ctx, systemtest.Operator, []intake.Submission{job("kept", "too early", "q")})
	require.ErrorIs(t, err, ledger.ErrRewound)
	assert.ErrorContains(t, err, "housekeeping run recover")

	restore := back.runRecover().Restore
	require.NotNil(t, restore)
	assert.Equal(t, end, restore.LostAfter)
	assert.NotZero(t, restore.LostSince)
	assert.Positive(t, restore.Recovered)
	assert.Less(t, restore.Recovered, archived.Commits)
	assert.Equal(t, want, back.Await(domain.Succeeded, waiting...)[0].FinishedAt)
	assert.False(t, back.known(lost[0]) || back.known(split[1]))
	assert.Greater(t, back.Await(domain.Succeeded, split[0])[0].EndedAt(), reached, "it ran again, from its cold payload, at new positions")
	_, again := ran.Load(waiting[0])
	assert.False(t, again)

	assert.NoError(t, back.Open().Halted(r.ctx))
	assert.Nil(t, back.runRecover().Restore)
	before := back.story("q", "split")
	back.archive()
	back.delete()
	assert.Zero(t, back.live("queue-q")+back.live("queue-split")+back.count("cold_files WHERE live <> 0"))
	back.requireRebuildsAlike()
	assert.Equal(t, before, back.story("q", "split"))
}

func TestARestoreOfEventStoreDBIsRecordedAndItsPositionsAreNotUsedAgain(t *testing.T) {
	t.Parallel()
	for _, lost := range []string{"both", "only PostgreSQL"} {
		t.Run(lost, func(t *testing.T) {
			t.Parallel()
			server := esdbtest.Start(t, esdbtest.Options{})
			store, err := esdb.New(esdb.Options{URL: server.URL()})
			require.NoError(t, err)
			r := setUp(systemtest.New(t), true)
			r.Options.Ledger, r.Options.AuditKey.File = store, filepath.Join(t.TempDir(), "audit.key")
			r.node = r.Start(app.NodeOptions{Name: "a"})
			ids := r.run(job("kept", "before both backups", "q"))
			early, err := r.Client().Sealer.Checkpoint(r.ctx)
			require.NoError(t, err)
			dump := r.backUp(t)
			ids = append(ids, r.run(job("kept", "between them", "q"))...)
			restoreStore := server.Backup()
			ids = append(ids, r.run(job("kept", large("after them"), "q"))...)
			uncopied := r.run(job("lasting", "never copied", "other"))[0]
			r.archive()
			r.delete()
			before := r.story("q")
			late, err := r.Client().Sealer.Checkpoint(r.ctx)
			require.NoError(t, err)
			r.node.Stop()
			r.node.System.Close()
			r.Client().Close()

			if lost == "both" {
				restoreStore()
				_, err = app.Open(r.ctx, r.Options)
				require.ErrorContains(t, err, "Restore PostgreSQL from a backup that is older")
			}
			back := r.restored(t, dump)
			back.Options.Ledger, back.Options.AuditKey = store, r.Options.AuditKey
			require.ErrorIs(t, back.Client().Halted(r.ctx), ledger.ErrRewound)
			back.Start(app.NodeOptions{Name: "b"})
			restore := back.runRecover().Restore
			require.NotNil(t, restore)
			assert.Equal(t, lost == "both", restore.Recovered > 0)
			assert.Equal(t, lost != "both", back.known(uncopied))
			back.Await(domain.Succeeded, ids...)
			assert.Equal(t, before, back.story("q"))
			assert.Greater(t, back.Await(domain.Succeeded, back.Submit(job("kept", "afterwards", "q"))...)[0].Position, late.Position)

			before = back.story("q")
			back.archive()
			back.delete()
			assert.Zero(t, back.live("queue-q"))
			back.requireRebuildsAlike()
			assert.Equal(t, before, back.story("q"))
			assert.NoError(t, back.Open().Halted(r.ctx))
			report, err := app.Verify(r.ctx, back.Options, audit.Trust{Checkpoint: early})
			require.NoError(t, err)
			assert.Empty(t, report.Differences)
			report, err = app.Verify(r.ctx, back.Options, audit.Trust{Checkpoint: late})
			require.NoError(t, err)
			assert.NotEmpty(t, report.Differences, "its seals are lost")
		})
	}
}

func TestFilesWhosePositionsWereUsedAgainAreSetAside(t *testing.T) {
	t.Parallel()
	r := setUp(systemtest.New(t), true)
	r.Client()
	dump := r.backUp(t)
	node := r.Start(app.NodeOptions{Name: "a"})
	r.run(job("kept", "a", "q"))
	r.archive()
	node.Stop()

	back := r.restored(t, dump)
	blind, err := app.Open(r.ctx, app.Options{URL: back.Options.URL, Types: back.Options.Types})
	require.NoError(t, err)
	defer blind.Close()
	for range 30 {
		_, err := blind.Intake.Submit(r.ctx, systemtest.Operator, []intake.Submission{job("lasting", "x", "other")})
		require.NoError(t, err)
	}
	require.ErrorContains(t, back.Client().Halted(r.ctx), "commits of the cold file")
	back.Start(app.NodeOptions{Name: "b"})
	assert.Len(t, back.runRecover().Restore.Unusable, 1)
	assert.NoError(t, back.Open().Halted(r.ctx))
}

func TestAMarkerPastTheLogsEndStopsWork(t *testing.T) {
	t.Parallel()
	r := setUp(systemtest.New(t), false)
	require.NoError(t, r.Open().Halted(r.ctx))
	_, err := r.DB.Exec(r.ctx, `INSERT INTO jobledger.markers VALUES ('queue-q', 5000, gen_random_uuid(), true)`)
	require.NoError(t, err)
	r.Start(app.NodeOptions{Name: "a"})
	require.ErrorContains(t, r.Client().Halted(r.ctx), "a job's transaction had reached 5000")
	assert.EqualValues(t, 5000, r.runRecover().Restore.LostThrough)
	r.run(job("kept", "passes the marker", "q"))
}
