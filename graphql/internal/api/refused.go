package api

import (
	"context"
	"encoding/base64"
	"errors"
	"math"
	"strconv"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addRefused(r *exec.Registry) {
	exec.Root(r, "Query.refusedMessages", auth.Read, s.refusedMessages)
	exec.Root(r, "Query.refusedMessage", auth.Read, func(ctx context.Context, args struct{ ID string }) (*refused.Kept, error) {
		kept, err := s.findRefused(ctx, args.ID)
		if errors.Is(err, refused.ErrNotFound) {
			return nil, nil
		}
		return &kept, err
	})
	exec.Object[refusedPage](r, "RefusedMessageConnection")
	exec.Object[refused.Kept](r, "RefusedMessage")
	exec.Field(r, "RefusedMessage.reason", func(ctx context.Context, k refused.Kept, _ exec.None) (string, error) {
		return reading.NamedError(ctx, domain.ReadRefusedReason, k.ID.String(), k.Reason, k.Summary), nil
	}).Costs(1)
	exec.Batch(r, "RefusedMessage.dependsOn", visibleDependencies(s, func(k refused.Kept) []uuid.UUID { return k.DependsOn }))
	exec.Get(r, "RefusedMessage.idempotencyKey", func(k refused.Kept) string { return k.Key })
	exec.Batch(r, "RefusedMessage.payload", s.refusedPayloads(asText)).Requires(auth.ReadContent)
	exec.Batch(r, "RefusedMessage.payloadBase64", s.refusedPayloads(func(data []byte) *string {
		return new(base64.StdEncoding.EncodeToString(data))
	})).Requires(auth.ReadContent)
	exec.Root(r, "Query.refusedMessagePiece", auth.ReadContent, s.refusedPiece)
	exec.Field(r, "RefusedMessageConnection.senders", func(ctx context.Context, _ refusedPage, _ exec.None) ([]refused.Sender, error) {
		return s.refusedStore().Senders(ctx, auth.PrincipalOf(ctx).Types)
	})
	exec.Object[refused.Sender](r, "RefusedSender")
}

type refusedPage struct {
	Nodes                    []refused.Kept
	PageInfo                 pageInfo
	TotalCount, DroppedCount int64
}

func (s *system) refusedStore() refused.Store { return refused.Store{Pool: s.Pool} }

func (s *system) refusedMessages(ctx context.Context, args pageArgs) (_ refusedPage, err error) {
	types := auth.PrincipalOf(ctx).Types
	page, err := paged(ctx, args, oldestFirst, func(ctx context.Context, paging query.Paging) (none query.Page[refused.Kept], err error) {
		list, from := s.refusedStore().List, int64(0)
		if paging.Reverse {
			list, from = s.refusedStore().ListBefore, math.MaxInt64
		}
		if paging.After != "" {
			if from, err = strconv.ParseInt(paging.After, 10, 64); err != nil {
				return none, exec.Errorf(exec.BadInput, "%.40q is not a cursor of this list", paging.After)
			}
		}
		kept, err := list(ctx, types, from, paging.First+1)
		return query.NewPage(kept, paging.First, func(k refused.Kept) string { return strconv.FormatInt(k.Number, 10) }), err
	}, nil)
	if err != nil {
		return refusedPage{}, err
	}
	totals, err := s.refusedStore().Totals(ctx, types)
	return refusedPage{page.Nodes, page.PageInfo, totals.Waiting, totals.Dropped}, err
}

func (s *system) findRefused(ctx context.Context, text string) (refused.Kept, error) {
	id, err := uuid.Parse(text)
	if err != nil {
		return refused.Kept{}, refused.ErrNotFound
	}
	kept, err := s.refusedStore().Find(ctx, id)
	if err == nil && !auth.PrincipalOf(ctx).Sees(kept.Type) {
		return refused.Kept{}, refused.ErrNotFound
	}
	return kept, err
}

func (s *system) refusedPayloads(encode func([]byte) *string) func(context.Context, []refused.Kept, exec.None) ([]*string, error) {
	return func(ctx context.Context, messages []refused.Kept, _ exec.None) ([]*string, error) {
		var size int64
		for i := range messages {
			size += messages[i].Size
		}
		if size > maxContentBytes && len(messages) > 1 {
			return nil, exec.Errorf(exec.LimitExceeded, "the payloads asked for have %d bytes; the limit is %d. Ask for them one by one", size, maxContentBytes)
		}
		if limit := max(maxContentBytes, s.Dependencies.MaxPayload); size > limit {
			return nil, exec.Errorf(exec.LimitExceeded,
				"the message has %d bytes; the limit is %d. Read it with refusedMessagePiece, or 'jobledger refused show ID --payload'", size, limit)
		}
		texts := make([]*string, len(messages))
		for i := range messages {
			switch data, err := s.refusedStore().Payload(ctx, messages[i].ID); {
			case err == nil:
				texts[i] = encode(data)
				reading.Of(ctx).Named(domain.ReadRefused, messages[i].ID.String())
			case !errors.Is(err, refused.ErrNotFound) && !errors.Is(err, refused.ErrUnread):
				return nil, err
			}
		}
		return texts, nil
	}
}

type pieceArgs struct {
	ID    string
	Start int64
}

func (s *system) refusedPiece(ctx context.Context, args pieceArgs) (string, error) {
	if args.Start < 0 {
		return "", exec.Errorf(exec.BadInput, "start is %d; a message's first byte is at 0", args.Start)
	}
	var piece []byte
	kept, err := s.findRefused(ctx, args.ID)
	if err == nil {
		piece, err = s.refusedStore().Piece(ctx, kept.ID, args.Start)
	}
	if errors.Is(err, refused.ErrNotFound) || errors.Is(err, refused.ErrUnread) {
		return "", exec.Errorf(exec.NotFound, "%v", err)
	}
	if err != nil {
		return "", err
	}
	reading.Of(ctx).Named(domain.ReadRefused, kept.ID.String())
	return base64.StdEncoding.EncodeToString(piece), nil
}
