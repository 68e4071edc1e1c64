package history

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/internal/ledger"
)

// NotedLoss returns the loss that the log has noted and recover has yet to take up, or nil.
func (h *History) NotedLoss(ctx context.Context) (*Restore, error) {
	tracker, tracks := h.Log.(ledger.Tracker)
	if !tracks {
		return nil, nil
	}
	loss, err := tracker.Loss(ctx)
	if err != nil || loss == nil {
		return nil, err
	}
	found := &Restore{
		LostAfter: loss.After, LostThrough: loss.Through,
		Evidence: fmt.Sprintf("it lacks the commits after position %d, and a node had seen them reach %d", loss.After, loss.Through),
	}
	// Restores are told apart by where they end, so this one ends no earlier than the last one's record.
	latest, err := h.LatestRestore(ctx)
	if err != nil {
		return nil, err
	}
	if latest != nil {
		found.LostThrough = max(found.LostThrough, latest.Event)
	}
	return found, nil
}

// Unrecorded returns the loss that the database itself knows of, and that has no LedgerRestored yet, or nil.
func (h *History) Unrecorded(ctx context.Context) (*Restore, error) {
	noted, err := h.NotedLoss(ctx) // first, since recover turns it into the other
	if err != nil || noted != nil {
		return noted, err
	}
	begun, err := h.LatestRestore(ctx)
	if err != nil || begun == nil || begun.Event != 0 {
		return nil, err
	}
	return begun, nil
}
