package pgtest

import (
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// AwaitReadModels waits until the built-in read models have taken in every commit that a log in PostgreSQL has at the call.
// It is for tests that have only the database. A query waits for them too, but for no more than a second.
func AwaitReadModels(t testing.TB, db *pgxpool.Pool) {
	t.Helper()
	var last int64
	require.NoError(t, db.QueryRow(t.Context(), `SELECT max(position) FROM jobledger.commits`).Scan(&last))
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		var reached int64
		row := db.QueryRow(t.Context(), `SELECT position FROM jobledger.generations WHERE projection = 'jobs' AND stage = 'live'`)
		require.NoError(c, row.Scan(&reached))
		assert.GreaterOrEqual(c, reached, last)
	}, 2*time.Minute, 20*time.Millisecond)
}
