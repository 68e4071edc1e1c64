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
func catalog(version int, columns ...string) projections.Projection {
	var declared, taken, merged string
	for _, column := range columns {
		declared += fmt.Sprintf(", %s text", column)
		taken += fmt.Sprintf(", fields ->> '%s'", column)
		merged += fmt.Sprintf(", %[1]s = coalesce(excluded.%[1]s, catalog.%[1]s)", column)
	}
	applyMessage := `
		WITH message AS (DELETE FROM catalog_pending WHERE job = $1 RETURNING *)
		INSERT INTO catalog SELECT material, 1` + taken + ` FROM message
		ON CONFLICT (material) DO UPDATE SET messages = catalog.messages + 1` + merged
	return projections.Projection{
		Name: "catalog", Version: version,
		Tables: `
			CREATE TABLE catalog (material text PRIMARY KEY, messages integer NOT NULL` + declared + `);
			CREATE TABLE catalog_pending (job uuid PRIMARY KEY, material text NOT NULL, fields jsonb NOT NULL)`,
		Apply: func(ctx context.Context, batch *projections.Batch) error {
			var writes pgx.Batch
			for _, commit := range batch.Commits {
				for _, e := range commit.Events {
					var err error
					var fields map[string]string
					switch fact := e.Fact.(type) {
					case *domain.JobCreated:
						if fact.Type == "SAP-I-01" && fact.Attributes["test"] == "" {
							fields, err = fieldsOf(ctx, batch, commit, fact.Payload, columns)
							writes.Queue(`INSERT INTO catalog_pending VALUES ($1, $2, $3)`, e.Job, fact.Queues[0], fields)
						}
					case *domain.JobEdited:
						fields, err = fieldsOf(ctx, batch, commit, fact.Payload, columns)
						writes.Queue(`UPDATE catalog_pending SET fields = $2 WHERE job = $1`, e.Job, fields)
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
	"E1MARAM": {"MTART": {First: 141, Last: 144}, "MATKL": {First: 146, Last: 154}, "MEINS": {First: 173, Last: 175}},
}}

// fieldsOf gives the fields that a commit's payload has news of. A payload that is no MATMAS has none.
func fieldsOf(ctx context.Context, batch *projections.Batch, commit domain.Commit, content domain.Content, columns []string) (map[string]string, error) {
	data, err := batch.Payload(ctx, commit)
	if err != nil {
		return nil, err
	}
	fields := map[string]string{}
	messages, _ := reader.Read(processors.StoredPayload(content, data))
	for _, m := range messages {
		for _, column := range columns {
			if value := m.Segment.Field(strings.ToUpper(column)); value != "" && value != "/" { // SAP's sign for no news
				fields[column] = strings.ReplaceAll(value, "\x00", "")
			}
		}
	}
	return fields, nil
}
