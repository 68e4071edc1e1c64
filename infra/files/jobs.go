package files

import (
	"context"
	"errors"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/intake"
	"github.com/jobledger/jobledger/processors"
)

// Jobs is the Submitter of a node: it makes jobs of one type, whose source is the file's name.
type Jobs struct {
	Intake intake.Receiver
	Actor  string
	Type   string
	Queues []string
}

// Submit implements Submitter.
func (j Jobs) Submit(ctx context.Context, files []File) error {
	submissions := make([]intake.Submission, len(files))
	for i, f := range files {
		submissions[i] = intake.Submission{
			Type: j.Type, Payload: processors.Payload{ContentType: f.ContentType, Data: f.Data}, Queues: j.Queues, Key: f.Key, Source: f.Name,
		}
	}
	if err := domain.CheckName("actor's name", j.Actor); err != nil {
		return err
	}
	_, err := j.Intake.Submit(ctx, domain.Request{Actor: j.Actor}, submissions)
	// An unknown job type is no fault of a file's.
	if refusal, ok := errors.AsType[*commands.Error](err); ok && refusal.Code != commands.NotFound && refusal.Code != commands.Unavailable {
		return &Refusal{err}
	}
	return err
}
