package postgres_test

import (
	"context"
	"strconv"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/nettest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// workshop is a database with a table for jobs' effects, reached through a proxy.
type workshop struct {
	*testing.T
	effects attempt.Effects
	pool    *pgxpool.Pool
	proxy   *nettest.Proxy
}

func newWorkshop(t *testing.T) workshop {
	t.Parallel()
	url := pgtest.URL(t)
	proxy, through := pgtest.Proxy(t, url)
	w := workshop{t, open(t, through).Effects(), pgtest.Pool(t, url), proxy}
	exec(t, w.pool, `CREATE TABLE done (n integer UNIQUE DEFERRABLE INITIALLY DEFERRED)`)
	return w
}

// work opens a transaction of a run and writes n in it.
func (w workshop) work(run string, n int) attempt.Transaction {
	w.Helper()
	tx, err := w.effects.Begin(w.Context(), run)
	require.NoError(w, err)
	_, err = tx.Exec(w.Context(), `INSERT INTO done VALUES ($1)`, n)
	require.NoError(w, err)
	return tx
}

func (w workshop) done() []int {
	return value[[]int](w.T, w.pool, `SELECT ARRAY(SELECT n FROM done ORDER BY n)`)
}

func (w workshop) fence(attempts ...attempt.Marker) []*attempt.Marker {
	w.Helper()
	found, err := w.effects.Fence(w.Context(), attempts)
	require.NoError(w, err)
	return found
}

func marker(stream string, started domain.Position) attempt.Marker {
	return attempt.Marker{Stream: stream, StartedAt: started, Job: uuid.New()}
}

func TestFenceFindsWhatWasCommittedAndStopsTheRest(t *testing.T) {
	w, ctx := newWorkshop(t), t.Context()
	plain, rich, late := marker("a", 5), marker("b", 6), marker("c", 7)
	rich.Result = ledger.DescribeText("text/plain", []byte("ä\"\\"))
	require.NoError(t, w.work("run", 1).Commit(ctx, []attempt.Marker{plain, rich}))
	slow, asked := w.work("run", 2), rich
	asked.Result = nil
	for range 2 {
		assert.Equal(t, []*attempt.Marker{nil, &rich, &plain}, w.fence(late, asked, plain))
	}
	assert.ErrorIs(t, slow.Commit(ctx, []attempt.Marker{marker("d", 8), late}), attempt.ErrInDoubt)
	assert.ErrorIs(t, w.work("run", 3).Commit(ctx, []attempt.Marker{plain}), attempt.ErrInDoubt, "an attempt commits once")
	assert.ErrorIs(t, w.work("run", 4).Commit(ctx, []attempt.Marker{marker("a", 4)}), attempt.ErrInDoubt, "an earlier attempt")
	require.NoError(t, w.work("run", 5).Commit(ctx, []attempt.Marker{marker("c", 9), marker("d", 8)}))
	assert.Equal(t, []int{1, 5}, w.done())
}

func TestFenceReturnsEveryKindOfSuccessWhole(t *testing.T) {
	w := newWorkshop(t)
	text := func(contentType, text string) *domain.Content { return ledger.DescribeText(contentType, []byte(text)) }
	blob := &domain.Content{Type: "image/png", Size: 9000, SHA256: "00", In: domain.InBlob}
	markers := []attempt.Marker{
		{Result: text("", "")},
		{Result: text("application/json", " \n{\"a\": \"\\u0000\"} ")},
		{Result: blob, Ignored: "a test"},
		{Result: text("text/plain", "}"), Sent: text("text/xml", "<a/>"), FollowUps: &domain.FollowUps{First: uuid.New(), Count: 2, List: *blob}},
		{Sent: blob},
	}
	for i := range markers {
		markers[i].Stream = strconv.Itoa(i)
		markers[i].Job = uuid.New()
	}
	require.NoError(t, w.work("run", 1).Commit(t.Context(), markers))
	for _, m := range markers {
		assert.Equal(t, &m, w.fence(attempt.Marker{Stream: m.Stream, Job: m.Job})[0])
	}

	old := marker("format 1", 1)
	exec(t, w.pool, `INSERT INTO jobledger.markers VALUES ($1, 1, $2, true, '{"size":1,"sha256":"00","in":"event","text":"x"}')`, old.Stream, old.Job)
	assert.Equal(t, &domain.Content{Size: 1, SHA256: "00", In: domain.InEvent, Text: "x"}, w.fence(old)[0].Result)
}

func TestCommitWhoseReplyIsLostIsSettledByTheFence(t *testing.T) {
	w := newWorkshop(t)
	m, tx := marker("queue-lost", 1), w.work("run", 1)
	dropped := w.proxy.DropReply(m.Stream)
	require.ErrorIs(t, tx.Commit(t.Context(), []attempt.Marker{m}), attempt.ErrInDoubt)
	<-dropped
	assert.Equal(t, []*attempt.Marker{&m}, w.fence(m))
	assert.Equal(t, []int{1}, w.done())
}

func TestCommitThatTheServerRefusesIsNotInDoubt(t *testing.T) {
	w := newWorkshop(t)
	exec(t, w.pool, `INSERT INTO done VALUES (1)`)
	m := marker("a", 1)
	err := w.work("run", 1).Commit(t.Context(), []attempt.Marker{m})
	assert.ErrorContains(t, err, "duplicate key")
	assert.NotErrorIs(t, err, attempt.ErrInDoubt)
	assert.Nil(t, w.fence(m)[0])
}

func TestEvictFreesTheLocksOfOneRun(t *testing.T) {
	w, ctx := newWorkshop(t), testContext(t)
	const run = " of Größe's node, with a name far longer than PostgreSQL keeps of an application"
	frozen, bystander := w.work("1"+run, 1), w.work("2"+run, 2)
	assert.NoError(t, w.effects.Evict(ctx, "1"+run))
	assert.NoError(t, bystander.Commit(ctx, []attempt.Marker{marker("b", 1)}))
	assert.NoError(t, w.work("heir", 1).Commit(ctx, []attempt.Marker{marker("a", 2)}))
	assert.ErrorIs(t, frozen.Commit(ctx, []attempt.Marker{marker("a", 1)}), attempt.ErrInDoubt)
	assert.Equal(t, []int{1, 2}, w.done())
}

func TestProcessorCannotEndItsTransaction(t *testing.T) {
	w, ctx := newWorkshop(t), t.Context()
	tx := w.work("run", 1)
	for _, sql := range []string{
		"COMMIT", " commit work;", "END", "abort", "ROLLBACK", "rollback and chain", "SELECT 1; /* done */ COMMIT", "-- it's done\nCOMMIT",
		"/* a /* nested */ comment */ COMMIT", "PREPARE TRANSACTION 'x'", "DO $$ BEGIN END $$; COMMIT; BEGIN; DO $$ BEGIN END $$", `SELECT E'\''; COMMIT; SELECT ''`,
	} {
		_, err := tx.Exec(ctx, sql)
		assert.ErrorContains(t, err, "cannot end", sql)
		assert.ErrorContains(t, tx.QueryRow(ctx, sql).Scan(), "cannot end", sql)
		var batch pgx.Batch
		batch.Queue(sql)
		assert.ErrorContains(t, tx.SendBatch(ctx, &batch).Close(), "cannot end", sql)
	}
	for _, sql := range []string{
		"SELECT '; commit'", `SELECT 1 AS "; end"`, "SELECT CASE WHEN true THEN 1 END;", "SAVEPOINT s; ROLLBACK TO s", "SELECT 1 -- ; commit",
		"DO $x$ BEGIN PERFORM $$;$$; END $x$", `SELECT E'\'; commit', '\'`,
	} {
		_, err := tx.Exec(ctx, sql)
		assert.NoError(t, err, sql)
	}
	assert.False(t, tx.Rollback(ctx))
	_, err := tx.Exec(ctx, `INSERT INTO done VALUES (2)`)
	assert.ErrorContains(t, err, "has ended")
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"done"}, []string{"n"}, pgx.CopyFromRows([][]any{{3}}))
	assert.ErrorContains(t, err, "has ended")
	assert.Empty(t, w.done())
}

func TestProcessorsMistakesCommitNothing(t *testing.T) {
	w, ctx := newWorkshop(t), t.Context()
	markers := []attempt.Marker{marker("a", 1)}
	swallowed := w.work("run", 1)
	_, _ = swallowed.Exec(ctx, "SELECT 1/0")
	assert.ErrorContains(t, swallowed.Commit(ctx, markers), "went on as if it had not")

	unread := w.work("run", 2)
	_, err := unread.Query(ctx, "SELECT generate_series(1, 10)")
	assert.NoError(t, err)
	assert.ErrorContains(t, unread.Commit(ctx, markers), "left rows")

	stuck, ended := w.work("run", 3), make(chan error)
	go func() { _, err := stuck.Exec(context.Background(), "SELECT pg_sleep(3600)"); ended <- err }()
	await(t, w.pool, waitersSQL, 1, "PgSleep")
	stuck.Abandon()
	assert.Error(t, <-ended)

	cut := w.work("run", 4)
	w.proxy.Cut()
	assert.True(t, cut.Rollback(ctx), "the connection was lost")
	assert.Empty(t, w.done())
}
