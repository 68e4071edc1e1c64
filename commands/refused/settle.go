package refused

import (
	"context"
	"errors"

	"github.com/google/uuid"
)

// ErrClaimed says that another version of a message was submitted, or may have been.
var ErrClaimed = errors.New("another version of this message has been submitted, or is being submitted. " +
	"Only that very version can be submitted again, which makes no second job")

// Claim settles which version of a message is submitted, before that is tried.
// An idempotency key holds only within a queue, and two versions may name two queues.
func (s Store) Claim(ctx context.Context, id uuid.UUID, version *Message) error {
	var won bool
	err := s.Pool.QueryRow(ctx, `
		UPDATE jobledger.refused_messages SET claim = coalesce(claim, $2) WHERE id = $1 RETURNING claim = $2`, id, version.Digest()).Scan(&won)
	if err == nil && !won {
		return ErrClaimed
	}
	return orNotFound(err)
}

// Release undoes the claim of a version that certainly made no job.
func (s Store) Release(ctx context.Context, id uuid.UUID, version *Message) error {
	_, err := s.Pool.Exec(ctx, `UPDATE jobledger.refused_messages SET claim = NULL WHERE id = $1 AND claim = $2 AND NOT submitted`, id, version.Digest())
	return err
}

// MarkSubmitted takes a message off the list. It can be found by its id until its room is needed.
func (s Store) MarkSubmitted(ctx context.Context, id uuid.UUID) error {
	_, err := s.Pool.Exec(ctx, `UPDATE jobledger.refused_messages SET submitted = true WHERE id = $1`, id)
	return err
}

// Discard is DiscardAfter with nothing to record. It gives the ids of the messages that there were.
func (s Store) Discard(ctx context.Context, types []string, ids []uuid.UUID) (gone []uuid.UUID, _ error) {
	return s.DiscardAfter(ctx, types, ids, func([]Kept) error { return nil })
}
