package api

import (
	"context"
	"encoding/base64"
	"errors"

	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.refusedMessagePiece", auth.ReadContent, s.refusedPiece)
})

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
	return base64.StdEncoding.EncodeToString(piece), err
}
