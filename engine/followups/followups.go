// Package followups is the leader's duty that creates the follow-ups of jobs that have succeeded.
//
// It takes the successes in the ledger's order, and waits for each append before it sends the next.
// A job starts only after the JobSucceeded of the job before it, so follow-ups keep their parents' order,
// whichever nodes ran those. Each success has a key, and an append that meets another leader's writes nothing.
// The duty then starts afresh from what the ledger shows. So two leaders that overlap neither double nor reorder anything.
package followups

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/followup"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/projections/query"
)

const (
	pace = 2 * time.Millisecond
	// Once no job has had follow-ups for a while, the log is only skimmed for one that has.
	skimAfter, skimPace = 5 * time.Second, 100 * time.Millisecond
	// page is how many parents' follow-ups are looked for at once.
	page = 256
	// retryFailed is the pause after any other failure.
	retryFailed = time.Second
)

// retryHeld is how long the duty goes on without follow-ups that it could not create.
var retryHeld = 10 * time.Second

var (
	errHeld      = errors.New("the follow-ups of some jobs could not be created")
	errOvertaken = errors.New("an earlier append has created a follow-up that this leader has yet to read")
)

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

	Channels channels.Board
}

// Run creates follow-ups until ctx ends or something fails. It keeps nothing between calls.
// Once it has failed to create some, it shows as a channel and keeps trying, so that the trouble stays in sight.
func (d Duty) Run(ctx context.Context, node string) error {
	h := &health{board: d.Channels, node: node}
	defer h.close()
	for {
		err := d.follow(ctx, node, h)
		if !h.isShown() || ctx.Err() != nil || errors.Is(err, ledger.ErrRewound) {
			return err
		}
		if errors.Is(err, errHeld) {
			continue
		}
		d.Logger.Warn("cannot create follow-ups; trying again", "error", err)
		if err := retry.Sleep(ctx, retryFailed); err != nil {
			return err
		}
	}
}

// follow starts afresh from what the ledger shows.
func (d Duty) follow(ctx context.Context, node string, h *health) error {
	start, err := d.Start(ctx)
	if err != nil {
		return err
	}
	due, err := followup.LoadDue(ctx, d.Log, start.Open)
	if err == nil {
		err = d.noteExisting(ctx, due, start.AsOf)
	}
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	writer := followup.Writer{Actor: domain.NodeActor(node), Token: uuid.NewString(), Restore: start.Restore}
	reader := followup.Reader{Log: d.Log, Blobs: d.Blobs, Writer: writer}
	c := &creator{Duty: d, health: h, held: map[string]bool{}}
	write := func(families []*followup.Family) error { return c.write(ctx, families) }
	var startOver *time.Timer
	var lastDue time.Time
	err = d.Log.Follow(ctx, ledger.Cursor{After: start.AsOf, Pace: pace}, func(batch ledger.Batch) error {
		if err := due.FoldBatch(batch); err != nil {
			return err
		}
		if successes := due.Take(batch.Through); len(successes) > 0 {
			if err := reader.EachGroup(ctx, successes, write); err != nil {
				if ctx.Err() == nil && !errors.Is(err, errOvertaken) && !errors.Is(err, ledger.ErrRewound) {
					h.failing(redact.Prefix("cannot create follow-ups", err))
				}
				return err
			}
			lastDue = time.Now()
		}
		if len(c.held) == 0 && batch.Through >= due.Present {
			h.healthy()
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

// noteExisting finds the follow-ups that were there at a position, since a reader may see one parent's come in parts.
func (d Duty) noteExisting(ctx context.Context, due *followup.Due, at domain.Position) error {
	for successes := range slices.Chunk(due.Open(), page) {
		var ids []uuid.UUID
		parents := map[uuid.UUID]uuid.UUID{}
		for _, s := range successes {
			for i := range s.FollowUps.Count {
				id := s.FollowUps.ID(i)
				ids = append(ids, id)
				parents[id] = s.Job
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
