package postgres_test

import (
	"net/url"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestCommitsCannotBeChanged(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	log, pool := openLog(t, url), pgtest.Pool(t, url)
	write(t, log, ledgertest.Submission("q"))
	for _, sql := range []string{
		`UPDATE jobledger.commits SET events = '[]'`, `DELETE FROM jobledger.commits`, `TRUNCATE jobledger.commits`,
		`SELECT jobledger.drop_prefixes('{}', '{}'); DELETE FROM jobledger.commits`,
	} {
		_, err := pool.Exec(t.Context(), sql)
		assert.ErrorContains(t, err, "append-only", sql)
	}
	assert.Len(t, ledgertest.ReadQueue(t, log, "q"), 1)
}

func TestKeysLastForTheirLifetime(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	log, pool := openLog(t, url), pgtest.Pool(t, url)
	duplicate := func() bool {
		return write(t, log, ledgertest.Submission("q", ledger.Key{Queue: "q", Name: "k"}))[0].DuplicateOf != uuid.Nil
	}
	require.False(t, duplicate())
	exec(t, pool, `UPDATE jobledger.idempotency_keys SET at = now() - $1::interval + interval '10 minutes'`, ledger.KeyLifetime)
	assert.True(t, duplicate())
	exec(t, pool, `UPDATE jobledger.idempotency_keys SET at = now() - $1::interval`, ledger.KeyLifetime)
	assert.False(t, duplicate())
	assert.True(t, duplicate())
}

// undisturbed returns a database on a server of its own. On a shared one, other tests'
// migrations can make a session drop its plans and read the catalog again.
func undisturbed(t *testing.T) string {
	return pgtest.Private(t, map[string]string{"autovacuum": "off"}).URL()
}

func TestHotStreamCostsNoMorePerCommit(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	url := undisturbed(t)
	open(t, url)
	// One session throughout, which makes its plans while the tables are empty.
	conn, err := pgtest.Pool(t, url).Acquire(t.Context())
	require.NoError(t, err)
	defer conn.Release()
	pages := func(n int, submission bool) int {
		var plans []struct {
			Plan struct {
				Hit  int `json:"Shared Hit Blocks"`
				Read int `json:"Shared Read Blocks"`
			}
		}
		require.NoError(t, conn.QueryRow(t.Context(), `
			EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON)
			SELECT * FROM (SELECT ARRAY[$1::int] AS n) size, jobledger.append_batch(gen_random_uuid(), 1, 0,
				array_fill(0, n), array_fill(gen_random_uuid(), n), array_fill('queue-hot'::text, n), array_fill(0::smallint, n),
				array_fill($2::boolean, n), array_fill(CASE WHEN NOT $2 THEN greatest(0, jobledger.head() - 1) END, n),
				array_fill('[]'::text, n), array_fill(NULL::bytea, n), '{}', '{}', '{}', '{}', '{}')`, n, submission).Scan(&plans))
		return plans[0].Plan.Hit + plans[0].Plan.Read
	}
	for range 6 {
		pages(1, false)
		pages(1, true)
	}
	small, large := pages(1000, true), pages(16000, true)
	assert.Greater(t, small, 1000)
	assert.Less(t, large, 2*16*small)
	assert.Less(t, pages(1, false), 60, "a condition on a stream of 17,000 commits")
}

func TestNodesMayOpenAnEmptyDatabaseTogether(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	setDefault(t, url, "default_transaction_isolation = serializable")
	var nodes errgroup.Group
	ids := make([]uuid.UUID, 5)
	for i := range ids {
		nodes.Go(func() error {
			db, err := postgres.Open(t.Context(), postgres.Options{Migrations: app.Migrations(), URL: url})
			if err != nil {
				return err
			}
			defer db.Close()
			ids[i], err = db.Bind(t.Context(), "PostgreSQL")
			return err
		})
	}
	require.NoError(t, nodes.Wait())
	for _, id := range ids {
		assert.Equal(t, ids[0], id)
	}
	_, err := open(t, url).Bind(t.Context(), "EventStoreDB")
	assert.ErrorContains(t, err, "set up for a ledger in PostgreSQL")
}

func TestUnfitDatabasesAreRefused(t *testing.T) {
	t.Parallel()
	newer := pgtest.URL(t)
	pool := open(t, newer).Pool()
	exec(t, pool, `INSERT INTO jobledger.migrations VALUES ('jobledger', 999, true)`)
	latin, err := url.Parse(newer)
	require.NoError(t, err)
	latin.Path += "_latin"
	exec(t, pool, "CREATE DATABASE "+latin.Path[1:]+" ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
	defer exec(t, pool, "DROP DATABASE "+latin.Path[1:]+" WITH (FORCE)")
	proxy, away := pgtest.Proxy(t, newer)
	proxy.Refuse()
	for database, want := range map[string]string{
		newer: "Run a newer release", latin.String(): "needs UTF8", away: "cannot connect",
		"": "no database is named", "postgres://user:secret@127.0.0.1:port/x": "cannot be read",
	} {
		_, err := postgres.Open(t.Context(), postgres.Options{Migrations: app.Migrations(), URL: database})
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestCallersPoolStaysOpen(t *testing.T) {
	t.Parallel()
	pool := pgtest.Pool(t, pgtest.URL(t))
	db, err := postgres.Open(t.Context(), postgres.Options{Migrations: app.Migrations(), Pool: pool})
	require.NoError(t, err)
	db.Close()
	assert.Zero(t, value[int](t, pool, `SELECT jobledger.head()`))
}

func TestTheHeadIsFoundInAFewPagesByAPlanThatWasMadeForAnEmptyLog(t *testing.T) {
	t.Parallel()
	url := undisturbed(t)
	open(t, url)
	conn, err := pgtest.Pool(t, url).Acquire(t.Context())
	require.NoError(t, err)
	defer conn.Release()
	for _, sql := range []string{
		`ALTER TABLE jobledger.commits SET (autovacuum_enabled = off)`, `ANALYZE jobledger.commits`, `SELECT jobledger.head(), jobledger.tip()`,
		`INSERT INTO jobledger.commits SELECT n, now(), gen_random_uuid(), 0, true, 's', '[]' FROM generate_series(1, 20000) n`,
	} {
		_, err = conn.Exec(t.Context(), sql)
		require.NoError(t, err)
	}
	var plans []struct {
		Plan struct {
			Hit int `json:"Shared Hit Blocks"`
		}
	}
	require.NoError(t, conn.QueryRow(t.Context(), `EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) SELECT jobledger.head(), jobledger.tip()`).Scan(&plans))
	assert.Positive(t, plans[0].Plan.Hit)
	assert.Less(t, plans[0].Plan.Hit, 60)
}
