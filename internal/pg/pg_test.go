package pg_test

import (
	"errors"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestOnlyAServerThatCannotWorkIsUnavailable(t *testing.T) {
	pool := pgtest.Pool(t, pgtest.URL(t))
	for statement, want := range map[string]bool{
		`SELECT FROM missing`: false,
		`SELECT 1 / 0`:        false,
		`SELECT pg_terminate_backend(pg_backend_pid())`: true,
	} {
		_, err := pool.Exec(t.Context(), statement)
		require.Error(t, err)
		assert.Equal(t, want, pg.Unavailable(err), statement)
	}
	assert.False(t, pg.Unavailable(errors.New("something else")))
}

func TestADurableCommitWaitsForTheDiskAndTheStandbyWhateverTheDefault(t *testing.T) {
	url := pgtest.URL(t)
	for setting, want := range map[string]string{"off": "on", "local": "on", "remote_apply": "remote_apply"} {
		pool := pgtest.PoolWith(t, url, map[string]string{"synchronous_commit": setting})
		var got string
		require.NoError(t, pg.Durably(t.Context(), pool, func(tx pgx.Tx) error {
			return tx.QueryRow(t.Context(), `SHOW synchronous_commit`).Scan(&got)
		}))
		assert.Equal(t, want, got, setting)
	}
}
