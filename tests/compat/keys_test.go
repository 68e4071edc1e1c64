//go:build unix

package compat_test

import (
	"crypto/sha256"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/esdb"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// released returns the migrations of a set that match a pattern.
func released(t *testing.T, set migrate.Set, pattern string) migrate.Set {
	names, err := fs.Glob(set.Files, pattern)
	require.NoError(t, err)
	files := fstest.MapFS{}
	for _, name := range names {
		data, err := fs.ReadFile(set.Files, name)
		require.NoError(t, err)
		files[name] = &fstest.MapFile{Data: data}
	}
	return migrate.Set{Name: set.Name, Files: files}
}

func TestKeysOfFormat1AreFoundByTheirShorterHashesOnBothLedgers(t *testing.T) {
	ctx, pool := t.Context(), pgtest.Pool(t, pgtest.URL(t))
	opener, err := esdb.New(esdb.Options{URL: "esdb://127.0.0.1:1?tls=false"}) // it is never opened
	require.NoError(t, err)
	require.NoError(t, migrate.Apply(ctx, pool,
		released(t, postgres.Migrations(), "migrations/[1-5]_*.sql"), released(t, opener.Migrations(), "migrations/1_*.sql")))
	hash, job := sha256.Sum256([]byte("q\x00first")), uuid.New()
	_, err = pool.Exec(ctx, `
		WITH own AS (INSERT INTO jobledger.idempotency_keys (hash, digest, job, position, at) VALUES ($1, '', $2, 1, now()))
		INSERT INTO jobledger.esdb_keys (hash, digest, job, stream, number, at) VALUES ($1, '', $2, 'queue-q', 1, now())`, hash[:], job)
	require.NoError(t, err)

	require.NoError(t, migrate.Apply(ctx, pool, postgres.Migrations(), opener.Migrations()))

	for _, table := range []string{"jobledger.idempotency_keys", "jobledger.esdb_keys"} {
		held, err := ledger.KeyTable{Pool: pool, Name: table}.FindKeys(ctx, []ledger.Key{{Queue: "q", Name: "first"}, {Queue: "q", Name: "second"}})
		require.NoError(t, err)
		require.Equal(t, job, held[0].Job, table)
		require.Zero(t, held[1], table)
	}
}
