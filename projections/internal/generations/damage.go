package generations

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/internal/pg"
)

// projecting tells a generation's triggers that a transaction's writes are the projection's own.
const projecting = `SET LOCAL jobledger.projecting = 'on'`

// Check looks at the tables on the transaction's search path, and returns how they contradict each other, or "".
type Check func(ctx context.Context, tx pgx.Tx) (string, error)

// readWithHealth is read, and also finds out which generations are damaged or unchecked.
func readWithHealth(ctx context.Context, db pg.Querier, rest string, args ...any) (catalog, error) {
	all, err := read(ctx, db, rest, args...)
	if err != nil {
		return nil, err
	}
	var id key
	var damage string
	var checked bool
	rows, _ := db.Query(ctx, `
		SELECT projection, number, damage, checked FROM jobledger.generations g, jobledger.generation_health(g) WHERE stage <> 'retired'`)
	_, err = pgx.ForEachRow(rows, []any{&id.projection, &id.number, &damage, &checked}, func() error {
		if i := slices.IndexFunc(all, func(g generation) bool { return g.key == id }); i >= 0 {
			all[i].damage = damage
			all[i].unchecked = damage == "" && !checked
		}
		return nil
	})
	return all, err
}

// sound reports whether a generation's tables hold what its checkpoint says.
func (g *generation) sound() bool { return g.damage == "" && !g.unchecked }

// needsCheck reports whether one of the projection's generations has yet to be checked.
func (s Spec) needsCheck(all catalog) bool {
	return slices.ContainsFunc(all, func(g generation) bool { return g.projection == s.Name && g.unchecked })
}

// damaged reports whether damage calls for a new generation of this version.
func (s Spec) damaged(all catalog) bool {
	current, next := all.find(s.Name, live), all.find(s.Name, building)
	if next != nil {
		return next.damage != "" && next.version <= s.Version
	}
	return current != nil && current.damage != "" && current.version <= s.Version
}

// guard makes every change to a generation show, unless its projection makes it. It also gives the tables that have no
// primary key a replica identity, since PostgreSQL refuses to update or delete from a published table without one.
func guard(ctx context.Context, tx pgx.Tx, id key) error {
	rows, _ := tx.Query(ctx, `
		SELECT format($sql$
			CREATE OR REPLACE TRIGGER jobledger_guard BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON %1$I.%2$I FOR EACH STATEMENT
			WHEN (current_setting('jobledger.projecting', true) IS DISTINCT FROM 'on') EXECUTE FUNCTION jobledger.note_damage();
			ALTER TABLE %1$I.%2$I ENABLE ALWAYS TRIGGER jobledger_guard$sql$, $1::text, relname)
		    || CASE WHEN relreplident = 'd' AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary AND indimmediate)
		       THEN ', REPLICA IDENTITY FULL' ELSE '' END
		FROM pg_class c WHERE relnamespace = to_regnamespace($1::text) AND relkind IN ('r', 'p') ORDER BY oid`, id.schema())
	statements, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return err
	}
	for _, statement := range statements {
		if _, err := tx.Exec(ctx, statement); err != nil {
			return fmt.Errorf("guard its tables: %w", err)
		}
	}
	return listRelations(ctx, tx, id)
}

// listRelations records the tables and views that a generation has at present.
func listRelations(ctx context.Context, tx pgx.Tx, id key) error {
	found, err := relations(ctx, tx, id.schema())
	if err != nil {
		return err
	}
	names := make([]string, len(found))
	for i, r := range found {
		names[i] = r.Name
	}
	_, err = tx.Exec(ctx, `
		UPDATE jobledger.generations SET relations = $3, relation_ids = jobledger.relation_ids($4, $3) WHERE projection = $1 AND number = $2`,
		id.projection, id.number, names, id.schema())
	return err
}

