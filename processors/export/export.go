// Package export is the built-in job type that writes a list of jobs or materials as xlsx or CSV.
//
// An export shows no more than its requester may see. What that is lies in the job's payload, so
// only the server may write one: the type refuses every submission, edit and resubmission.
package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/export/tabular"
)

// Type returns the job type. Source is first called when an export runs.
func Type(source func() Source) processors.Type {
	return processors.Type{Name: TypeName, Processor: processor{source}, Timeout: 6 * time.Hour, NodeConcurrency: 2}
}

type processor struct{ source func() Source }

func (processor) Split(processors.Payload) ([]processors.Part, error) {
	return nil, errors.New("an export cannot be submitted, edited or resubmitted. Ask for a new one with 'jobledger export', exportJobs or exportMaterials")
}

func (p processor) Process(ctx context.Context, job *processors.Job) error {
	var request Request
	if err := json.Unmarshal(job.Payload.Data, &request); err != nil {
		return processors.Permanent(fmt.Errorf("the payload is no export's request: %w", err))
	}
	ctx = auth.WithPrincipal(ctx, request.Requester()) // a search matches only what they may read
	var l list
	switch request.Subject {
	case Jobs:
		l = jobList(p.source().Reads, job.ID, request)
	case Materials:
		l = materialList(p.source().Pool)
	default:
		return processors.Permanent(redact.Own(fmt.Errorf("this release cannot export %q. Upgrade this node", request.Subject)))
	}
	file, err := newTempFile()
	if err != nil {
		return err
	}
	if err := l.write(ctx, job, file, request.Format); err != nil {
		return errors.Join(err, file.Close())
	}
	job.StreamResult(request.Format.ContentType(), file)
	return nil
}

// list is a table whose rows are read a page at a time, so that no snapshot is held for long.
type list struct {
	table tabular.Table
	count func(context.Context) (int64, error)
	rows  func(ctx context.Context, add func(...tabular.Cell) error) error
}

func (l list) write(ctx context.Context, job *processors.Job, file *tempFile, format tabular.Format) error {
	total, err := l.count(ctx)
	if err != nil {
		return err
	}
	job.Progress(0, total)
	l.table.BOM = true
	w, err := tabular.NewWriter(file, format, l.table)
	if err != nil {
		return err
	}
	var done int64
	err = l.rows(ctx, func(row ...tabular.Cell) error {
		done++
		if done%100 == 0 {
			job.Progress(done, max(done, total))
		}
		return w.Write(row...)
	})
	if err != nil {
		return err
	}
	job.Progress(done, done)
	job.Logf("%d rows", done)
	return w.Close()
}
