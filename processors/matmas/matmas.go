// Package matmas keeps the table jobledger.materials up to date from SAP's MATMAS IDocs.
//
// Each material in a payload becomes a job in the queue of its number, and takes
// effect exactly once. A message that was overtaken by one with a higher SERIAL
// sets only what no newer one has set or removed. The job's result is the
// [Change] that it made, so a material's past is the fold of those results by [Material.Apply].
// Its output is the whole material after the message; see [Material.Output].
package matmas

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"unicode/utf8"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
)

// Type is the job type SAP-I-01.
func Type() processors.Type {
	return processors.Type{Name: "SAP-I-01", Processor: processor{}, FormerQueue: formerQueue}
}

var errNoFormerQueue = errors.New("the payload had no other queue")

// formerQueue returns a message's material as format 1 read it, which differs only in text outside ASCII.
func formerQueue(payload processors.Payload) (string, error) {
	if !slices.ContainsFunc(payload.Data, func(b byte) bool { return b >= utf8.RuneSelf }) {
		return "", errNoFormerQueue
	}
	payload.Format1 = true
	m, err := onlyMessage(payload)
	if err != nil {
		return "", err
	}
	return numberOf(m)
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
		if err := reader.CheckFields(m); err != nil {
			return nil, err
		}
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

func (processor) ProcessBatch(ctx context.Context, jobs []*processors.Job) error {
	var applied []*processors.Job
	var changes []*Change
	for _, job := range jobs {
		m, err := onlyMessage(job.Payload)
		if err != nil {
			return processors.Permanent(err)
		}
		if m.IsTest() {
			idoc.RecordTest(job)
			continue
		}
		change, err := changeOf(m)
		if err != nil {
			return processors.Permanent(err)
		}
		applied = append(applied, job)
		changes = append(changes, &change)
	}
	if len(applied) == 0 {
		return nil
	}
	tx, err := applied[0].Tx(ctx)
	if err != nil {
		return err
	}
	if err := store(ctx, tx, changes); err != nil {
		return fmt.Errorf("store the material %s: %w", changes[0].Material, err)
	}
	materials := &outputs{tx: tx, changes: changes}
	for i, job := range applied {
		job.SetOutput(materials.after(changes[i]))
		if err := job.SetJSONResult(changes[i]); err != nil {
			return err
		}
	}
	return nil
}

func onlyMessage(payload processors.Payload) (idoc.Message, error) {
	messages, err := read(payload)
	if err != nil {
		return idoc.Message{}, err
	}
	if len(messages) > 1 {
		return idoc.Message{}, fmt.Errorf("the payload holds %d materials, and a job takes one", len(messages))
	}
	return messages[0], nil
}
