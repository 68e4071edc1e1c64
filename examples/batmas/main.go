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

// Process stores one batch, exactly once, unless its IDoc is only a test.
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
	_, err = tx.Exec(ctx, `INSERT INTO public.batches (material, plant, batch) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		material(m), m.Segment.Field("PLANT"), m.Segment.Field("BATCH"))
	return err
}

// material spells the number as SAP-I-01 does, so that the two share a queue.
func material(m idoc.Message) string {
	return idoc.MaterialNumber(m.Segment.Field("MATERIAL_LONG"), m.Segment.Field("MATERIAL"))
}
