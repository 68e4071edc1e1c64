package export

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/processors/export/tabular"
	"github.com/jobledger/jobledger/processors/matmas"
)

var materialTable = tabular.Table{Name: "Materials", Columns: []tabular.Column{
	{Name: "number", Width: 20}, {Name: "type"}, {Name: "base unit"}, {Name: "marked for deletion"}, {Name: "revision"},
	{Name: "description", Width: 40}, {Name: "all descriptions", Width: 60},
}}

func materialRow(m *matmas.Material) []tabular.Cell {
	descriptions := make([]string, len(m.Descriptions))
	for i, d := range m.Descriptions {
		descriptions[i] = d.Language + ": " + d.Text
	}
	text := tabular.Text
	return []tabular.Cell{
		text(m.Number), text(m.Type), text(m.BaseUnit), tabular.Bool(m.MarkedForDeletion), tabular.Int(m.Revision),
		text(m.Description("")), text(strings.Join(descriptions, "\n")),
	}
}

// materialList is all materials, by number.
func materialList(pool *pgxpool.Pool) list {
	count := func(ctx context.Context) (n int64, _ error) {
		// Without a first material there may be no table.
		first, err := matmas.List(ctx, pool, matmas.Page{Limit: 1})
		if len(first) > 0 {
			err = pool.QueryRow(ctx, `SELECT count(*) FROM jobledger.materials`).Scan(&n)
		}
		return n, err
	}
	return list{materialTable, count, func(ctx context.Context, add func(...tabular.Cell) error) error {
		for page := (matmas.Page{Limit: 2000}); ; {
			materials, err := matmas.List(ctx, pool, page)
			for i := 0; i < len(materials) && err == nil; i++ {
				err = add(materialRow(&materials[i])...)
			}
			if err != nil || len(materials) < page.Limit {
				return err
			}
			page.After = materials[len(materials)-1].Number
		}
	}}
}
