package postgres_test

import (
	"context"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

const waitersSQL = `SELECT count(*) = $1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = $2`

func testContext(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), ledgertest.Timeout)
	t.Cleanup(cancel)
	return ctx
}

func write(t *testing.T, log ledger.Log, entries ...ledger.Entry) []ledger.Receipt {
	t.Helper()
	receipts, err := log.Append(testContext(t), entries)
	require.NoError(t, err)
	return receipts
}

// writeLater appends in the background. The channel returns nil if that failed.
func writeLater(t *testing.T, log ledger.Log, entries ...ledger.Entry) <-chan []ledger.Receipt {
	ctx, answer := testContext(t), make(chan []ledger.Receipt, 1)
	go func() {
		receipts, _ := log.Append(ctx, entries)
		answer <- receipts
	}()
	return answer
}

func begin(t *testing.T, pool *pgxpool.Pool, sql string) pgx.Tx {
	t.Helper()
	tx, err := pool.Begin(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() { _ = tx.Rollback(context.Background()) })
	_, err = tx.Exec(t.Context(), sql)
	require.NoError(t, err)
	return tx
}

func holdLogLock(t *testing.T, pool *pgxpool.Pool) pgx.Tx {
	return begin(t, pool, `SELECT pg_advisory_xact_lock(hashtext('jobledger'), hashtext('log'))`)
}

func setDefault(t *testing.T, url, setting string) {
	pool := pgtest.Pool(t, url)
	exec(t, pool, "ALTER DATABASE "+value[string](t, pool, "SELECT current_database()")+" SET "+setting)
}

// followUntil returns the commits that a follower gets up to a position.
func followUntil(ctx context.Context, log ledger.Log, position domain.Position) (commits []ledger.Commit) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	_ = log.Follow(ctx, ledger.Cursor{}, func(b ledger.Batch) error {
		if commits = append(commits, b.Commits...); b.Through >= position {
			cancel()
		}
		return nil
	})
	return commits
}

func TestClientFrozenBeforeSyncKeepsNoLock(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	proxy, through := pgtest.Proxy(t, url)
	frozen, other, pool := openLog(t, through), openLog(t, url), pgtest.Pool(t, url)
	const syncBytes = 5
	stalled := proxy.Stall("queue-frozen", syncBytes)
	answer := writeLater(t, frozen, ledgertest.Submission("frozen"))
	<-stalled
	await(t, pool, `SELECT count(*) = 1 FROM jobledger.commits`)
	write(t, other, ledgertest.Submission("other"))
	assert.Empty(t, answer)
	proxy.Cut()
	assert.Len(t, <-answer, 1)
	assert.Len(t, ledgertest.ReadQueue(t, other, "frozen"), 1)
}

func TestLostReplyWritesOnceAndGivesTheFirstOutcome(t *testing.T) {
	t.Parallel()
	proxy, url := pgtest.Proxy(t, pgtest.URL(t))
	log := openLog(t, url)
	write(t, log, ledgertest.Conditional("taken", 0))
	dropped := proxy.DropReply("queue-lost")
	receipts := write(t, log,
		ledgertest.Conditional("lost", 0), ledgertest.Conditional("taken", 0), ledgertest.Submission("lost", ledger.Key{Queue: "lost", Name: "k"}))
	<-dropped
	commits := ledgertest.ReadQueue(t, log, "lost")
	require.Len(t, commits, 2)
	assert.Equal(t, []ledger.Receipt{{Position: commits[0].Position}, {Position: 1, Conflict: true}, {Position: commits[1].Position}}, receipts)
}

func TestWritersThatWaitedForTheLockSeeEachOtherAtAnyDefaultIsolation(t *testing.T) {
	t.Parallel()
	for _, level := range []string{"serializable", "repeatable read"} {
		url := pgtest.URL(t)
		setDefault(t, url, "default_transaction_isolation = '"+level+"'")
		a, b, pool := openLog(t, url), openLog(t, url), pgtest.Pool(t, url)
		lock := holdLogLock(t, pool)
		first, second := writeLater(t, a, ledgertest.Conditional("q", 0)), writeLater(t, b, ledgertest.Conditional("q", 0))
		await(t, pool, waitersSQL, 2, "advisory")
		require.NoError(t, lock.Rollback(t.Context()))
		assert.ElementsMatch(t, []ledger.Receipt{{Position: 1}, {Position: 1, Conflict: true}}, append(<-first, <-second...), level)
	}
}

func TestCallsGatheredTogetherSeeEachOthersConditionsAndKeys(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	log, pool := openLog(t, url), pgtest.Pool(t, url)
	lock := holdLogLock(t, pool)
	inFlight := writeLater(t, log, ledgertest.Submission("first"))
	await(t, pool, waitersSQL, 1, "advisory")
	var answers []<-chan []ledger.Receipt
	for range 10 {
		answers = append(answers,
			writeLater(t, log, ledgertest.Conditional("q", 0)), writeLater(t, log, ledgertest.Submission("keyed", ledger.Key{Queue: "keyed", Name: "k"})))
	}
	await(t, pool, waitersSQL, 1, "advisory")
	require.NoError(t, lock.Rollback(t.Context()))
	for _, answer := range append(answers, inFlight) {
		require.Len(t, <-answer, 1)
	}
	assert.Len(t, ledgertest.ReadQueue(t, log, "q"), 1)
	assert.Len(t, ledgertest.ReadQueue(t, log, "keyed"), 1)
}

