package matmas

import (
	"context"
	"fmt"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/processors"
)

// upsertSQL is Material.Apply in one statement; a test holds the two equal. It refuses two changes of one material.
const upsertSQL = `
	WITH changes AS (
		SELECT * FROM json_to_recordset($1) AS c (
			number text, type text, unit text, deleted boolean, languages text[], texts text[], removed text[], sender text, serial text)
	)
	INSERT INTO jobledger.materials AS m (number, type, base_unit, marked_for_deletion, descriptions, languages, revision, serials)
	SELECT number, type, unit, coalesce(deleted, false), jsonb_object(languages, texts), languages, 1, jsonb_build_object(sender, serial) FROM changes
	ON CONFLICT (number) DO UPDATE SET
		type      = coalesce(nullif(excluded.type, ''), m.type),
		base_unit = coalesce(nullif(excluded.base_unit, ''), m.base_unit),
		revision  = m.revision + 1,
		(marked_for_deletion, descriptions, languages, serials) = (
			SELECT coalesce(c.deleted, m.marked_for_deletion),
			       (m.descriptions - c.removed) || excluded.descriptions,
			       CASE WHEN m.languages @> c.languages AND NOT m.languages && c.removed THEN m.languages ELSE ARRAY(
			           SELECT language FROM unnest(m.languages || c.languages) WITH ORDINALITY AS l (language, place)
			           WHERE language <> ALL (c.removed) GROUP BY language ORDER BY min(place)) END,
			       CASE WHEN m.serials ->> c.sender >= c.serial COLLATE "C" THEN m.serials ELSE m.serials || excluded.serials END
			FROM changes c WHERE c.number = m.number)
	RETURNING number, revision, serials ->> (SELECT sender FROM changes c WHERE c.number = m.number)`

// changeRow is a change as upsertSQL takes it.
type changeRow struct {
	Number    string   `json:"number"`
	Type      string   `json:"type"`
	Unit      string   `json:"unit"`
	Deleted   *bool    `json:"deleted"`
	Languages []string `json:"languages"`
	Texts     []string `json:"texts"`
	Removed   []string `json:"removed"`
	Sender    string   `json:"sender"`
	Serial    string   `json:"serial"` // empty unless it is a time
}

func rowOf(c *Change) changeRow {
	row := changeRow{c.Material, c.Type, c.BaseUnit, c.MarkedForDeletion, []string{}, []string{}, []string{}, c.Sender, c.Serial}
	for _, d := range c.Descriptions {
		if d.Text == "" {
			row.Removed = append(row.Removed, d.Language)
		} else {
			row.Languages, row.Texts = append(row.Languages, d.Language), append(row.Texts, d.Text)
		}
	}
	if len(c.Serial) < len("YYYYMMDDhhmmss") || strings.Trim(c.Serial, "0123456789") != "" || strings.Trim(c.Serial, "0") == "" {
		row.Serial = ""
	}
	return row
}

// store applies changes, and completes each with its revision and any warning.
func store(ctx context.Context, tx processors.Tx, changes []Change) error {
	wanted := make([]changeRow, len(changes))
	for i := range changes {
		wanted[i] = rowOf(&changes[i])
	}
	document, err := json.Marshal(wanted)
	if err != nil {
		return err
	}
	var number, highest string
	var revision int64
	rows, _ := tx.Query(ctx, upsertSQL, document)
	_, err = pgx.ForEachRow(rows, []any{&number, &revision, &highest}, func() error {
		i := slices.IndexFunc(wanted, func(row changeRow) bool { return row.Number == number })
		if i < 0 {
			return fmt.Errorf("the database gave its number as %q", number)
		}
		if changes[i].Revision = revision; wanted[i].Serial != "" && wanted[i].Serial < highest {
			changes[i].Warning = fmt.Sprintf("this IDoc (SERIAL %s) is older than one of the same sender that was applied before it (SERIAL %s); "+
				"it may have overwritten newer data", wanted[i].Serial, highest)
		}
		return nil
	})
	return err
}
