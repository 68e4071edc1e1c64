// Batmas is the jobledger command with one more job type, BATMAS, for SAP's batch
// IDocs. A batch goes into its material's queue, so it never overtakes the material.
//
//	go run ./examples/batmas serve --no-auth
//	go run ./examples/batmas submit SAP-I-01 examples/idoc/material.xml
//	go run ./examples/batmas submit BATMAS examples/batmas/batch.xml --wait
//	go run ./examples/batmas history PUMP-100
package main

import (
	"context"
	"embed"
	"io/fs"

	"github.com/jobledger/jobledger/cmd/cli"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
)

func main() {
	cli.Main(cli.Options{Types: []processors.Type{{Name: "BATMAS", Processor: batches{}}}})
}

type batches struct{}

var reader = idoc.Reader{Segment: "E1BATMAS"}

//go:embed migrations
var migrations embed.FS

// Migrations brings the table that Process writes to.
func (batches) Migrations() (string, fs.FS) { return "batmas", migrations }

// Split runs on submission. It makes a job of each batch, or refuses the whole payload.
func (batches) Split(payload processors.Payload) ([]processors.Part, error) {
	messages, err := reader.Read(payload)
	if err != nil {
		return nil, err
	}
	parts := make([]processors.Part, len(messages))
	for i, m := range messages {
		if material(m) == "" || m.Segment.Field("BATCH") == "" {
			return nil, m.Errorf("needs both MATERIAL and BATCH")
		}
		parts[i] = m.Part(material(m))
	}
	return parts, nil
}

// Process stores one batch, exactly once, unless its IDoc is only a test. The newest IDoc decides its expiry date.
func (batches) Process(ctx context.Context, job *processors.Job) error {
	if skip, err := idoc.SkipTest(job); skip {
		return err
	}
	messages, err := reader.Read(job.Payload)
	if err != nil {
		return processors.Permanent(err)
	}
	tx, err := job.Tx(ctx)
	if err != nil {
		return err
	}
	m := messages[0]
	plant, batch := m.Segment.Field("PLANT"), m.Segment.Field("BATCH")
	_, err = tx.Exec(ctx, `INSERT INTO public.batches (material, plant, batch) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, material(m), plant, batch)
	expiry := expiryDate(m)
	if err != nil || expiry == "" {
		return err
	}
	sender, serial := m.Control().Field("SNDPRN"), idoc.TimeStamp(m.Control().Field("SERIAL"))
	set, err := tx.Exec(ctx, setExpiryDate, material(m), plant, batch, expiry, sender, serial)
	if err == nil && set.RowsAffected() == 0 {
		job.Logf("This IDoc was overtaken by a newer one of the same sender, so it did not set the expiry date.")
	}
	return err
}

// setExpiryDate changes nothing if a newer IDoc of the sender has set the date. A queue keeps
// the order of arrival, which need not be SAP's. Each further field needs time stamps of its own.
const setExpiryDate = `
	UPDATE public.batches
	SET expiry_date = $4, serials = serials || jsonb_build_object($5::text, greatest(serials ->> $5, $6 COLLATE "C"))
	WHERE (material, plant, batch) = ($1, $2, $3) AND ($6 = '' OR coalesce(serials ->> $5, '') <= $6 COLLATE "C")`

// expiryDate is empty if the message has no news of it.
func expiryDate(m idoc.Message) string {
	for _, attributes := range m.Segments("E1BPBATCHATT") {
		if date := attributes.Field("EXPIRYDATE"); date != "/" { // SAP's sign for no news
			return date
		}
	}
	return ""
}

// material spells the number as SAP-I-01 does, so that the two share a queue.
func material(m idoc.Message) string {
	return idoc.MaterialNumber(m.Segment.Field("MATERIAL_LONG"), m.Segment.Field("MATERIAL"))
}
