package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/projections"
)

// catalog keeps some fields of each material's segment E1MARAM, a column for each.
//
// A message counts once its job has succeeded. Until then its fields wait in a second
// table, since Apply may keep nothing in memory from one batch to the next.
//
// IDocs need not arrive in SAP's order. So a third table has the newest time stamp
// with which each sender has set each field, and an older message leaves that field alone.
func catalog(version int, columns ...string) projections.Projection {
	var declared, taken, merged string
	for _, column := range columns {
		declared += fmt.Sprintf(", %s text", column)
		taken += fmt.Sprintf(", (SELECT value FROM news WHERE key = '%s')", column)
		merged += fmt.Sprintf(", %[1]s = coalesce(excluded.%[1]s, catalog.%[1]s)", column)
	}
	applyMessage := `
		WITH message AS (
			DELETE FROM catalog_pending WHERE job = $1 RETURNING *
		), news AS (
			SELECT m.material, m.sender, m.serial, f.key, f.value FROM message m, jsonb_each_text(m.fields) f
			WHERE m.serial = '' OR NOT EXISTS (
				SELECT FROM catalog_serials s WHERE (s.material, s.sender, s.field) = (m.material, m.sender, f.key) AND s.serial > m.serial)
		), noted AS (
			INSERT INTO catalog_serials SELECT material, sender, key, serial FROM news WHERE serial <> ''
			ON CONFLICT (material, sender, field) DO UPDATE SET serial = excluded.serial
		)
		INSERT INTO catalog SELECT material, 1` + taken + ` FROM message WHERE NOT test
		ON CONFLICT (material) DO UPDATE SET messages = catalog.messages + 1` + merged
	return projections.Projection{
		Name: "catalog", Version: version,
		Tables: `
			CREATE TABLE catalog (material text PRIMARY KEY, messages integer NOT NULL` + declared + `);
			CREATE TABLE catalog_pending (job uuid PRIMARY KEY, material text NOT NULL, sender text, serial text COLLATE "C", test boolean, fields jsonb);
			CREATE TABLE catalog_serials (material text, sender text, field text, serial text COLLATE "C", PRIMARY KEY (material, sender, field))`,
		Apply: func(ctx context.Context, batch *projections.Batch) error {
			var writes pgx.Batch
			for _, commit := range batch.Commits {
				for _, e := range commit.Events {
					var err error
					var m message
					switch fact := e.Fact.(type) {
					case *domain.JobCreated:
						if fact.Type == "SAP-I-01" {
							m, err = messageOf(ctx, batch, commit, fact.Payload, columns)
							writes.Queue(`INSERT INTO catalog_pending VALUES ($1, $2, $3, $4, $5, $6)`, e.Job, fact.Queues[0], m.sender, m.serial, m.test, m.fields)
						}
					case *domain.JobEdited:
						m, err = messageOf(ctx, batch, commit, fact.Payload, columns)
						writes.Queue(`UPDATE catalog_pending SET (sender, serial, test, fields) = ($2, $3, $4, $5) WHERE job = $1`, e.Job, m.sender, m.serial, m.test, m.fields)
					case *domain.JobSucceeded:
						writes.Queue(applyMessage, e.Job)
					case *domain.JobArchived:
						writes.Queue(`DELETE FROM catalog_pending WHERE job = $1`, e.Job)
					}
					if err != nil {
						return err
					}
				}
			}
			return batch.Tx.SendBatch(ctx, &writes).Close()
		},
	}
}

// reader needs the columns of fields only for IDocs that come as flat files.
var reader = idoc.Reader{Segment: "E1MARAM", Layouts: map[string]idoc.Layout{
	"E1MARAM": {"MSGFN": {First: 64, Last: 66}, "MTART": {First: 141, Last: 144}, "MATKL": {First: 146, Last: 154}, "MEINS": {First: 173, Last: 175}},
}}

// message is what the catalog needs of a payload.
type message struct {
	sender, serial string
	test           bool              // by the payload, since old jobs lack the attribute
	fields         map[string]string // those that it has news of
}

// messageOf reads a commit's payload. One that is no MATMAS, or only a test, has no news.
func messageOf(ctx context.Context, batch *projections.Batch, commit domain.Commit, content domain.Content, columns []string) (message, error) {
	data, err := batch.Payload(ctx, commit)
	if err != nil {
		return message{}, err
	}
	found := message{fields: map[string]string{}}
	messages, _ := reader.Read(processors.StoredPayload(content, data))
	for _, m := range messages {
		found.sender, found.serial = storable(m.Control().Field("SNDPRN")), idoc.TimeStamp(m.Control().Field("SERIAL"))
		found.test = m.IsTest()
		if skipped := strings.TrimLeft(m.Segment.Field("MSGFN"), "0") == "23"; skipped || found.test {
			continue
		}
		for _, column := range columns {
			if value := m.Segment.Field(strings.ToUpper(column)); value != "" && value != "/" { // SAP's sign for no news
				found.fields[column] = storable(value)
			}
		}
	}
	return found, nil
}

// storable leaves out NUL, which PostgreSQL refuses.
func storable(text string) string { return strings.ReplaceAll(text, "\x00", "") }
