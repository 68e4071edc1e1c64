package retention

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// maxUnusable keeps a LedgerRestored within a commit. Further files take a further start and run.
const maxUnusable = 3000

// ErrColdUnchecked says that cold storage could not be compared with the ledger. All other high-water marks were.
var ErrColdUnchecked = errors.New("cannot compare the ledger with cold storage")

// FindRestore returns the loss that has yet to be recorded, or nil. It may return one beside
// ErrColdUnchecked: a cold store that cannot be read does not hide what the other high-water marks say.
func (t *Tasks) FindRestore(ctx context.Context) (*history.Restore, error) {
	if begun, err := t.history.LatestRestore(ctx); err != nil || (begun != nil && begun.Event == 0) {
		return begun, err
	}
	found, err := t.compareHighWaterMarks(ctx)
	if err != nil {
		return nil, err
	}
	if err = t.askColdStorage(ctx, found); err != nil {
		err = fmt.Errorf("%w: %w", ErrColdUnchecked, err)
	}
	if found.Evidence == "" {
		return nil, err
	}
	return found, err
}

// compareHighWaterMarks compares the log with all that remember how far it had come. If it lacks nothing, there is no Evidence.
func (t *Tasks) compareHighWaterMarks(ctx context.Context) (*history.Restore, error) {
	var reached domain.Position
	var furthest string
	marks := append([]housekeeping.Cursor{{Name: "a job's transaction", Position: t.opts.SideTables.LatestMarker}}, t.opts.HighWaterMarks...)
	err := t.eachCursor(ctx, marks, func(name string, at domain.Position) {
		if at > reached {
			reached, furthest = at, name
		}
	})
	if err != nil {
		return nil, err
	}
	head, err := t.live.Head(ctx) // asked last, so that no high-water mark is ahead by chance
	if err != nil {
		return nil, err
	}
	// Only the log's own note knows where it forked, if it has grown since.
	noted, err := t.history.NotedLoss(ctx)
	if err != nil {
		return nil, err
	}
	if noted != nil {
		if head < noted.LostThrough {
			noted.LostThrough = max(noted.LostThrough, reached)
		}
		return noted, nil
	}
	found := &history.Restore{LostAfter: head, LostThrough: max(head, reached)}
	if reached > head {
		found.Evidence = fmt.Sprintf("it ends at position %d, and %s had reached %d", head, furthest, reached)
	}
	return found, nil
}

// askColdStorage adds what the files show that the ledger does not know.
func (t *Tasks) askColdStorage(ctx context.Context, found *history.Restore) error {
	inventory, err := t.takeInventory(ctx)
	if err != nil {
		return err
	}
	for _, name := range slices.Backward(inventory.strays) { // the latest first
		found.LostThrough = max(found.LostThrough, history.HeadOf(name))
		if found.Evidence != "" {
			continue
		}
		if _, found.Evidence, err = inventory.examine(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

// RecordRestore records the lost window, if there is one, and brings back what cold
// storage has of it. No other work may go on meanwhile. It can be repeated after a crash.
func (t *Tasks) RecordRestore(ctx context.Context, r domain.Request) error {
	found, err := t.FindRestore(ctx)
	if err == nil && found != nil {
		err = t.recordRestore(ctx, r, found)
	}
	if err != nil {
		return fmt.Errorf("record the restore: %w", err)
	}
	return nil
}

func (t *Tasks) recordRestore(ctx context.Context, r domain.Request, found *history.Restore) error {
	skipper, skips := t.live.(ledger.Skipper)
	if !skips {
		return fmt.Errorf("this kind of ledger cannot leave the lost positions unused. Restore a backup that reaches position %d", found.LostThrough)
	}
	if err := t.history.NoteRestore(ctx, found); err != nil {
		return err
	}
	if err := skipper.SkipPast(ctx, found.LostThrough); err != nil {
		return err
	}
	restored := &domain.LedgerRestored{LostAfter: found.LostAfter, LostThrough: found.LostThrough, Evidence: domain.CleanText(found.Evidence)}
	if err := t.bringBack(ctx, r, restored); err != nil {
		return err
	}
	checkpoints, err := t.opts.Reads.Checkpoints(ctx)
	if err != nil {
		return err
	}
	for _, c := range checkpoints {
		if c.Position > found.LostAfter && c.Position <= found.LostThrough { // it has seen what the log has lost
			if err := t.opts.Rebuild(ctx, c.Projection); err != nil {
				return err
			}
		}
	}
	if restored.LostSince, err = t.timeOf(ctx, found.LostAfter); err != nil {
		return err
	}
	found.Event, err = t.record(ctx, domain.RestoreStream, found.LostThrough, r, restored)
	if errors.Is(err, errOvertaken) { // an earlier try died just after it
		found.Event, err = t.live.Head(ctx)
	}
	if err != nil {
		return err
	}
	return t.history.NoteRestore(ctx, found)
}

// bringBack records the files that were written in the lost window.
func (t *Tasks) bringBack(ctx context.Context, r domain.Request, restored *domain.LedgerRestored) error {
	inventory, err := t.takeInventory(ctx)
	if err != nil {
		return err
	}
	for _, name := range inventory.strays {
		file, err := t.history.Inspect(ctx, name)
		var clashing int
		if err == nil {
			file.Recovered, clashing, err = t.history.Compare(ctx, file, restored.LostAfter)
		}
		switch {
		case errors.Is(err, history.ErrDamaged) || clashing > 0:
			if len(restored.Unusable) < maxUnusable {
				restored.Unusable = append(restored.Unusable, name)
			}
		case err != nil:
			return err
		default:
			if err := inventory.add(ctx, r, file); err != nil {
				return err
			}
		}
	}
	// Counted from the ledger, so as to include what an earlier try brought back.
	_, err = ledger.EachFact(ctx, t.live, domain.ColdStream, restored.LostThrough, func(_ domain.Position, stored *domain.JobsColdStored) error {
		restored.Recovered += stored.Recovered
		return nil
	})
	return err
}

// timeOf returns the time of the last commit at or shortly before a position, or zero.
func (t *Tasks) timeOf(ctx context.Context, position domain.Position) (at time.Time, err error) {
	err = t.history.Walk(ctx, position-min(position, 1000), position, func(entries []history.Entry) error {
		for i := range entries {
			if entries[i].At.After(at) {
				at = entries[i].At
			}
		}
		return nil
	})
	return at, err
}
