package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/intake"
	"github.com/jobledger/jobledger/processors"
)

// submit makes jobs of what an agent forwards. Their senders were told long ago
// that they are safe, so one that cannot become a job is kept as a refused message.
func (h *Hub) submit(ctx context.Context, f *wire.Forward) (done wire.Forwarded, _ error) {
	submissions, err := h.unseen(ctx, f.Submissions)
	if err != nil || len(submissions) == 0 {
		return done, err
	}
	request := domain.Request{Actor: domain.AgentActor(f.Agent)}
	if err := h.take(ctx, request, submissions); !final(err) {
		return done, err
	}
	for i := range submissions {
		one := submissions[i : i+1]
		err := h.take(ctx, request, one)
		if final(err) {
			// The agent's limit may be higher than ours, and the message must not be lost for that.
			keeper := *h.Basis
			keeper.MaxPayload = max(keeper.MaxPayload, int64(len(one[0].Payload.Data)))
			if err = commands.NewIntake(&keeper).Keep(ctx, request, "agent", one, err); final(err) {
				done.Refusals, err = append(done.Refusals, fmt.Sprintf("%s: %v", one[0].ID, err)), nil
			}
		}
		if err != nil {
			return done, err
		}
	}
	return done, nil
}

// take makes jobs of all the submissions or of none. A type that the caller may not use is a refusal like any other.
func (h *Hub) take(ctx context.Context, r domain.Request, submissions []intake.Submission) error {
	for i := range submissions {
		if err := auth.PrincipalOf(ctx).RequireType(submissions[i].Type); err != nil {
			return &commands.Error{Code: commands.Invalid, Err: err}
		}
	}
	_, err := commands.NewIntake(h.Basis).Submit(ctx, r, submissions)
	return err
}

// final reports whether an error is a refusal that would come again.
func final(err error) bool {
	refusal, ok := errors.AsType[*commands.Error](err)
	return ok && refusal.Code != commands.Unavailable
}

// unseen leaves out what is a job already. Keys do that too, but not after 30 days without a link.
func (h *Hub) unseen(ctx context.Context, forwarded []wire.Submission) (submissions []intake.Submission, _ error) {
	if err := tooMany("submissions", len(forwarded)); err != nil {
		return nil, err
	}
	ids := make([]uuid.UUID, len(forwarded))
	for i := range forwarded {
		ids[i] = forwarded[i].ID
	}
	jobs, err := h.Desk.Reads.JobsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	for i, s := range forwarded {
		if jobs[i] == nil {
			submissions = append(submissions, intake.Submission{
				ID: s.ID, Type: s.Type, Payload: processors.Payload{ContentType: s.ContentType, Data: s.Payload},
				Queues: s.Queues, DependsOn: s.DependsOn, RunAt: s.RunAt, Key: s.Key, Source: cmp.Or(s.Source, s.Sender),
			})
		}
	}
	return submissions, nil
}
