package migrate_test

import (
	"context"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// set takes pairs of a file's name and its SQL.
func set(pairs ...string) migrate.Set {
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return migrate.Set{Name: "test", Files: files}
}

func count(t *testing.T, pool *pgxpool.Pool, from string) (n int) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	assert.NoError(t, pool.QueryRow(ctx, "SELECT count(*) FROM "+from).Scan(&n))
	return n
}

const create, insert = "CREATE TABLE t (n int)", "INSERT INTO t VALUES (1)"

func TestEachFileRunsOnceHoweverManyNodesStart(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	var nodes errgroup.Group
	for range 6 {
		pool := pgtest.Pool(t, url)
		nodes.Go(func() error {
			return migrate.Apply(t.Context(), pool, set("1_a.sql", "\uFEFF"+create+";\r\n", "sub/02_b.sql", insert, "README", "no SQL"))
		})
	}
	require.NoError(t, nodes.Wait())
	assert.Equal(t, 1, count(t, pgtest.Pool(t, url), "t"))
}

func TestWaitingMigrationLetsTrafficPass(t *testing.T) {
	t.Parallel()
	pool, ctx := pgtest.Pool(t, pgtest.URL(t)), t.Context()
	require.NoError(t, migrate.Apply(ctx, pool, set("1.sql", create)))
	report, err := pool.Begin(ctx)
	require.NoError(t, err)
	defer func() { _ = report.Rollback(ctx) }()
	_, err = report.Exec(ctx, "TABLE t")
	require.NoError(t, err)

	migrated := make(chan error, 1)
	go func() { migrated <- migrate.Apply(ctx, pool, set("1.sql", create, "2.sql", "ALTER TABLE t ADD m int")) }()
	require.Eventually(t, func() bool {
		return count(t, pool, "pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'") == 1
	}, time.Minute, 5*time.Millisecond)
	assert.Zero(t, count(t, pool, "t"))
	assert.Empty(t, migrated)
	require.NoError(t, report.Commit(ctx))
	require.NoError(t, <-migrated)
	assert.Zero(t, count(t, pool, "t WHERE m = 1"))
}

func TestOlderReleaseRunsUntilAMigrationBreaksIt(t *testing.T) {
	t.Parallel()
	pool, ctx := pgtest.Pool(t, pgtest.URL(t)), t.Context()
	require.NoError(t, migrate.Apply(ctx, pool, set("1.sql", create, "2.sql", insert)))
	require.NoError(t, migrate.Apply(ctx, pool, set("1.sql", create)))
	require.NoError(t, migrate.Apply(ctx, pool, set("1.sql", create, "2.sql", insert, "3.sql", "-- breaks older releases\nDROP TABLE t")))
	assert.ErrorContains(t, migrate.Apply(ctx, pool, set("1.sql", create, "2.sql", insert)), "knows migration 3, and this one knows 2")
}

func TestFaultyFilesAreNamedAndLeaveNothing(t *testing.T) {
	t.Parallel()
	pool, ctx := pgtest.Pool(t, pgtest.URL(t)), t.Context()
	for want, faulty := range map[string]migrate.Set{
		"tables.sql does not begin with its number": set("tables.sql", create),
		"3.sql stands where number 2 belongs":       set("1.sql", create, "3.sql", insert),
		"stands where number 2 belongs":             set("1_a.sql", create, "1_b.sql", insert),
		"2_half.sql: ERROR: division by zero":       set("1.sql", create, "2_half.sql", insert+"; SELECT 1/0"),
	} {
		assert.ErrorContains(t, migrate.Apply(ctx, pool, faulty), want)
	}
	require.NoError(t, migrate.Apply(ctx, pool, set("1.sql", create, "2_mended.sql", insert)))
	assert.Equal(t, 1, count(t, pool, "t"))
}
