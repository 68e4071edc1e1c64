package ledger

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// KeyKeeper is a Log whose idempotency keys can be read without claiming them. Every adapter is one.
type KeyKeeper interface {
	Keys() KeyTable
}

// HeldKey is the claim on an idempotency key. It is zero for a key that is free.
type HeldKey struct {
	Job    uuid.UUID
	Digest string
	Since  time.Time
}

// KeyTable is the table in PostgreSQL that holds a log's keys, with the columns hash, digest, job and at.
type KeyTable struct {
	Pool *pgxpool.Pool
	Name string
}

// FindKeys returns who holds each key, in the order asked. It ignores the keys' digests.
func (t KeyTable) FindKeys(ctx context.Context, keys []Key) ([]HeldKey, error) {
	hashes := make([][]byte, len(keys))
	for i, key := range keys {
		hash := key.Hash()
		hashes[i] = hash[:]
	}
	rows, _ := t.Pool.Query(ctx, `
		SELECT n, job, digest, at FROM unnest($1::bytea[]) WITH ORDINALITY AS wanted (key, n),
		LATERAL (SELECT * FROM `+t.Name+` WHERE hash = wanted.key LIMIT 1) held
		WHERE at > now() - $2::float8 * interval '1 second'`, hashes, KeyLifetime.Seconds())
	found := make([]HeldKey, len(keys))
	var n int
	var held HeldKey
	_, err := pgx.ForEachRow(rows, []any{&n, &held.Job, &held.Digest, &held.Since}, func() error {
		found[n-1] = held
		return nil
	})
	return found, err
}

// HasKeysBefore reports whether a key that was claimed before a time is still held.
func (t KeyTable) HasKeysBefore(ctx context.Context, before time.Time) (has bool, _ error) {
	err := t.Pool.QueryRow(ctx, `SELECT coalesce(min(at) < $1, false) FROM `+t.Name+` WHERE at > now() - $2::float8 * interval '1 second'`,
		before, KeyLifetime.Seconds()).Scan(&has)
	return has, err
}
