// Package settings lets nodes compare their configurations without showing them.
//
// Any value may be a secret, so each is recorded only as a fingerprint: an HMAC under
// a random key that lies in the database, outside the ledger.
package settings

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

//go:embed migrations
var migrations embed.FS

// Migrations is the tables that the package needs.
func Migrations() migrate.Set { return migrate.Set{Name: "settings", Files: migrations} }

// Key is that of the fingerprints.
type Key []byte

// OpenKey returns the database's key, which the first caller makes.
func OpenKey(ctx context.Context, pool *pgxpool.Pool) (Key, error) {
	var key []byte
	err := pg.Durably(ctx, pool, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, `
			INSERT INTO jobledger.settings_key AS k (key) VALUES ($1) ON CONFLICT (one) DO UPDATE SET key = k.key RETURNING key`,
			[]byte(rand.Text())).Scan(&key)
	})
	if err != nil {
		return nil, fmt.Errorf("read the key of the settings' fingerprints: %w", err)
	}
	return key, nil
}

// Fingerprint returns a text that changes with a setting's value, and gives nothing away to those who lack the key.
func (k Key) Fingerprint(name, value string) string { return k.sum(name + "\x00" + value) }

func (k Key) sum(text string) string {
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:12])
}

// Record stores the fingerprints of settings, which go by names such as job_types.report.url.
// It returns their digest, which is the same for all nodes of the database that have the same settings.
func Record(ctx context.Context, pool *pgxpool.Pool, values map[string]string) (digest string, _ error) {
	key, err := OpenKey(ctx, pool)
	if err != nil {
		return "", err
	}
	var names, fingerprints []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		names = append(names, name)
		fingerprints = append(fingerprints, key.Fingerprint(name, values[name]))
	}
	digest = key.sum(strings.Join(fingerprints, ""))
	err = pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			WITH unused AS (
				DELETE FROM jobledger.settings s WHERE digest <> $1 AND recorded_at < now() - interval '30 days'
				AND NOT EXISTS (SELECT FROM jobledger.leases WHERE holder ->> 'settings' = s.digest)
			)
			INSERT INTO jobledger.settings VALUES ($1, coalesce(jsonb_object($2::text[], $3::text[]), '{}'))
			ON CONFLICT (digest) DO UPDATE SET recorded_at = now()`, digest, names, fingerprints)
		return err
	})
	if err != nil {
		return "", fmt.Errorf("record the node's settings: %w", err)
	}
	return digest, nil
}

// Differences names the settings in which two digests differ. Of a section that only one has, it names
// just the section. It names nothing if one of them was not recorded, as that of a Go program's node is not.
func Differences(ctx context.Context, pool *pgxpool.Pool, this, that string) ([]string, error) {
	rows, _ := pool.Query(ctx, `
		SELECT name FROM jobledger.settings a, jobledger.settings b, jsonb_object_keys(a.fingerprints || b.fingerprints) AS name
		WHERE a.digest = $1 AND b.digest = $2 AND a.fingerprints -> name IS DISTINCT FROM b.fingerprints -> name
		ORDER BY name COLLATE "C"`, this, that)
	all, err := pgx.CollectRows(rows, pgx.RowTo[string])
	var outermost []string
	for _, name := range all {
		if !slices.ContainsFunc(outermost, func(section string) bool { return strings.HasPrefix(name, section+".") }) {
			outermost = append(outermost, name)
		}
	}
	return outermost, err
}
