package postgres_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/nettest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// process is what one process has of a database.
type process struct {
	*postgres.DB
	log ledger.Log
}

func start(t *testing.T, url, memoryDir string) process {
	t.Helper()
	db, err := postgres.Open(t.Context(), postgres.Options{Migrations: app.Migrations(), URL: url, MemoryDir: memoryDir, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	t.Cleanup(db.Close)
	log, err := db.OpenLog(t.Context())
	require.NoError(t, err)
	t.Cleanup(log.Close)
	return process{db, log}
}

func (p process) loss(t *testing.T) *ledger.Loss {
	t.Helper()
	loss, err := p.log.(ledger.Tracker).Loss(t.Context())
	require.NoError(t, err)
	return loss
}

func (p process) submit(t *testing.T, queue string) domain.Position {
	t.Helper()
	return write(t, p.log, ledgertest.Submission(queue))[0].Position
}

// through returns a URL of both servers, and the proxies by which it reaches the primary and the standby.
func through(t *testing.T, pair *pgtest.Pair) (url string, primary, standby *nettest.Proxy) {
	primary, first := pgtest.Proxy(t, pair.Primary.URL())
	standby, second := pgtest.Proxy(t, pair.Standby.URL())
	return pgtest.Hosts(t, first, second), primary, standby
}

func commitsOn(t *testing.T, server *pgtest.Server, queue string) int {
	return value[int](t, pgtest.Pool(t, server.URL()), `SELECT count(*) FROM jobledger.commits WHERE stream = $1`, domain.QueueStream(queue))
}

func TestAProcessLeavesAPrimaryThatHangsAndPassesOverAStandby(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	pair := pgtest.Replicated(t, pgtest.Synchronous)
	url, toOld, _ := through(t, pair)
	p := start(t, url, "")
	before := p.submit(t, "q")
	toOld.Freeze()
	pending := writeLater(t, p.log, ledgertest.Submission("q"))
	pair.Promote()
	select {
	case receipts := <-pending:
		require.Len(t, receipts, 1)
		assert.Greater(t, receipts[0].Position, before+1_000_000, "positions that the old primary may have given out")
	case <-time.After(25 * time.Second):
		require.Fail(t, "the append is waiting for its reply's timeout")
	}

	pair.Rejoin()
	toOld.Restore()
	fresh := start(t, url, "")
	fresh.submit(t, "q")
	assert.Equal(t, 3, commitsOn(t, pair.Primary, "q"))
	assert.Nil(t, fresh.loss(t))
}

func TestNothingIsAcknowledgedOnAnOldPrimaryThatReturns(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	pair := pgtest.Replicated(t, pgtest.Asynchronous)
	url, _, toNew := through(t, pair)
	running := start(t, url, "")
	running.submit(t, "before")
	pair.AwaitStandby()
	old := pair.Primary
	old.Crash()
	pair.Promote()
	running.submit(t, "after")
	old.Restart()

	start(t, url, "").submit(t, "after")
	toNew.Refuse()
	pending := writeLater(t, running.log, ledgertest.Submission("after"))
	time.Sleep(2 * time.Second) // four probes, in which only the old primary answers
	assert.Empty(t, pending)
	toNew.Restore()
	assert.Len(t, <-pending, 1)
	assert.Zero(t, commitsOn(t, old, "after"))
	assert.Equal(t, 3, commitsOn(t, pair.Primary, "after"))
}

func TestAConnectionThatCannotWriteIsNotKept(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	p, admin := start(t, url, ""), pgtest.Pool(t, url+"&default_transaction_read_only=off&application_name=admin")
	name := value[string](t, admin, `SELECT current_database()`)
	exec(t, admin, "ALTER DATABASE "+name+" SET default_transaction_read_only = on")
	exec(t, admin, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1 AND application_name = 'jobledger'`, name)
	pending := writeLater(t, p.log, ledgertest.Submission("q"))
	_, err := postgres.Open(t.Context(), postgres.Options{Migrations: app.Migrations(), URL: url})
	require.ErrorContains(t, err, "a standby or read-only")
	auditor, err := postgres.Open(t.Context(), postgres.Options{Migrations: app.Migrations(), URL: url, ReadOnly: true})
	require.NoError(t, err)
	auditor.Close()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.ErrorContains(c, p.Pool().Ping(t.Context()), "a standby or read-only")
	}, ledgertest.Timeout, 20*time.Millisecond)
	exec(t, admin, "ALTER DATABASE "+name+" RESET default_transaction_read_only")
	assert.Len(t, <-pending, 1)
}

func TestALogThatForkedAndGrewAgainIsNoticedWithItsWindow(t *testing.T) {
	t.Parallel()
	pair, folder := pgtest.Replicated(t, pgtest.Asynchronous), t.TempDir()
	url, toOld, toNew := through(t, pair)
	heldBack, ended := start(t, url, ""), start(t, pair.URL(), folder)
	kept := heldBack.submit(t, "q")
	pair.AwaitStandby()
	pair.CutReplication()
	seen := heldBack.submit(t, "q")
	toOld.Refuse()
	toNew.Refuse()
	reached := ended.submit(t, "q")
	ended.log.Close()
	pair.Primary.Crash()
	pair.Promote()

	unaware := start(t, pair.URL(), "")
	assert.Greater(t, write(t, unaware.log, ledgertest.Submissions("q", 10)...)[0].Position, reached)
	require.Nil(t, unaware.loss(t))

	toNew.Restore()
	_, err := heldBack.log.Append(testContext(t), []ledger.Entry{ledgertest.Conditional("q", seen)})
	require.ErrorIs(t, err, ledger.ErrForked)
	assert.ErrorIs(t, heldBack.log.Follow(testContext(t), ledger.Cursor{After: seen}, func(ledger.Batch) error { return nil }), ledger.ErrForked)
	assert.Equal(t, &ledger.Loss{After: kept, Through: seen}, unaware.loss(t))
	assert.Eventually(t, unaware.log.(ledger.Tracker).Stopped, ledgertest.Timeout, 20*time.Millisecond)

	restarted := start(t, pair.URL(), folder)
	assert.Equal(t, &ledger.Loss{After: kept, Through: reached}, restarted.loss(t), "from the file of a process that never saw the failover")

	require.NoError(t, restarted.log.(ledger.Skipper).SkipPast(t.Context(), reached))
	assert.Nil(t, start(t, pair.URL(), folder).loss(t), "a loss that has been recorded")
}

func TestWritesBesideTheLogDoNotOutliveOrPrecedeWhatAFailoverLost(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	pair := pgtest.Replicated(t, pgtest.Asynchronous)
	marker := func(queue string, started domain.Position) []attempt.Marker {
		return []attempt.Marker{{Stream: domain.QueueStream(queue), StartedAt: started, Job: uuid.New()}}
	}
	commit := func(p process, m []attempt.Marker) error {
		tx, err := p.Effects().Begin(testContext(t), "run")
		require.NoError(t, err)
		return tx.Commit(testContext(t), m)
	}
	put := func(p process, name string) {
		require.NoError(t, p.Blobs().Put(t.Context(), name, strings.NewReader(name), []uuid.UUID{uuid.New()}))
	}
	whole, effectLost, blobLost := start(t, pair.URL(), ""), start(t, pair.URL(), ""), start(t, pair.URL(), "")
	groupLost := start(t, pair.URL(), "")
	survives := marker("whole", whole.submit(t, "whole"))
	require.NoError(t, commit(whole, survives))
	put(whole, "survives")
	started := effectLost.submit(t, "effect")
	pair.AwaitStandby()
	pair.CutReplication()
	require.NoError(t, commit(effectLost, marker("effect", started)))
	put(blobLost, "lost")
	require.NoError(t, groupLost.Blobs().PutAll(t.Context(), []ledger.Blob{{SHA256: "too", Data: []byte("too"), Holders: []uuid.UUID{uuid.New()}}}))
	pair.Primary.Crash()
	pair.Promote()

	for name, p := range map[string]process{"effect": effectLost, "blob": blobLost, "group of blobs": groupLost} {
		_, err := p.log.Append(testContext(t), []ledger.Entry{ledgertest.Request(name)})
		assert.ErrorIs(t, err, ledger.ErrForked, "the commit that relies on a lost %s", name)
	}
	later := marker("whole", started+5)
	assert.ErrorIs(t, commit(effectLost, later), attempt.ErrInDoubt)
	_, err := effectLost.Effects().Fence(t.Context(), later)
	assert.ErrorIs(t, err, ledger.ErrForked)

	whole.submit(t, "whole")
	found, err := whole.Effects().Fence(t.Context(), survives)
	require.NoError(t, err)
	assert.NotNil(t, found[0], "the marker of the attempt that survived")
	assert.Nil(t, whole.loss(t), "nothing that was acknowledged is gone")
}

func TestARestartIsNoLossAfterAnotherProcessHasPurgedAJob(t *testing.T) {
	t.Parallel()
	server := pgtest.Private(t, nil)
	worker, housekeeper := start(t, server.URL(), ""), start(t, server.URL(), "")
	job := []uuid.UUID{uuid.New()}
	require.NoError(t, worker.Blobs().Put(t.Context(), "payload", strings.NewReader("payload"), job))
	worker.submit(t, "q")
	require.NoError(t, housekeeper.Blobs().Release(t.Context(), job))
	server.Crash()
	server.Restart()

	worker.submit(t, "q")
	assert.Equal(t, 2, commitsOn(t, server, "q"))
}

func TestAPlainRoleOnAServerThatWithholdsItsTimelineOutlastsARestart(t *testing.T) {
	t.Parallel()
	server, folder := pgtest.Private(t, nil), t.TempDir()
	admin := pgtest.Pool(t, server.URL())
	exec(t, admin, `CREATE ROLE plain`)
	exec(t, admin, "GRANT CREATE ON DATABASE "+value[string](t, admin, `SELECT current_database()`)+" TO plain")
	exec(t, admin, `REVOKE EXECUTE ON FUNCTION pg_control_system, pg_walfile_name, pg_current_wal_lsn FROM PUBLIC`)
	url := server.URL() + "&role=plain"
	running := start(t, url, folder)
	require.Nil(t, value[*string](t, running.Pool(), `SELECT jobledger.timeline()`))
	before := running.submit(t, "q")
	server.Crash()
	server.Restart()

	restarted := start(t, url, folder)
	assert.Equal(t, before+1, restarted.submit(t, "q"))
	assert.Equal(t, before+2, running.submit(t, "q"))
	assert.Nil(t, restarted.loss(t))
	assert.True(t, value[bool](t, restarted.Pool(), `SELECT jobledger.has_room()`))
}
