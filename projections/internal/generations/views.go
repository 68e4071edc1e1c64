package generations

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/internal/pg"
)

// relation is a table or a view.
type relation struct {
	Name    string
	IsView  bool
	Columns []string
}

// relations lists a schema's tables and views in the order of their creation.
func relations(ctx context.Context, db pg.Querier, schema string) ([]relation, error) {
	rows, _ := db.Query(ctx, `
		SELECT c.relname::text, c.relkind = 'v',
		       ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum)
		FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
		WHERE n.nspname = $1 AND c.relkind IN ('r', 'p', 'v', 'm') AND NOT c.relispartition ORDER BY c.oid`, schema)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[relation])
}

func named(all []relation, name string) *relation {
	if i := slices.IndexFunc(all, func(r relation) bool { return r.Name == name }); i >= 0 {
		return &all[i]
	}
	return nil
}

// ownedNames lists the tables and views of a generation's schema, with those that somebody has dropped or renamed.
func ownedNames(ctx context.Context, tx pgx.Tx, schema string) ([]string, error) {
	rows, _ := tx.Query(ctx, `
		SELECT name FROM jobledger.generations g, unnest(coalesce(g.relations, ARRAY(
			SELECT relname::text FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
			WHERE nspname::text = $1::text AND relkind IN ('r', 'p', 'v', 'm') AND NOT relispartition
		))) AS name WHERE format('jobledger_%s_%s', projection, number) = $1::text`, schema)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// publish points the views in the schema jobledger away from one schema, if any, and at another.
func publish(ctx context.Context, tx pgx.Tx, schema, former string) error {
	wanted, err := relations(ctx, tx, schema)
	if err != nil {
		return err
	}
	owned, err := ownedNames(ctx, tx, former)
	if err != nil {
		return err
	}
	shown, err := relations(ctx, tx, "jobledger")
	if err != nil {
		return err
	}
	for _, r := range wanted {
		view := named(shown, r.Name)
		if view != nil && !slices.Contains(owned, r.Name) {
			return fmt.Errorf("the name jobledger.%s is taken. Give the projection's table another", r.Name)
		}
		if err := repoint(ctx, tx, schema, r, view); err != nil {
			return fmt.Errorf("replace the view jobledger.%s: %w", r.Name, err)
		}
	}
	for _, name := range owned {
		if named(wanted, name) == nil {
			if err := dropView(ctx, tx, name); err != nil {
				return fmt.Errorf("remove the view jobledger.%s: %w", name, err)
			}
		}
	}
	return nil
}

// repoint keeps the view, and so all that depends on it, if its columns are still
// there with their types. New columns go last. Otherwise it keeps only the grants.
func repoint(ctx context.Context, tx pgx.Tx, schema string, r relation, view *relation) error {
	var columns []string
	if view != nil {
		columns = slices.DeleteFunc(slices.Clone(view.Columns), func(c string) bool { return !slices.Contains(r.Columns, c) })
	}
	for _, c := range r.Columns {
		if !slices.Contains(columns, c) {
			columns = append(columns, c)
		}
	}
	for i, c := range columns {
		columns[i] = pgx.Identifier{c}.Sanitize()
	}
	name := pgx.Identifier{"jobledger", r.Name}.Sanitize()
	define := fmt.Sprintf("CREATE OR REPLACE VIEW %s AS SELECT %s FROM %s", name, strings.Join(columns, ", "), pgx.Identifier{schema, r.Name}.Sanitize())
	err := pgx.BeginFunc(ctx, tx, func(savepoint pgx.Tx) error {
		_, err := savepoint.Exec(ctx, define)
		return err
	})
	if !pg.HasCode(err, pg.InvalidDefinition) {
		return err
	}
	rows, _ := tx.Query(ctx, `
		SELECT format('GRANT %s%s ON %s TO %s%s', privilege_type, ' (' || quote_ident(attname) || ')', $1::text,
		              CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
		              CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
		FROM (
			SELECT NULL AS attname, relacl AS acl FROM pg_class WHERE oid = $1::text::regclass
			UNION ALL
			SELECT attname::text, attacl FROM pg_attribute WHERE attrelid = $1::text::regclass AND attname::text = ANY ($2)
		) granted, aclexplode(acl)`, name, r.Columns)
	grants, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err == nil {
		err = dropView(ctx, tx, r.Name)
	}
	if err == nil {
		_, err = tx.Exec(ctx, define+";"+strings.Join(grants, ";"))
	}
	return err
}

func dropView(ctx context.Context, tx pgx.Tx, name string) error {
	_, err := tx.Exec(ctx, "DROP VIEW IF EXISTS "+pgx.Identifier{"jobledger", name}.Sanitize())
	const dependedOn = "2BP01"
	if pg.HasCode(err, dependedOn) {
		return fmt.Errorf("the new version lacks a column of it or changes a column's type. Drop the views that depend on it: %w", err)
	}
	return err
}
