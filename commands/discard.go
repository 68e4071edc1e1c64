package commands

import (
	"context"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
)

// DiscardRefused deletes refused messages, and returns the ids of those that there were. None goes before the ledger has that.
func (c *Commands) DiscardRefused(ctx context.Context, ids []uuid.UUID, r domain.Request) ([]uuid.UUID, error) {
	if err := CheckRequest(r); err != nil {
		return nil, err
	}
	return c.deps.RefusedList.DiscardAfter(ctx, auth.PrincipalOf(ctx).Types, ids, func(messages []refused.Kept) error {
		var entries []ledger.Entry
		for _, m := range messages {
			event := r.Event(uuid.Nil, &domain.RefusedMessageDiscarded{Message: m.ID, JobType: m.Type, Sender: m.Sender, RefusedAt: m.RefusedAt.UTC()})
			entries = append(entries, ledger.Entry{ID: uuid.New(), Stream: domain.ActionStream, Kind: ledger.Submission, Events: []domain.Event{event}})
		}
		_, err := c.deps.Log.Append(ctx, entries)
		return err
	})
}
