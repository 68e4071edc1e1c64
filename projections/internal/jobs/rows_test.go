package jobs

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/pgtest"
)

// Only the race detector sees a reader that outlives the copy.
func TestACopyThatLosesItsConnectionLeavesNobodyEncoding(t *testing.T) {
	ctx, pool := t.Context(), pgtest.Pool(t, pgtest.URL(t))
	tx, err := pool.Begin(ctx)
	require.NoError(t, err)
	defer func() { _ = tx.Rollback(ctx) }()
	_, err = tx.Exec(ctx, `CREATE TABLE lines (line text)`)
	require.NoError(t, err)

	var ended atomic.Bool
	backend, line := tx.Conn().PgConn().PID(), strings.Repeat("x", pieceBytes)
	lines := func(yield func(string) bool) {
		defer ended.Store(true)
		if !yield(line) {
			return
		}
		_, err := pool.Exec(ctx, `SELECT pg_terminate_backend($1, 10000)`, backend)
		assert.NoError(t, err)
		time.Sleep(200 * time.Millisecond) // the driver gives up meanwhile
		yield(line)
	}
	err = copyRows(ctx, tx, new(rows), "lines", lines, func(r *rows, line string) error {
		r.begin(1).text(line)
		return nil
	})
	assert.ErrorContains(t, err, "write lines")
	assert.True(t, ended.Load())
}
