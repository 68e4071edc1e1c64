// Package migrate applies numbered SQL files, each exactly once, however many
// nodes start together.
//
// It takes only transaction-level locks, so it works through a pooler, and waits
// only briefly for a table's lock, so it never makes live traffic queue behind it.
// Migrations should only add, so that the previous release still runs. One that
// cannot begins with the line "-- breaks older releases", and those refuse to start.
package migrate

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/pg"
)

// Set is the migrations of one owner: files named 1_something.sql, 2_… at any depth.
type Set struct {
	Name  string
	Files fs.FS
	// RefuseBreaking, if set, is asked before each migration for as long as one that breaks older releases is
	// still to come. Its error ends the migrating, so the first refusal leaves the database as it was.
	RefuseBreaking func(context.Context, pgx.Tx) error
}

const (
	breakingMark = "-- breaks older releases"
	// lockRetryTime is how long a migration keeps trying for a table that is in use.
	lockRetryTime = 5 * time.Minute

	lockSQL = `
		SELECT pg_advisory_xact_lock(hashtext('jobledger'), hashtext('migrations'));
		SET LOCAL lock_timeout = '500ms';
		SET LOCAL statement_timeout = 0;
		DO $$ BEGIN
			IF to_regnamespace('jobledger') IS NULL THEN
				CREATE SCHEMA jobledger;
			END IF;
		END $$;
		CREATE TABLE IF NOT EXISTS jobledger.migrations (
			owner      text        NOT NULL,
			version    integer     NOT NULL,
			breaking   boolean     NOT NULL,
			applied_at timestamptz NOT NULL DEFAULT now(),
			PRIMARY KEY (owner, version)
		)`
	stateSQL = `
		SELECT coalesce(max(version), 0), coalesce(max(version) FILTER (WHERE breaking), 0)
		FROM jobledger.migrations WHERE owner = $1`
)

type file struct {
	version   int
	name, sql string
}

func (f file) breaking() bool { return strings.HasPrefix(f.sql, breakingMark) }

// Apply brings the database up to date with each set, in order.
func Apply(ctx context.Context, pool *pgxpool.Pool, sets ...Set) error {
	for _, set := range sets {
		if err := set.apply(ctx, pool); err != nil {
			return fmt.Errorf("migrate %s: %w", set.Name, err)
		}
	}
	return nil
}

func (s Set) apply(ctx context.Context, pool *pgxpool.Pool) error {
	files, err := s.read()
	if err != nil {
		return err
	}
	// A database that is up to date needs no lock, and no right to create anything.
	applied, err := s.applied(ctx, pool, len(files))
	if err != nil && !pg.HasCode(err, pg.UndefinedTable) {
		return err
	}
	for _, f := range files[min(applied, len(files)):] {
		_, err := backoff.Retry(ctx, func() (struct{}, error) {
			err := pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
				return s.step(ctx, tx, f, files)
			})
			if err != nil && !pg.HasCode(err, pg.LockNotAvailable, pg.Deadlock) {
				err = backoff.Permanent(err)
			}
			return struct{}{}, err
		}, backoff.WithMaxElapsedTime(lockRetryTime), backoff.WithBackOff(backoff.NewConstantBackOff(time.Second)))
		if err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
	}
	return nil
}

func (s Set) step(ctx context.Context, tx pgx.Tx, f file, all []file) error {
	if _, err := tx.Exec(ctx, lockSQL); err != nil {
		return err
	}
	if applied, err := s.applied(ctx, tx, len(all)); err != nil || applied >= f.version {
		return err
	}
	if s.RefuseBreaking != nil && slices.ContainsFunc(all[f.version-1:], file.breaking) {
		if err := s.RefuseBreaking(ctx, tx); err != nil {
			return err
		}
	}
	if _, err := tx.Exec(ctx, f.sql); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `INSERT INTO jobledger.migrations (owner, version, breaking) VALUES ($1, $2, $3)`,
		s.Name, f.version, f.breaking())
	return err
}

func (s Set) applied(ctx context.Context, db pg.Querier, known int) (int, error) {
	var applied, needed int
	if err := db.QueryRow(ctx, stateSQL, s.Name).Scan(&applied, &needed); err != nil {
		return 0, err
	}
	if needed > known {
		return 0, fmt.Errorf("the database's schema needs a release that knows migration %d, and this one knows %d. Run a newer release", needed, known)
	}
	return applied, nil
}

func (s Set) read() ([]file, error) {
	var files []file
	err := fs.WalkDir(s.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) != ".sql" {
			return err
		}
		number, _, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".sql"), "_")
		version, err := strconv.Atoi(number)
		if err != nil {
			return fmt.Errorf("the file %s does not begin with its number, as in 1_tables.sql", name)
		}
		data, err := fs.ReadFile(s.Files, name)
		if err != nil {
			return err
		}
		sql, err := charset.Decode(data, "")
		if err != nil {
			return fmt.Errorf("the file %s, %w", name, err)
		}
		files = append(files, file{version, name, sql})
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(files, func(a, b file) int { return a.version - b.version })
	for i, f := range files {
		if f.version != i+1 {
			return nil, fmt.Errorf("the file %s stands where number %d belongs; numbers run from 1 without gaps or repeats", f.name, i+1)
		}
	}
	return files, nil
}
