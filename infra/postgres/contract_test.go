package postgres_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestContract(t *testing.T) {
	t.Parallel()
	ledgertest.Run(t, func(t *testing.T) ledgertest.Ledger {
		proxy, url := pgtest.Proxy(t, pgtest.URL(t))
		return ledgertest.Ledger{
			Open:   func() ledger.Log { return openLog(t, url) },
			Outage: func() func() { proxy.Refuse(); return proxy.Restore },
		}
	})
}

func open(t *testing.T, url string) *postgres.DB {
	t.Helper()
	db, err := postgres.Open(t.Context(), postgres.Options{Migrations: app.Migrations(), URL: url, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db
}

func openLog(t *testing.T, url string) ledger.Log {
	t.Helper()
	log, err := open(t, url).OpenLog(t.Context())
	require.NoError(t, err)
	t.Cleanup(log.Close)
	return log
}

func exec(t *testing.T, pool *pgxpool.Pool, sql string, args ...any) {
	t.Helper()
	_, err := pool.Exec(t.Context(), sql, args...)
	require.NoError(t, err)
}

func value[T any](t *testing.T, pool *pgxpool.Pool, sql string, args ...any) (v T) {
	t.Helper()
	require.NoError(t, pool.QueryRow(t.Context(), sql, args...).Scan(&v))
	return v
}

// await waits until a query returns true.
func await(t *testing.T, pool *pgxpool.Pool, sql string, args ...any) {
	t.Helper()
	for deadline := time.Now().Add(ledgertest.Timeout); !value[bool](t, pool, sql, args...); time.Sleep(5 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "never true: %s", sql)
	}
}
