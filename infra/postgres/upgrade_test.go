package postgres_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// formatOneMigrations is how many migrations the ledger had in format 1.
const formatOneMigrations = 5

func migrateToFormatOne(t *testing.T, pool *pgxpool.Pool) migrate.Set {
	t.Helper()
	released, err := filepath.Glob(fmt.Sprintf("migrations/[1-%d]_*.sql", formatOneMigrations))
	require.NoError(t, err)
	files := fstest.MapFS{}
	for _, name := range released {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		files[filepath.ToSlash(name)] = &fstest.MapFile{Data: data}
	}
	formatOne := migrate.Set{Name: "jobledger", Files: files}
	require.NoError(t, migrate.Apply(t.Context(), pool, formatOne))
	return formatOne
}

func TestAnUpgradeWaitsForOldNodesToStopAndThenKeepsThemOut(t *testing.T) {
	t.Parallel()
	ctx, url := t.Context(), pgtest.URL(t)
	pool := pgtest.Pool(t, url)
	formatOne := migrateToFormatOne(t, pool)
	join := func(run, node string) error {
		_, err := pool.Exec(ctx, `CALL jobledger.renew_lease($1, '1 hour', true)`, map[string]string{"run": run, "node": node})
		return err
	}
	require.NoError(t, join("1", "plant-1"))
	require.NoError(t, join("2", "plant-2"))

	_, err := postgres.Open(ctx, postgres.Options{Migrations: app.Migrations(), URL: url})
	require.ErrorContains(t, err, "cannot work beside this one: plant-1, plant-2. Stop them")
	var applied int
	require.NoError(t, pool.QueryRow(ctx, `SELECT max(version) FROM jobledger.migrations`).Scan(&applied))
	assert.Equal(t, formatOneMigrations, applied, "a refusal changes nothing")

	_, err = pool.Exec(ctx, `DELETE FROM jobledger.leases WHERE run = '1'; UPDATE jobledger.leases SET expires_at = now()`)
	require.NoError(t, err)
	db, err := postgres.Open(ctx, postgres.Options{Migrations: app.Migrations(), URL: url})
	require.NoError(t, err)
	db.Close()
	require.ErrorContains(t, join("3", "plant-2"), "too_old", "a node that was frozen wakes up")
	assert.ErrorContains(t, migrate.Apply(ctx, pool, formatOne), "Run a newer release")
}

func TestAnUpgradeKeepsWhichJobHoldsWhichBlob(t *testing.T) {
	t.Parallel()
	ctx, url := t.Context(), pgtest.URL(t)
	pool := pgtest.Pool(t, url)
	migrateToFormatOne(t, pool)
	one, other := uuid.New(), uuid.New()
	exec(t, pool, `INSERT INTO jobledger.blobs VALUES ('shared'), ('own')`)
	exec(t, pool, `INSERT INTO jobledger.blob_holders VALUES ($1, 'own'), ($1, 'shared'), ($2, 'shared')`, one, other)

	db := open(t, url)
	require.NoError(t, db.Blobs().PutAll(ctx, []ledger.Blob{{SHA256: "new", Data: []byte("x"), Holders: []uuid.UUID{other}}}))
	held, err := db.SideTables().BlobsOf(ctx, []uuid.UUID{one})
	require.NoError(t, err)
	assert.Equal(t, []string{"own", "shared"}, held)
	require.NoError(t, db.Blobs().Release(ctx, []uuid.UUID{one}))
	assert.Equal(t, []string{"new", "shared"}, value[[]string](t, pool, `SELECT array_agg(sha256 ORDER BY sha256) FROM jobledger.blobs`))
}
