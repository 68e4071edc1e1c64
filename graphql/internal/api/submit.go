package api

import (
	"cmp"
	"context"
	"encoding/base64"
	"strings"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/xmltree"
)

func (s *system) addSubmit(r *exec.Registry) {
	exec.Root(r, "Mutation.submitJobs", auth.Submit, timed(s.submitJobs))
	exec.Object[intake.Receipt](r, "Submission")
	exec.Object[intake.Submitted](r, "Submitted")
	exec.Get(r, "Submitted.inputIndex", func(job intake.Submitted) int { return job.Input })
}

type jobInput struct {
	Type           string
	Payload        payloadInput
	Queues         []string
	DependsOn      []string
	RunAt          time.Time
	Priority       string
	IdempotencyKey string
	FileName       string
}

type payloadInput struct {
	Text        *[]byte
	Base64      *string
	ContentType string
}

func (in payloadInput) payload() (processors.Payload, error) {
	if (in.Text == nil) == (in.Base64 == nil) {
		return processors.Payload{}, exec.Errorf(exec.BadInput, "a payload needs either text or base64")
	}
	if in.Text != nil {
		return processors.Payload{ContentType: in.textType(), Data: *in.Text}, nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(*in.Base64, "=\r\n"))
	if err != nil {
		return processors.Payload{}, exec.Errorf(exec.BadInput, "the payload has %v", err)
	}
	return processors.Payload{ContentType: in.ContentType, Data: data}, nil
}

// textType says that a text is UTF-8, as all of a request is, if its XML declaration or its content type claims otherwise.
func (in payloadInput) textType() string {
	if declared := cmp.Or(xmltree.DeclaredEncoding(*in.Text), charset.Of(in.ContentType)); declared == "" || strings.EqualFold(declared, "utf-8") {
		return in.ContentType
	}
	media, _, _ := strings.Cut(in.ContentType, ";")
	return cmp.Or(media, "application/xml") + "; charset=utf-8"
}

func (s *system) submitJobs(ctx context.Context, args struct{ Jobs []jobInput }) (_ intake.Receipt, err error) {
	submissions := make([]intake.Submission, len(args.Jobs))
	for i, in := range args.Jobs {
		if err := auth.PrincipalOf(ctx).RequireType(in.Type); err != nil {
			return intake.Receipt{}, err
		}
		submission := intake.Submission{Type: in.Type, Queues: in.Queues, RunAt: in.RunAt, Key: in.IdempotencyKey, Source: in.FileName}
		if submission.Payload, err = in.Payload.payload(); err == nil {
			submission.DependsOn, err = parseIDs(in.DependsOn)
		}
		if err == nil && in.Priority != "" {
			submission.Priority, err = domain.ParsePriority(in.Priority)
		}
		if err != nil {
			return intake.Receipt{}, exec.Errorf(exec.BadInput, "job %d of %d: %v", i+1, len(args.Jobs), err)
		}
		submissions[i] = submission
	}
	return s.Intake.Receive(ctx, requestOf(ctx, ""), "graphql", submissions)
}

const writeTime = 30 * time.Second

// timed bounds a single write, which would otherwise sit out an outage for as long as a bulk command may take.
func timed[A, R any](write func(context.Context, A) (R, error)) func(context.Context, A) (R, error) {
	return func(ctx context.Context, args A) (R, error) {
		ctx, cancel := context.WithTimeout(ctx, writeTime)
		defer cancel()
		result, err := write(ctx, args)
		if err != nil && ctx.Err() != nil {
			err = exec.Errorf(exec.Unavailable, "the database has not answered within %v, so this may or may not be on record. Try again; an idempotency key makes that safe for jobs", writeTime)
		}
		return result, err
	}
}
