package jobs

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// termsTable names the columns, which the upgrade from version 1 leaves in another order.
const termsTable = "job_terms (position, spelling, name, term)"

// termRow is a row of job_terms.
type termRow struct {
	position domain.Position
	name     string
	query.Term
}

// appendTerms adds a job's rows. The first values of the inline attributes have none.
func appendTerms(terms []termRow, position domain.Position, index domain.Index, inline inlineNames) []termRow {
	for name, first := range index.Attributes {
		more := index.MoreValues[name]
		if inline.has(name) && len(more) == 0 {
			continue
		}
		start := len(terms)
		add := func(value string) {
			row := termRow{position, WithoutNUL(name), query.TermOf(WithoutNUL(value))}
			if row.Text != "" && !slices.Contains(terms[start:], row) {
				terms = append(terms, row)
			}
		}
		add(first)
		for _, value := range more {
			add(value)
		}
		if inline.has(name) {
			terms = slices.Delete(terms, start, start+1)
		}
	}
	for _, name := range index.Truncated {
		terms = append(terms, termRow{position: position, name: name})
	}
	return terms
}

func (r *rows) term(t termRow) {
	r.begin(4).int8(int64(t.position)).int4(int(t.Spelling)).text(t.name).text(t.Text)
}

func createdTermRows(r *rows, o origin) error {
	var room [16]termRow
	for _, t := range appendTerms(room[:0], o.commit.Position, o.fact.Index(), inlineNamesOf(o.fact.Attributes)) {
		r.term(t)
	}
	return nil
}

func addTerms(ctx context.Context, tx pgx.Tx, r *rows, terms []termRow) error {
	return copyRows(ctx, tx, r, termsTable, slices.Values(terms), func(r *rows, t termRow) error {
		r.term(t)
		return nil
	})
}

func removeTerms(statements *pgx.Batch, terms []termRow) {
	if len(terms) == 0 {
		return
	}
	var names, texts []string
	var spellings []int32
	var positions []int64
	for _, t := range terms {
		names, texts = append(names, t.name), append(texts, t.Text)
		spellings, positions = append(spellings, t.Spelling), append(positions, int64(t.position))
	}
	statements.Queue(`
		DELETE FROM job_terms WHERE ctid = ANY (ARRAY(
			SELECT (
				SELECT ctid FROM job_terms
				WHERE name = k.name COLLATE "C" AND term = k.term COLLATE "C" AND spelling = k.spelling AND position = k.position
			) FROM unnest($1::text[], $2::text[], $3::integer[], $4::bigint[]) AS k (name, term, spelling, position)))`,
		names, texts, spellings, positions)
}

// completeTerms gives a bulk load the terms of those jobs whose attributes have been replaced.
func completeTerms(ctx context.Context, tx pgx.Tx) error {
	const replaced = "indexed_position IS NOT NULL"
	var found bool
	err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM job_origins WHERE `+replaced+`)`).Scan(&found)
	if err != nil || !found {
		return err
	}
	if _, err := tx.Exec(ctx, `DELETE FROM job_terms WHERE position IN (SELECT position FROM job_origins WHERE `+replaced+`)`); err != nil {
		return err
	}
	return writeStoredTerms(ctx, tx, replaced)
}

// writeStoredTerms adds the terms of the rows of job_origins that meet a condition. They must have no inline attributes.
func writeStoredTerms(ctx context.Context, tx pgx.Tx, condition string) error {
	_, err := tx.Exec(ctx, `DECLARE indexed NO SCROLL CURSOR FOR SELECT position, attributes, more_values, truncated FROM job_origins WHERE `+condition)
	if err != nil {
		return err
	}
	var r rows
	for {
		found, _ := tx.Query(ctx, `FETCH 2000 FROM indexed`, pgx.QueryExecModeExec)
		jobs, err := pgx.CollectRows(found, pgx.RowToStructByPos[storedIndex])
		if err != nil {
			return err
		}
		if len(jobs) == 0 {
			_, err := tx.Exec(ctx, `CLOSE indexed`)
			return err
		}
		var terms []termRow
		for _, j := range jobs {
			terms = appendTerms(terms, j.Position, j.Index, inlineNames{})
		}
		if err := addTerms(ctx, tx, &r, terms); err != nil {
			return err
		}
	}
}
