package postgres_test

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/cluster/lease"
)

// afterACommit returns a transaction whose BEGIN has yet to be sent.
func (w workshop) afterACommit() attempt.Transaction {
	w.Helper()
	for range 100 {
		first, err := w.effects.Begin(w.Context(), "before")
		require.NoError(w, err)
		require.NoError(w, first.Commit(w.Context(), nil))
		tx, err := w.effects.Begin(w.Context(), "run")
		require.NoError(w, err)
		if value[int](w.T, w.pool, `SELECT count(*) FROM pg_stat_activity WHERE application_name = $1 AND datname = current_database()`, lease.Tag("run")) == 0 {
			return tx
		}
		tx.Rollback(w.Context())
	}
	w.Fatal("every transaction began at once")
	return nil
}

func TestATransactionThatBeginsWithItsFirstStatementIsLikeAnyOther(t *testing.T) {
	w, ctx := newWorkshop(t), t.Context()
	const insert = `INSERT INTO done VALUES ($1)`

	for _, args := range [][]any{{1}, {pgx.QueryExecModeSimpleProtocol, 1}} {
		undone := w.afterACommit()
		tag, err := undone.Exec(ctx, insert, args...)
		require.NoError(t, err)
		assert.Equal(t, "INSERT 0 1", tag.String())
		var name string
		require.NoError(t, undone.QueryRow(ctx, `SHOW application_name`).Scan(&name))
		assert.Equal(t, lease.Tag("run"), name)
		assert.False(t, undone.Rollback(ctx))
	}
	queried := w.afterACommit()
	require.NoError(t, queried.QueryRow(ctx, insert+` RETURNING n`, 2).Scan(new(int)))
	assert.False(t, queried.Rollback(ctx))

	for sql, code := range map[string]string{`INSERT INTO nowhere VALUES ($1)`: "42P01", `SELECT 1 / $1::integer`: "22012"} {
		swallowed := w.afterACommit()
		_, err := swallowed.Exec(ctx, sql, 0)
		var refusal *pgconn.PgError
		require.ErrorAs(t, err, &refusal)
		assert.Equal(t, code, refusal.Code)
		assert.ErrorContains(t, swallowed.Commit(ctx, []attempt.Marker{marker("a", 1)}), "went on as if it had not")
	}

	unused := marker("b", 1)
	require.NoError(t, w.afterACommit().Commit(ctx, []attempt.Marker{unused}))
	assert.Equal(t, []*attempt.Marker{&unused}, w.fence(unused))

	kept := w.afterACommit()
	_, err := kept.Exec(ctx, insert, int64(1)<<40)
	require.ErrorContains(t, err, "encode", "and the transaction goes on")
	_, err = kept.Exec(ctx, insert, 3)
	require.NoError(t, err)
	require.NoError(t, kept.Commit(ctx, []attempt.Marker{marker("c", 1)}))

	cut := w.afterACommit()
	w.proxy.Cut()
	_, err = cut.Exec(ctx, insert, 4)
	require.Error(t, err)
	assert.True(t, cut.Rollback(ctx), "the connection was lost")
	assert.Equal(t, []int{3}, w.done())
}
