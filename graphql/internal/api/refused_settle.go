package api

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/intake"
	"github.com/jobledger/jobledger/internal/refused"
	"github.com/jobledger/jobledger/processors"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Mutation.submitRefusedMessage", auth.Repair, func(ctx context.Context, args mending) (intake.Receipt, error) {
		ctx, cancel := promptly(ctx)
		defer cancel()
		receipt, err := s.submitRefused(ctx, args)
		switch {
		case errors.Is(err, refused.ErrNotFound):
			err = exec.Errorf(exec.NotFound, "%v", err)
		case errors.Is(err, refused.ErrClaimed):
			err = exec.Errorf(exec.Code(commands.KeyReused), "%v", err)
		}
		return receipt, unanswered(ctx, err)
	})
	exec.Root(r, "Mutation.discardRefusedMessages", auth.Repair, s.discardRefused)
})

type mending struct {
	ID             string
	Payload        *payloadInput
	Type           string
	Queues         *[]string
	DependsOn      *[]string
	IdempotencyKey string
	Reason         string
}

func (s *system) mend(ctx context.Context, kept refused.Kept, with mending) (m refused.Message, err error) {
	m = kept.Message
	// The sender's own key comes first, so that a resent message is a duplicate too.
	m.Type, m.Key = cmp.Or(with.Type, m.Type), cmp.Or(with.IdempotencyKey, m.Key, "refused:"+kept.ID.String())
	if err := auth.PrincipalOf(ctx).RequireType(m.Type); err != nil {
		return m, err
	}
	if with.Queues != nil {
		m.Queues = *with.Queues
	}
	if with.DependsOn != nil {
		if m.DependsOn, err = parseIDs(*with.DependsOn); err != nil {
			return m, err
		}
	}
	if with.Payload == nil {
		m.Payload, err = s.refusedStore().Payload(ctx, kept.ID)
		return m, err
	}
	payload, err := with.Payload.payload()
	m.Payload, m.ContentType = payload.Data, cmp.Or(payload.ContentType, m.ContentType)
	return m, err
}

func (s *system) submitRefused(ctx context.Context, args mending) (none intake.Receipt, _ error) {
	kept, err := s.findRefused(ctx, args.ID)
	if err != nil {
		return none, err
	}
	store := s.refusedStore()
	m, err := s.mend(ctx, kept, args)
	if err == nil {
		err = store.Claim(ctx, kept.ID, &m)
	}
	if err != nil {
		return none, err
	}
	receipt, err := s.Intake.Submit(ctx, requestOf(ctx, args.Reason), []intake.Submission{{
		Type: m.Type, Payload: processors.Payload{ContentType: m.ContentType, Data: m.Payload}, Queues: m.Queues,
		DependsOn: m.DependsOn, RunAt: m.RunAt, Key: m.Key, Source: "refused message " + kept.ID.String() + " from " + kept.Sender,
	}})
	if _, madeNothing := errors.AsType[*commands.Error](err); madeNothing {
		return none, cmp.Or(store.Release(ctx, kept.ID, &m), err)
	}
	if err != nil {
		return none, err
	}
	return receipt, store.MarkSubmitted(ctx, kept.ID)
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
	caller := auth.PrincipalOf(ctx)
	gone, err := s.refusedStore().Discard(ctx, caller.Types, ids)
	if len(gone) > 0 {
		s.Logger.Info("refused messages were discarded", "ids", gone, "actor", caller.Name, "reason", domain.CleanText(args.Reason))
	}
	return gone, err
}
