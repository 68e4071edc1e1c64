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

func (p processor) Process(ctx context.Context, job *processors.Job) error {
	return p.ProcessBatch(ctx, []*processors.Job{job})
}

func (processor) ProcessBatch(ctx context.Context, jobs []*processors.Job) (err error) {
	changes := make([]Change, len(jobs))
	for i, job := range jobs {
		if changes[i], err = onlyChange(job.Payload); err != nil {
			return processors.Permanent(err)
		}
	}
	tx, err := jobs[0].Tx(ctx)
	if err != nil {
		return err
	}
	if err := store(ctx, tx, changes); err != nil {
		return fmt.Errorf("store the material %s: %w", changes[0].Material, err)
	}
	for i, job := range jobs {
		if err := job.SetJSONResult(changes[i]); err != nil {
			return err
		}
	}
	return nil
}

func onlyChange(payload processors.Payload) (Change, error) {
	messages, err := read(payload)
	if err != nil {
		return Change{}, err
	}
	if len(messages) > 1 {
		return Change{}, fmt.Errorf("the payload holds %d materials, and a job takes one", len(messages))
	}
	return changeOf(messages[0])
}
