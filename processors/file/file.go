// Package file is the file processor: it writes each job's payload, or a mapping of it, to a folder.
//
// A file appears whole or not at all, and never replaces another. Every attempt of a job uses the
// same name, so a repeat that finds its own bytes there succeeds. While the folder takes no
// files, jobs wait in order and use no attempt. Package infra/files has the folders.
package file

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
)

// The errors of a Folder that are about one file. Any other means that the folder is away.
var (
	// ErrTaken fails the job for good.
	ErrTaken = errors.New("another file has this name")
	// ErrRejected uses one of the job's attempts.
	ErrRejected = errors.New("the file was rejected")
	// ErrRefused may be about the file's name or about the folder. It uses an attempt only while other files get through.
	ErrRefused = errors.New("the name was refused")
)

// Delivery is one attempt at writing a file.
type Delivery struct {
	Name string
	Data []byte
	// Job and Fence tell the attempt from every other.
	Job   uuid.UUID
	Fence uint64
	// Repeated says that an earlier attempt may have left a temporary file.
	Repeated bool
}

// Folder is a place for files. It is safe for concurrent use.
type Folder interface {
	// Put returns once the file lies in the folder under its name. Existed says that it was there already, with the same bytes.
	Put(ctx context.Context, d Delivery) (existed bool, _ error)
}

// Options says what to write, and where.
type Options struct {
	Folder Folder
	// Name is a template such as "{material}-{id}.csv". By default names sort in the ledger's order.
	Name string
	// Map makes the file's contents. Without it they are the payload's bytes.
	Map processors.Mapping
	// Secrets are masked in errors.
	Secrets []string
}

// result is what a job leaves behind.
type result struct {
	Name    string `json:"name"`
	Bytes   int    `json:"bytes"`
	SHA256  string `json:"sha256"`
	Existed bool   `json:"existed"`
}

type processor struct {
	Options
	name Namer
}

// New makes the processor.
func New(opts Options) (processors.Processor, error) {
	if opts.Folder == nil {
		return nil, errors.New("a file processor needs a Folder")
	}
	name, err := NewNamer(opts.Name)
	if err != nil {
		return nil, fmt.Errorf("name: %w", err)
	}
	return &processor{opts, name}, nil
}

func (p *processor) Process(ctx context.Context, job *processors.Job) error {
	if skip, err := idoc.SkipTest(job); skip {
		return err
	}
	job.Hide(p.Secrets...)
	contents, err := p.Map.Apply(ctx, job)
	if err != nil {
		return err
	}
	name, err := p.name(job, contents)
	if err != nil {
		return err
	}
	existed, err := p.Folder.Put(ctx, Delivery{Name: name, Data: contents.Data, Job: job.ID, Fence: job.Fence, Repeated: job.Repeated})
	if err != nil {
		// The name is made of the payload's values, so the summary leaves it out.
		return verdict(ctx, redact.WithSummary(fmt.Errorf("%s: %w", name, err), redact.Summary(err)))
	}
	sum := sha256.Sum256(contents.Data)
	return job.SetJSONResult(result{Name: name, Bytes: len(contents.Data), SHA256: fmt.Sprintf("%x", sum), Existed: existed})
}

func verdict(ctx context.Context, err error) error {
	switch {
	case errors.Is(err, ErrTaken):
		return processors.Permanent(err)
	case errors.Is(err, ErrRejected), errors.Is(ctx.Err(), context.Canceled):
		return err
	}
	return &attempt.Verdict{Err: err, Unavailable: true, Ambiguous: errors.Is(err, ErrRefused)}
}