func markDamaged(ctx context.Context, tx pgx.Tx, id key, cause string) error {
	_, err := tx.Exec(ctx, `INSERT INTO jobledger.damaged_generations VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, id.projection, id.number, cause)
	return err
}

func forgetDamage(ctx context.Context, tx pgx.Tx, id key) error {
	_, err := tx.Exec(ctx, `DELETE FROM jobledger.damaged_generations WHERE projection = $1 AND number = $2`, id.projection, id.number)
	return err
}

// check examines the generations that no trigger has watched: those of a release without triggers, and those that were restored.
func (k *Keeper) check(ctx context.Context, tx pgx.Tx, spec Spec, all catalog) error {
	for _, g := range all {
		if !g.unchecked {
			continue
		}
		damage, err := k.examine(ctx, tx, spec, g)
		if err != nil {
			return fmt.Errorf("check the tables in %s: %w", g.schema(), err)
		}
		if damage != "" {
			if err := markDamaged(ctx, tx, g.key, damage); err != nil {
				return err
			}
		}
		if err := guard(ctx, tx, g.key); err != nil {
			return err
		}
	}
	return nil
}

func (k *Keeper) examine(ctx context.Context, tx pgx.Tx, spec Spec, g generation) (damage string, _ error) {
	if g.stage == building {
		return "its rebuild was interrupted by an upgrade or a restore", nil
	}
	found, err := relations(ctx, tx, g.schema())
	if err != nil {
		return "", err
	}
	if len(found) == 0 {
		return "the schema " + g.schema() + " is missing or has no tables", nil
	}
	emptied, err := k.wasEmptied(ctx, tx, spec, g)
	switch {
	case err != nil:
		return "", err
	case emptied:
		return "all tables in " + g.schema() + " are empty", nil
	case spec.Check == nil || g.version > spec.Version:
		return "", nil
	}
	err = pgx.BeginFunc(ctx, tx, func(savepoint pgx.Tx) error {
		_, err := savepoint.Exec(ctx, "SET LOCAL search_path = "+g.schema())
		if err == nil {
			damage, err = spec.Check(ctx, savepoint)
		}
		return err
	})
	if pg.HasCode(err, pg.UndefinedTable) {
		return "a table in " + g.schema() + " is missing", nil
	}
	return damage, err
}

// relist handles a live generation whose row somebody has deleted. It lists the generation again as damaged,
// so that a rebuild replaces it. It does nothing for a projection that has never had a generation.
func relist(ctx context.Context, tx pgx.Tx, spec Spec, all catalog) error {
	if all.find(spec.Name, live) != nil {
		return nil
	}
	rows, _ := tx.Query(ctx, `
		SELECT number FROM (SELECT substring(nspname::text FROM '^jobledger_' || $1::text || '_(\d{1,9})$')::integer AS number FROM pg_namespace) s
		WHERE number IS NOT NULL AND NOT EXISTS (SELECT FROM jobledger.generations WHERE projection = $1::text AND number = s.number)
		ORDER BY number`, spec.Name)
	unlisted, err := pgx.CollectRows(rows, pgx.RowTo[int])
	if err != nil || len(unlisted)+len(all) == 0 {
		return err
	}
	if len(unlisted) == 0 {
		unlisted = []int{all[0].number + 1}
	}
	for i, number := range unlisted {
		s := retired
		if i == 0 {
			s = live
		}
		_, err := tx.Exec(ctx, `INSERT INTO jobledger.generations (projection, number, version, stage) VALUES ($1, $2, $3, $4)`,
			spec.Name, number, spec.Version, s)
		if err != nil {
			return err
		}
	}
	return markDamaged(ctx, tx, key{spec.Name, unlisted[0]}, "their row in jobledger.generations was deleted")
}

// reportDamage shows a live generation as stopped, with the cause.
func (k *Keeper) reportDamage(ctx context.Context, g *generation) error {
	why := "its tables cannot be trusted until they are rebuilt: " + g.damage
	if g.stopped == why {
		return nil
	}
	k.logger.Error("a projection's tables are damaged, and will be rebuilt", "projection", g.projection, "cause", g.damage)
	return k.record(ctx, g.key, g.position, why)
}
