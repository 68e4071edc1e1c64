package esdb_test

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/infra/esdb"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/tests/esdbtest"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestContract(t *testing.T) {
	t.Parallel()
	ledgertest.Run(t, func(t *testing.T) ledgertest.Ledger {
		db := database(t, pgtest.URL(t))
		proxy, url := esdbtest.Proxy(t, esdbtest.URL(t))
		return ledgertest.Ledger{
			Open:   func() ledger.Log { return open(t, db, url) },
			Outage: func() func() { proxy.Refuse(); return proxy.Restore },
		}
	})
}

func database(t *testing.T, url string) ledger.Database {
	t.Helper()
	logger := slog.New(slog.NewTextHandler(t.Output(), nil))
	db, err := postgres.Open(t.Context(), postgres.Options{Migrations: app.Migrations(), URL: url, Logger: logger})
	require.NoError(t, err)
	t.Cleanup(db.Close)
	id, err := db.Bind(t.Context(), "EventStoreDB")
	require.NoError(t, err)
	return ledger.Database{Pool: db.Pool(), Identity: id, Logger: logger}
}

func tryOpen(t *testing.T, db ledger.Database, url string) (ledger.Log, error) {
	t.Helper()
	opener, err := esdb.New(esdb.Options{URL: url})
	require.NoError(t, err)
	require.NoError(t, migrate.Apply(t.Context(), db.Pool, opener.Migrations()))
	log, err := opener.OpenLog(t.Context(), db)
	if err == nil {
		t.Cleanup(log.Close)
	}
	return log, err
}

func open(t *testing.T, db ledger.Database, url string) ledger.Log {
	t.Helper()
	log, err := tryOpen(t, db, url)
	require.NoError(t, err)
	return log
}
