package api

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

func (s *system) addMending(r *exec.Registry) {
	exec.Root(r, "Mutation.submitRefusedMessage", auth.Repair, timed(s.submitRefused))
	exec.Root(r, "Mutation.discardRefusedMessages", auth.Repair, timed(s.discardRefused))
}

type mendingArgs struct {
	ID             string
	Payload        *payloadInput
	Type           string
	Queues         *[]string
	DependsOn      *[]string
	RunAt          *time.Time
	Priority       string
	IdempotencyKey string
	AllowStale     bool
	Reason         string
}

func (s *system) mending(ctx context.Context, args mendingArgs) (with commands.Mending, err error) {
	with = commands.Mending{
		Request: requestOf(ctx, args.Reason), Type: args.Type, Queues: args.Queues, RunAt: args.RunAt,
		IdempotencyKey: args.IdempotencyKey, AllowStale: args.AllowStale,
	}
	if with.Message, err = uuid.Parse(args.ID); err != nil {
		return with, exec.Errorf(exec.NotFound, "%v", refused.ErrNotFound)
	}
	if args.Priority != "" {
		if with.Priority, err = domain.ParsePriority(args.Priority); err != nil {
			return with, err
		}
	}
	if args.DependsOn != nil {
		ids, err := s.jobIDs(ctx, *args.DependsOn)
		if err != nil {
			return with, err
		}
		with.DependsOn = &ids
	}
	if args.Payload != nil {
		payload, err := args.Payload.payload()
		if err != nil {
			return with, err
		}
		with.Payload = &payload
	}
	return with, nil
}

func (s *system) submitRefused(ctx context.Context, args mendingArgs) (intake.Receipt, error) {
	with, err := s.mending(ctx, args)
	if err != nil {
		return intake.Receipt{}, err
	}
	made, err := s.Commands.SubmitRefused(ctx, with)
	receipt := intake.Receipt{Position: made.Position}
	for _, job := range made.Jobs {
		receipt.Jobs = append(receipt.Jobs, intake.Submitted{ID: job.ID, Queue: job.Queue, Duplicate: job.Duplicate})
	}
	return receipt, err
}

func (s *system) discardRefused(ctx context.Context, args struct {
	IDs    []string
	Reason string
},
) ([]uuid.UUID, error) {
	ids, err := parseIDs(args.IDs)
	if err != nil {
		return nil, err
	}
	return s.Commands.DiscardRefused(ctx, ids, requestOf(ctx, args.Reason))
}
