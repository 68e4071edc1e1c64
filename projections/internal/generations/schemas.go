package generations

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

const briefWaits = `SET LOCAL lock_timeout = '500ms'`

// beginChange starts a short transaction that neither waits long nor, if its
// process freezes, is long waited for.
const beginChange = `
	BEGIN ISOLATION LEVEL READ COMMITTED;
	` + briefWaits + `;
	SET LOCAL statement_timeout = 0;
	SET LOCAL idle_in_transaction_session_timeout = '10s';
	` + projecting

// outdated reports whether the database lacks a generation of this version or a later one.
func (s Spec) outdated(all catalog) bool {
	current, next := all.find(s.Name, live), all.find(s.Name, building)
	return current == nil || (current.version < s.Version && (next == nil || next.version < s.Version))
}

// requested reports whether a request for a rebuild is this version's to answer.
func (s Spec) requested(all catalog) bool {
	current, next := all.find(s.Name, live), all.find(s.Name, building)
	return current != nil && current.requested && current.version <= s.Version && (next == nil || next.version <= s.Version)
}

// prepare creates the generation that a projection lacks, that was asked for, or that is to replace a damaged one.
func (k *Keeper) prepare(ctx context.Context, spec Spec) error {
	return pgx.BeginTxFunc(ctx, k.pool, pgx.TxOptions{BeginQuery: beginChange}, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtext('jobledger generations'), hashtext($1))`, spec.Name); err != nil {
			return err
		}
		all, err := k.lockAndCheck(ctx, tx, spec)
		if err == nil {
			err = k.upgrade(ctx, tx, spec, all)
		}
		if err != nil || (!spec.outdated(all) && !spec.requested(all) && !spec.damaged(all)) {
			return err
		}
		if len(all) == 0 {
			first := key{spec.Name, 1}
			if err := create(ctx, tx, spec, first, live); err != nil {
				return err
			}
			return publish(ctx, tx, first.schema(), "")
		}
		if _, err := tx.Exec(ctx, `UPDATE jobledger.generations SET rebuild_requested = false WHERE projection = $1`, spec.Name); err != nil {
			return err
		}
		if next := all.find(spec.Name, building); next != nil {
			if next.version == spec.Version && next.stopped == "" && next.damage == "" {
				return nil
			}
			if err := setStage(ctx, tx, next.key, retired); err != nil {
				return err
			}
		}
		return create(ctx, tx, spec, key{spec.Name, all[0].number + 1}, building)
	})
}

// lockAndCheck locks a projection's generations, and returns them, the latest first, with none missing or unchecked.
func (k *Keeper) lockAndCheck(ctx context.Context, tx pgx.Tx, spec Spec) (catalog, error) {
	const latestFirst = `WHERE projection = $1 ORDER BY number DESC FOR UPDATE`
	// In a flood a follower holds its row for half a second at a time. This wait holds up no query.
	_, err := tx.Exec(ctx, `SET LOCAL lock_timeout = '3s'`)
	if err != nil {
		return nil, err
	}
	all, err := readWithHealth(ctx, tx, latestFirst, spec.Name)
	if err == nil {
		_, err = tx.Exec(ctx, briefWaits)
	}
	if err != nil {
		return nil, err
	}
	if err := relist(ctx, tx, spec, all); err != nil {
		return nil, err
	}
	if err := k.check(ctx, tx, spec, all); err != nil {
		return nil, err
	}
	return readWithHealth(ctx, tx, latestFirst, spec.Name)
}

// allTables is the projection's DDL with the indexes that a bulk load puts off.
func (s Spec) allTables() string {
	if s.BulkLoad == nil {
		return s.Tables
	}
	return s.Tables + strings.Join(s.BulkLoad.Indexes, ";")
}

// createTables also puts their new schema on the transaction's search path.
func createTables(ctx context.Context, tx pgx.Tx, id key, tables string) error {
	if _, err := tx.Exec(ctx, fmt.Sprintf("CREATE SCHEMA %[1]s; SET LOCAL search_path = %[1]s; %[2]s", id.schema(), tables)); err != nil {
		return fmt.Errorf("create its tables: %w", err)
	}
	return nil
}

func create(ctx context.Context, tx pgx.Tx, spec Spec, id key, s stage) error {
	tables := spec.allTables()
	bulk := spec.BulkLoad != nil && s == building
	if bulk {
		tables = spec.Tables
	}
	_, err := tx.Exec(ctx, `INSERT INTO jobledger.generations (projection, number, version, stage, sketch) VALUES ($1, $2, $3, $4, $5)`,
		id.projection, id.number, spec.Version, s, bulk)
	if err != nil {
		return err
	}
	if err := createTables(ctx, tx, id, tables); err != nil {
		return err
	}
	if err := forgetDamage(ctx, tx, id); err != nil { // of an earlier generation with this number
		return err
	}
	return guard(ctx, tx, id)
}

func setStage(ctx context.Context, tx pgx.Tx, id key, s stage) error {
	_, err := tx.Exec(ctx, `UPDATE jobledger.generations SET stage = $3 WHERE projection = $1 AND number = $2`, id.projection, id.number, s)
	return err
}

// drop removes a retired generation.
func (k *Keeper) drop(ctx context.Context, id key) error {
	return pgx.BeginTxFunc(ctx, k.pool, pgx.TxOptions{BeginQuery: beginChange}, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `DELETE FROM jobledger.generations WHERE projection = $1 AND number = $2`, id.projection, id.number)
		if err == nil {
			err = forgetDamage(ctx, tx, id)
		}
		if err == nil {
			_, err = tx.Exec(ctx, "DROP SCHEMA IF EXISTS "+id.schema()+" CASCADE")
		}
		return err
	})
}

// analyze gives the planner statistics on a generation before queries meet it.
func (k *Keeper) analyze(ctx context.Context, id key) error {
	all, err := relations(ctx, k.pool, id.schema())
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(indexesAtOnce)
	for _, r := range all {
		if !r.IsView {
			group.Go(func() error {
				_, err := k.pool.Exec(ctx, "ANALYZE "+pgx.Identifier{id.schema(), r.Name}.Sanitize())
				return err
			})
		}
	}
	return group.Wait()
}
