package matmas

import (
	"context"
	"fmt"
	"slices"

	json "github.com/go-json-experiment/json/v1"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/processors"
)

// upsertSQL is Material.Apply in one statement; a test holds the two equal. It refuses two changes of one
// material. Of a change that has been overtaken and is not yet reduced, it only locks the material.
const upsertSQL = `
	WITH changes AS (
		SELECT * FROM json_to_recordset($1) AS c (
			number text, type text, unit text, deleted boolean, given text[], texts text[], dropped text[], reduced boolean, places text[],
			sender text, serial text, sets_type boolean, sets_unit boolean, sets_deletion boolean, languages jsonb, removed jsonb)
	), applied AS (
		INSERT INTO jobledger.materials AS m (number, type, base_unit, marked_for_deletion, descriptions, languages, revision, serials)
		SELECT number, type, unit, coalesce(deleted, false), jsonb_object(given, texts), given, 1, jsonb_build_object(sender, serial) FROM changes
		ON CONFLICT (number) DO UPDATE SET
			type      = coalesce(nullif(excluded.type, ''), m.type),
			base_unit = coalesce(nullif(excluded.base_unit, ''), m.base_unit),
			revision  = m.revision + 1,
			(marked_for_deletion, descriptions, languages, serials) = (
				SELECT coalesce(c.deleted, m.marked_for_deletion),
				       (m.descriptions - c.dropped) || excluded.descriptions,
				       CASE WHEN NOT c.reduced AND m.languages @> c.given AND NOT m.languages && c.dropped THEN m.languages ELSE ARRAY(
				           SELECT language FROM unnest(m.languages || c.given) WITH ORDINALITY AS l (language, place)
				           WHERE language <> ALL (c.dropped) GROUP BY language ORDER BY array_position(c.places, language), min(place)) END,
				       CASE WHEN m.serials ->> c.sender >= c.serial COLLATE "C" THEN m.serials ELSE m.serials || excluded.serials END
				FROM changes c WHERE c.number = m.number)
		WHERE (SELECT c.reduced OR c.serial = '' OR (m.serials ->> c.sender > c.serial COLLATE "C") IS NOT TRUE FROM changes c WHERE c.number = m.number)
		RETURNING number, revision
	), recorded AS (
		INSERT INTO jobledger.material_messages AS m (number, revision, part, sender, serial, sets_type, sets_unit, sets_deletion, languages, removed)
		SELECT a.number, a.revision, a.revision / 16, c.sender, c.serial, c.sets_type, c.sets_unit, c.sets_deletion, c.languages, c.removed
		FROM applied a JOIN changes c ON c.number = a.number
		ON CONFLICT (number, part) DO UPDATE SET later = m.later || ',' || CASE
			WHEN (m.sender, m.sets_type, m.sets_unit, m.sets_deletion, m.languages, m.removed)
			   = (excluded.sender, excluded.sets_type, excluded.sets_unit, excluded.sets_deletion, excluded.languages, excluded.removed)
			THEN json_build_array(excluded.serial)
			ELSE json_build_array(
				excluded.serial, excluded.sender, excluded.sets_type, excluded.sets_unit, excluded.sets_deletion, excluded.languages, excluded.removed)
			END::text
	)
	SELECT number, revision FROM applied`

// changeRow is a change as upsertSQL takes it, with the message that it came from.
type changeRow struct {
	Number  string   `json:"number"`
	Type    string   `json:"type"`
	Unit    string   `json:"unit"`
	Deleted *bool    `json:"deleted"`
	Given   []string `json:"given"`
	Texts   []string `json:"texts"`
	Dropped []string `json:"dropped"`
	Reduced bool     `json:"reduced"`
	Places  []string `json:"places,omitempty"`
	message
}

func rowOf(c *Change, from message) changeRow {
	row := changeRow{
		Number: c.Material, Type: c.Type, Unit: c.BaseUnit, Deleted: c.MarkedForDeletion,
		Given: []string{}, Texts: []string{}, Dropped: []string{}, Places: c.Languages, message: from,
	}
	for _, d := range c.Descriptions {
		if d.Text == "" {
			row.Dropped = append(row.Dropped, d.Language)
		} else {
			row.Given = append(row.Given, d.Language)
			row.Texts = append(row.Texts, d.Text)
		}
	}
	return row
}

// store applies changes in SERIAL order. It completes each with its revision, and reduces one that was overtaken.
func store(ctx context.Context, tx processors.Tx, changes []*Change) error {
	rows := make([]changeRow, len(changes))
	for i, c := range changes {
		rows[i] = rowOf(c, messageOf(c))
	}
	if err := upsert(ctx, tx, rows, changes); err != nil {
		return err
	}
	for _, c := range changes {
		if c.Revision == 0 {
			if err := storeOvertaken(ctx, tx, c); err != nil {
				return err
			}
		}
		if c.Revision%recentMessages == 0 {
			if err := prune(ctx, tx, c.Material, c.Revision); err != nil {
				return err
			}
		}
	}
	return nil
}

func storeOvertaken(ctx context.Context, tx processors.Tx, c *Change) error {
	earlier, err := messagesOf(ctx, tx, c.Material)
	if err != nil {
		return err
	}
	whole := messageOf(c)
	*c = overtake(*c, earlier)
	row := rowOf(c, whole)
	row.Reduced = true
	return upsert(ctx, tx, []changeRow{row}, []*Change{c})
}

// upsert gives each change that it has applied its revision.
func upsert(ctx context.Context, tx processors.Tx, rows []changeRow, changes []*Change) error {
	document, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	var number string
	var revision int64
	applied, _ := tx.Query(ctx, upsertSQL, document)
	_, err = pgx.ForEachRow(applied, []any{&number, &revision}, func() error {
		i := slices.IndexFunc(changes, func(c *Change) bool { return c.Material == number })
		if i < 0 {
			return fmt.Errorf("the database gave its number as %q", number)
		}
		changes[i].Revision = revision
		return nil
	})
	return err
}
