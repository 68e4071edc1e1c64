package retention

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/projections/query"
)

// Delete drops the jobs that are past their retention, and in cold storage or not meant for it.
func (t *Tasks) Delete(ctx context.Context, run housekeeping.Run) (report housekeeping.Deleted, err error) {
	inventory, err := t.completeInventory(ctx, run.Request)
	if err != nil {
		return report, err
	}
	// All are checked before anything goes, so that a damaged store costs nothing.
	files := map[domain.Position]history.Listed{}
	for _, file := range inventory.files {
		if file.Live > 0 {
			if err := t.history.CheckFile(ctx, file.Name, file.SHA256); err != nil {
				return report, fmt.Errorf("%w. Nothing was deleted; the task recover can write the file again", err)
			}
			files[file.Event] = file
		}
	}
	limit, slowest, err := t.purgeLimit(ctx)
	if err != nil {
		return report, err
	}
	for err = errOvertaken; errors.Is(err, errOvertaken); { // as by a new hold
		report.Held, report.NotArchived, report.NotRead = 0, 0, 0
		err = t.deleteAll(ctx, inventory, limit, &purger{Tasks: t, run: run, files: files, report: &report, purgeDraft: newPurgeDraft()})
	}
	if report.NotRead > 0 {
		report.NotReadBy = slowest
	}
	if err == nil {
		report.Seals, err = t.opts.MoveSeals(ctx)
	}
	return report, err
}

func (t *Tasks) deleteAll(ctx context.Context, inventory *inventory, limit domain.Position, p *purger) error {
	last, resumed, err := t.finishPurges(ctx)
	if err != nil {
		return err
	}
	p.last, p.report.Resumed = last, p.report.Resumed+resumed
	// The holds are read after the purges' stream, where any later hold leaves its fence.
	var holds ledger.HoldView
	if err := holds.Refresh(ctx, t.live); err != nil {
		return err
	}
	if err := p.dropLeftPackets(ctx); err != nil {
		return err
	}
	s, err := t.newSweep(ctx, p.run.Now, limit, holds.Holds, p)
	if err != nil {
		return err
	}
	if err := s.remainders(ctx); err != nil {
		return err
	}
	for _, file := range inventory.files {
		if file.Live <= 0 {
			continue
		}
		streams, err := t.history.StreamsOf(ctx, file)
		if err == nil {
			err = s.streams(ctx, streams)
		}
		if err != nil {
			return err
		}
	}
	// The jobs that have no copy yet are visited too, so that the report says why they stay.
	for _, toForget := range []bool{true, false} {
		if err := s.expired(ctx, toForget); err != nil {
			return err
		}
	}
	if err := p.flush(ctx); err != nil {
		return err
	}
	return s.advance(ctx, func(query.Expiry) bool { return true })
}

// purgeLimit waits a while for the readers of the live log to reach its present end, and returns how far the slowest has come.
func (t *Tasks) purgeLimit(ctx context.Context) (limit domain.Position, slowest string, err error) {
	head, err := t.opts.Reads.CatchUp(ctx)
	if err != nil {
		return 0, "", err
	}
	for deadline := time.Now().Add(t.opts.WaitTimeout); ; {
		limit, slowest = head, ""
		err := t.eachCursor(ctx, t.opts.Limits, func(name string, at domain.Position) {
			if at < limit {
				limit, slowest = at, name
			}
		})
		if err != nil || limit == head || time.Now().After(deadline) {
			return limit, slowest, err
		}
		if err := retry.Sleep(ctx, 50*time.Millisecond); err != nil {
			return 0, "", err
		}
	}
}

// eachCursor visits the projections' checkpoints, and further cursors.
func (t *Tasks) eachCursor(ctx context.Context, further []housekeeping.Cursor, visit func(name string, at domain.Position)) error {
	checkpoints, err := t.opts.Reads.Checkpoints(ctx)
	if err != nil {
		return err
	}
	for _, c := range checkpoints {
		visit("the projection "+c.Projection, c.Position)
	}
	for _, cursor := range further {
		at, err := cursor.Position(ctx)
		if err != nil {
			return fmt.Errorf("ask how far %s has come: %w", cursor.Name, err)
		}
		visit(cursor.Name, at)
	}
	return nil
}
