// Package followups is the leader's duty that creates the follow-ups of jobs that have succeeded.
//
// It takes the successes in the ledger's order, and waits for each append before it sends the next.
// A job starts only after the JobSucceeded of the job before it, so follow-ups keep their parents' order,
// whichever nodes ran those. Each follow-up has a key, and an append answers a duplicate only once
// the original is in its stream. So two leaders that overlap neither double nor reorder anything.
package followups

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/followup"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/projections/query"
)

const (
	pace = 2 * time.Millisecond
	// Once no job has had follow-ups for a while, the log is only skimmed for one that has.
	skimAfter, skimPace = 5 * time.Second, 100 * time.Millisecond
	// page is how many parents are loaded at once, with their payloads.
	page = 256
	// retryHeld is how long the duty goes on without follow-ups that it could not create.
	retryHeld = 10 * time.Second
)

var errHeld = errors.New("the follow-ups of some jobs could not be created")

// Start is the place in the ledger from which the duty works.
type Start struct {
	Open    []ledger.Ref // the commits with the successes whose follow-ups did not all exist at AsOf
	AsOf    domain.Position
	Restore domain.Position // as in followup.Writer
}

// Duty is what the duty needs.
type Duty struct {
	Start  func(context.Context) (Start, error)
	Reads  *query.Reads
	Log    ledger.Log
	Blobs  ledger.Blobs
	Logger *slog.Logger
}

// Run creates follow-ups until ctx ends or something fails. It keeps nothing between calls.
func (d Duty) Run(ctx context.Context, node string) error {
	start, err := d.Start(ctx)
	if err != nil {
		return err
	}
	due, err := d.load(ctx, start)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	c := &creator{Duty: d, writer: followup.Writer{Actor: domain.NodeActor(node), Restore: start.Restore}, held: map[string]bool{}}
	var startOver *time.Timer
	var lastDue time.Time
	err = d.Log.Follow(ctx, ledger.Cursor{After: start.AsOf, Pace: pace}, func(batch ledger.Batch) error {
		for i := range batch.Commits {
			if err := due.Fold(&batch.Commits[i]); err != nil {
				return err
			}
		}
		for successes := range slices.Chunk(due.Take(batch.Through), page) {
			if err := c.create(ctx, successes); err != nil {
				return err
			}
			lastDue = time.Now()
		}
		if len(c.held) > 0 && startOver == nil {
			startOver = time.AfterFunc(retryHeld, func() { stop(errHeld) })
		}
		if batch.CaughtUp && len(batch.Commits) > 0 && time.Since(lastDue) > skimAfter {
			return retry.Sleep(ctx, skimPace)
		}
		return nil
	})
	if errors.Is(context.Cause(ctx), errHeld) {
		return errHeld
	}
	return err
}

// load returns what was due at the start.
func (d Duty) load(ctx context.Context, start Start) (_ *followup.Due, err error) {
	due := new(followup.Due)
	for refs := range slices.Chunk(start.Open, page) {
		commits, err := d.Log.Load(ctx, refs)
		if err != nil {
			return nil, err
		}
		for i := range commits { // one that is gone was purged, and so had its follow-ups
			if err := due.Fold(&commits[i].Commit); err != nil {
				return nil, err
			}
		}
	}
	if err := d.noteExisting(ctx, due, start.AsOf); err != nil {
		return nil, err
	}
	due.Present, err = d.Log.Head(ctx)
	return due, err
}

// noteExisting finds the follow-ups that were there at a position, since a reader may see one parent's come in parts.
func (d Duty) noteExisting(ctx context.Context, due *followup.Due, at domain.Position) error {
	for successes := range slices.Chunk(due.Open(), page) {
		var ids []uuid.UUID
		parents := map[uuid.UUID]uuid.UUID{}
		for _, s := range successes {
			for i := range s.FollowUps.Count {
				id := s.FollowUps.ID(i)
				ids, parents[id] = append(ids, id), s.Job
			}
		}
		for some := range slices.Chunk(ids, query.MaxPage) {
			err := d.Reads.Nominate(ctx, domain.Selection{IDs: some}, at, func(found []domain.Job, _ domain.Position) error {
				for i := range found {
					due.Exists(parents[found[i].ID], found[i].ID)
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
