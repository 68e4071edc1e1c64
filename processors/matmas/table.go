package matmas

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/processors/idoc"
)

// Querier is a pool, a connection or a transaction.
type Querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
}

// Find returns the material with a number, with or without SAP's leading zeros, or nil if there is none.
func Find(ctx context.Context, db Querier, number string) (*Material, error) {
	number = idoc.MaterialNumber(number)
	if !storable(number) {
		return nil, nil
	}
	found, err := query(ctx, db, `WHERE number = $1`, number)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// Page selects materials for [List].
type Page struct {
	After  string // the Number of the last material of the page before
	Prefix string // what the numbers begin with
	Limit  int    // 100 by default, and at most 10,000

	Reverse bool // from the highest number to the lowest
}

// List returns materials in the byte order of their numbers. A page shorter than its limit is the last.
func List(ctx context.Context, db Querier, page Page) ([]Material, error) {
	const defaultLimit, maxLimit = 100, 10_000
	if page.Limit < 0 || page.Limit > maxLimit {
		return nil, fmt.Errorf("a page of %d materials was asked for; it may have 1 to %d", page.Limit, maxLimit)
	}
	if page.Limit == 0 {
		page.Limit = defaultLimit
	}
	if !storable(page.After) || !storable(page.Prefix) {
		return nil, nil
	}
	if page.Reverse {
		return query(ctx, db, `WHERE number < $1 AND number >= $2 AND number < $2 || chr(1114111) ORDER BY number DESC LIMIT $3`,
			cmp.Or(page.After, "\U0010FFFF"), page.Prefix, page.Limit)
	}
	return query(ctx, db, `WHERE number > $1 AND number >= $2 AND number < $2 || chr(1114111) ORDER BY number LIMIT $3`,
		page.After, page.Prefix, page.Limit)
}

func storable(number string) bool { return number == "" || domain.CheckName("", number) == nil }

func query(ctx context.Context, db Querier, clauses string, args ...any) ([]Material, error) {
	var found []Material
	rows, err := db.Query(ctx, `
		SELECT number, type, base_unit, marked_for_deletion, revision, languages, descriptions
		FROM jobledger.materials `+clauses, args...)
	if err == nil {
		found, err = pgx.CollectRows(rows, scan)
	}
	if pg.HasCode(err, pg.UndefinedTable) {
		return nil, nil // no node has had this processor yet
	}
	if err != nil {
		return nil, fmt.Errorf("read materials: %w", err)
	}
	return found, nil
}

func scan(row pgx.CollectableRow) (m Material, err error) {
	var languages []string
	var texts map[string]string
	err = row.Scan(&m.Number, &m.Type, &m.BaseUnit, &m.MarkedForDeletion, &m.Revision, &languages, &texts)
	for _, language := range languages {
		m.Descriptions = append(m.Descriptions, Description{language, texts[language]})
	}
	return m, err
}