func TestAppendWaitsForTheStandbyEvenAfterACancel(t *testing.T) {
	t.Parallel()
	url := pgtest.Private(t, map[string]string{"synchronous_commit": "off"}).URL()
	log, pool := openLog(t, url), pgtest.Pool(t, url)
	standby := func(name string) {
		exec(t, pool, "ALTER SYSTEM SET synchronous_standby_names = '"+name+"'")
		exec(t, pool, "SELECT pg_reload_conf()")
	}
	standby("absent")
	// The setting reaches the server's processes one by one: append until a commit waits.
	var answer <-chan []ledger.Receipt
	written := 0
	for ctx := testContext(t); !value[bool](t, pool, waitersSQL, 1, "SyncRep"); {
		require.NoError(t, ctx.Err(), "no append waits for the standby")
		if answer == nil || len(answer) > 0 {
			answer, written = writeLater(t, log, ledgertest.Submission("q")), written+1
		}
	}
	since := value[string](t, pool, `SELECT query_start::text FROM pg_stat_activity WHERE wait_event = 'SyncRep'`)
	exec(t, pool, `SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'`)
	await(t, pool, `SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND query_start::text <> $1`, since)
	assert.Equal(t, written, value[int](t, pool, `SELECT count(*) FROM jobledger.commits`), "the commit is visible")
	assert.Empty(t, answer, "but not acknowledged")
	standby("")
	assert.Len(t, <-answer, 1)
	assert.Len(t, ledgertest.ReadQueue(t, log, "q"), written)
}

func TestAcknowledgedCommitsSurviveCrashesAndFollowersRecover(t *testing.T) {
	t.Parallel()
	server := pgtest.Private(t, map[string]string{"synchronous_commit": "off", "wal_writer_delay": "10s"})
	log, reader, ctx := openLog(t, server.URL()), openLog(t, server.URL()), testContext(t)
	entries := ledgertest.Submissions("q", 30)
	var followed []ledger.Commit
	var following sync.WaitGroup
	following.Go(func() { followed = followUntil(ctx, reader, domain.Position(len(entries))) })
	for i, entry := range entries {
		crash := i%10 == 9
		if crash {
			server.Crash()
		}
		answer := writeLater(t, log, entry)
		if crash {
			server.Restart()
		}
		require.Len(t, <-answer, 1)
	}
	following.Wait()
	require.Len(t, followed, len(entries))
	for i, commit := range followed {
		assert.Equal(t, entries[i].ID, commit.ID)
	}
	assert.Len(t, ledgertest.ReadQueue(t, openLog(t, server.URL()), "q"), len(entries))
}

func TestUnrelatedOpenTransactionHoldsNothingBack(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	writer, reader := openLog(t, url), openLog(t, url)
	begin(t, pgtest.Pool(t, url), `CREATE TABLE unrelated AS SELECT count(*) FROM jobledger.commits`)
	assert.Len(t, followUntil(testContext(t), reader, write(t, writer, ledgertest.Submission("q"))[0].Position), 1)
}

func TestLargePayloadsAreStoredOutsideTheLock(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	blobs := open(t, url).Blobs()
	holdLogLock(t, pgtest.Pool(t, url))
	assert.NoError(t, blobs.Put(testContext(t), "sum", strings.NewReader(strings.Repeat("x", 3<<20)), []uuid.UUID{uuid.New()}))
}

func TestRewoundLogStopsAndTakesNothing(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	log, pool := openLog(t, url), pgtest.Pool(t, url)
	write(t, log, ledgertest.Submissions("q", 5)...)
	// The append is under way before the log can notice.
	restore := holdLogLock(t, pool)
	answer := writeLater(t, log, ledgertest.Submissions("q", 10)...)
	await(t, pool, waitersSQL, 1, "advisory")
	_, err := restore.Exec(t.Context(), `SET LOCAL jobledger.purging = on; DELETE FROM jobledger.commits WHERE position > 2`)
	require.NoError(t, err)
	require.NoError(t, restore.Commit(t.Context()))

	assert.Nil(t, <-answer)
	_, err = log.Append(t.Context(), ledgertest.Submissions("q", 1))
	assert.ErrorIs(t, err, ledger.ErrRewound)
	_, err = log.Head(t.Context())
	assert.ErrorIs(t, err, ledger.ErrRewound)
	assert.ErrorIs(t, log.Follow(testContext(t), ledger.Cursor{}, func(ledger.Batch) error { return nil }), ledger.ErrRewound)
	assert.Equal(t, 2, value[int](t, pool, `SELECT count(*) FROM jobledger.commits`))
}
