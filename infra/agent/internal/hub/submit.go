package hub

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/tracing"
	"github.com/jobledger/jobledger/processors"
)

// forwarding is one call in which an agent forwards submissions.
type forwarding struct {
	*Hub
	caller   wire.Caller
	request  domain.Request
	refusals []string
}

// submit makes jobs of what an agent forwards. Their senders were told long ago that they
// are safe, so one that cannot become a job is kept as a refused message that no limit drops.
func (h *Hub) submit(ctx context.Context, call *wire.Forward) (wire.Forwarded, error) {
	f := forwarding{Hub: h, caller: call.Caller, request: domain.Request{Actor: domain.AgentActor(call.Agent)}}
	rest, err := h.unseen(ctx, call.Submissions)
	for err == nil && len(rest) > 0 {
		n := slices.IndexFunc(rest, func(s wire.Submission) bool { return s.Uploaded != 0 })
		switch n {
		case -1:
			n = len(rest)
			err = f.takeSmall(ctx, rest)
		case 0:
			n = 1
			err = f.takeUploaded(ctx, &rest[0])
		default:
			err = f.takeSmall(ctx, rest[:n])
		}
		rest = rest[n:]
	}
	if err == nil {
		err = f.forgetUploads(ctx, call.Submissions)
	}
	return wire.Forwarded{Refusals: f.refusals}, err
}

// takeSmall submits all at once. If that is refused, it goes one by one to find the culprits.
func (f *forwarding) takeSmall(ctx context.Context, forwarded []wire.Submission) error {
	submissions := make([]intake.Submission, len(forwarded))
	for i := range forwarded {
		submissions[i] = submissionOf(&forwarded[i])
	}
	err := f.take(ctx, submissions)
	switch {
	case !commands.IsFinal(err):
		return err
	case len(submissions) == 1:
		return f.reject(ctx, submissions[0], refused.Upload{}, err)
	}
	for i := range forwarded {
		if err := f.takeSmall(ctx, forwarded[i:i+1]); err != nil {
			return err
		}
	}
	return nil
}

// takeUploaded submits a message whose payload came in parts. One that is over max_payload is never read.
func (f *forwarding) takeUploaded(ctx context.Context, forwarded *wire.Submission) error {
	submission := submissionOf(forwarded)
	upload, err := f.uploadOf(ctx, f.caller, forwarded)
	if err != nil {
		return err
	}
	if err := f.Dependencies.CheckSize(upload.Size); err != nil {
		return f.reject(ctx, submission, upload, err)
	}
	select {
	case f.largeTurn <- struct{}{}:
		defer func() { <-f.largeTurn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	whole := submission
	if whole.Payload.Data, err = f.store().ReadUpload(ctx, upload); err != nil {
		return err
	}
	if err = f.take(ctx, []intake.Submission{whole}); commands.IsFinal(err) {
		return f.reject(ctx, submission, upload, err)
	}
	return err
}

// take makes jobs of all the submissions or of none. A type that the caller may not use is a refusal like any other.
func (f *forwarding) take(ctx context.Context, submissions []intake.Submission) error {
	for i := range submissions {
		if err := auth.PrincipalOf(ctx).RequireType(submissions[i].Type); err != nil {
			return &commands.Error{Code: commands.Invalid, Err: err}
		}
	}
	_, err := commands.NewIntake(f.Dependencies).Submit(ctx, f.request, submissions)
	return err
}

func (f *forwarding) reject(ctx context.Context, s intake.Submission, upload refused.Upload, reason error) error {
	rejection := intake.Rejection{Submission: s, Reason: reason}
	m := rejection.Message(f.request, "agent")
	m.Upload = upload
	if err := f.store().Keep(ctx, m); err != nil {
		return fmt.Errorf("keep a refused message: %w", err)
	}
	f.refusals = append(f.refusals, redact.Join(s.ID.String(), m.Summary))
	return nil
}

func (f *forwarding) forgetUploads(ctx context.Context, forwarded []wire.Submission) error {
	for i := range forwarded {
		if forwarded[i].Uploaded == 0 {
			continue
		}
		if err := f.store().ForgetUpload(ctx, uploadID(f.caller, forwarded[i].ID)); err != nil {
			return err
		}
	}
	return nil
}

// unseen leaves out what is a job already. Keys do that too, but not after 30 days without a link.
func (h *Hub) unseen(ctx context.Context, forwarded []wire.Submission) (unseen []wire.Submission, _ error) {
	if err := tooMany("submissions", len(forwarded)); err != nil {
		return nil, err
	}
	ids := make([]uuid.UUID, len(forwarded))
	for i := range forwarded {
		ids[i] = forwarded[i].ID
	}
	jobs, err := h.Registry.Reads.JobsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	for i := range forwarded {
		if jobs[i] == nil {
			unseen = append(unseen, forwarded[i])
		}
	}
	return unseen, nil
}

func submissionOf(s *wire.Submission) intake.Submission {
	return intake.Submission{
		ID: s.ID, Type: s.Type, Payload: processors.Payload{ContentType: s.ContentType, Data: s.Payload},
		Queues: s.Queues, DefaultQueue: s.DefaultQueue, DependsOn: s.DependsOn, RunAt: s.RunAt, Key: s.Key, Source: cmp.Or(s.Source, s.Sender),
		Priority: s.Priority,
		Trace:    tracing.Parse(s.Trace.Parent, s.Trace.State),
	}
}
