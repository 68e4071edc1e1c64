// Package matmas keeps the table jobledger.materials up to date from SAP's MATMAS IDocs.
//
// Each material in a payload becomes a job in the queue of its number, and takes
// effect exactly once. The job's result is the [Change] that it made, so a
// material's past is the fold of those results by [Material.Apply].
package matmas

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"github.com/jobledger/jobledger/processors"
)

// Type is the job type SAP-I-01.
func Type() processors.Type {
	return processors.Type{Name: "SAP-I-01", Processor: processor{}}
}

type processor struct{}

//go:embed migrations
var migrations embed.FS

func (processor) Migrations() (string, fs.FS) { return "matmas", migrations }

func (processor) SharesTransaction() bool { return true }

func (processor) Split(payload processors.Payload) ([]processors.Part, error) {
	messages, err := read(payload)
	if err != nil {
		return nil, err
	}
	parts := make([]processors.Part, len(messages))
	for i, m := range messages {
		number, err := numberOf(m)
		if err != nil {
			return nil, err
		}
		parts[i] = m.Part(number)
	}
	return parts, nil
}

func (processor) Process(ctx context.Context, job *processors.Job) error {
	messages, err := read(job.Payload)
	if err != nil {
		return processors.Permanent(err)
	}
	if len(messages) > 1 {
		return processors.Permanent(fmt.Errorf("the payload holds %d materials, and a job takes one", len(messages)))
	}
	change, err := changeOf(messages[0])
	if err != nil {
		return processors.Permanent(err)
	}
	tx, err := job.Tx(ctx)
	if err != nil {
		return err
	}
	if err := store(ctx, tx, &change); err != nil {
		return fmt.Errorf("store the material %s: %w", change.Material, err)
	}
	return job.SetJSONResult(change)
}
