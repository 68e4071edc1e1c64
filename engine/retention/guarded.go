package retention

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/followups"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/projections/query"
)

// Log wraps the live log or the history. It takes no commit during a halt, so that no position is used again.
// It loads payloads from cold storage too, since a restore can bring back a job without its end.
func (g *Guard) Log(log ledger.Log) ledger.Log { return guardedLog{log, g} }

type guardedLog struct {
	ledger.Log
	guard *Guard
}

func (l guardedLog) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	if err := l.guard.Halted(ctx); err != nil {
		return nil, explain(err)
	}
	receipts, err := l.Log.Append(ctx, entries)
	return receipts, explain(err)
}

func (l guardedLog) ReadStream(ctx context.Context, stream string, after domain.Position, limit int) ([]ledger.Commit, error) {
	commits, err := l.Log.ReadStream(ctx, stream, after, limit)
	return commits, explain(err)
}

func (l guardedLog) Load(ctx context.Context, refs []ledger.Ref) ([]ledger.Loaded, error) {
	loaded, err := l.guard.history.Load(ctx, refs)
	return loaded, explain(err)
}

// Blobs returns the history's blobs, for callers who are to be told when cold storage fails.
func (g *Guard) Blobs() ledger.Blobs { return explainedBlobs{g.history.Blobs()} }

type explainedBlobs struct{ ledger.Blobs }

func (b explainedBlobs) Open(ctx context.Context, sha256 string) (io.Reader, error) {
	blob, err := b.Blobs.Open(ctx, sha256)
	return blob, explain(err)
}

// explain lets callers read the errors that only an operator can end. The text of other errors goes only to the log.
func explain(err error) error {
	if errors.Is(err, ledger.ErrRewound) || errors.Is(err, errUnchecked) || errors.Is(err, ledger.ErrRejected) || errors.Is(err, history.ErrUnreadable) {
		return &commands.Error{Code: commands.Unavailable, Err: err}
	}
	return err
}

// Leases wraps a store so that it renews no lease during a halt. The node then is not ready, and neither leads nor executes.
func (g *Guard) Leases(store lease.Store) lease.Store { return guardedLeases{store, g} }

type guardedLeases struct {
	lease.Store
	guard *Guard
}

func (l guardedLeases) Renew(ctx context.Context, holder lease.Holder, length time.Duration, first bool) (lease.View, error) {
	if err := l.guard.Halted(ctx); err != nil {
		return lease.View{}, err
	}
	return l.Store.Renew(ctx, holder, length, first)
}

// Backlog is an engine.Backlog that waits until the read models have what was brought back. Executors
// follow only the live log, and would run again a job whose end is in cold storage alone.
type Backlog struct {
	Reads   *query.Reads
	History *history.History
}

// Backlog is engine.Backlog.
func (b Backlog) Backlog(ctx context.Context, slots []domain.Slot, aside func(string), each func(*domain.Job)) (domain.Position, error) {
	return b.read(ctx, func(*history.Restore) (domain.Position, error) { return b.Reads.Backlog(ctx, slots, aside, each) })
}

// FollowUps returns where the duty that creates follow-ups starts. That too follows only the live log.
func (b Backlog) FollowUps(ctx context.Context) (start followups.Start, err error) {
	// After a long downtime, no key would refuse the follow-ups that the log has accepted and does not show yet.
	if stager, stages := b.History.Log.(ledger.Stager); stages {
		if err := stager.CompleteStaged(ctx, ledger.KeyLifetime/2); err != nil {
			return start, err
		}
	}
	start.AsOf, err = b.read(ctx, func(latest *history.Restore) (asOf domain.Position, err error) {
		if latest != nil {
			start.Restore = latest.LostThrough
		}
		start.Open, asOf, err = b.Reads.OpenParents(ctx)
		return asOf, err
	})
	return start, err
}

// read calls a query of the read models with the latest restore, if any, and returns the position as of which it has answered.
func (b Backlog) read(ctx context.Context, ask func(latest *history.Restore) (domain.Position, error)) (domain.Position, error) {
	latest, err := b.History.LatestRestore(ctx)
	if err == nil && latest != nil {
		err = b.Reads.Wait(ctx, latest.Event)
	}
	if err != nil {
		return 0, err
	}
	tracker, tracks := b.History.Log.(ledger.Tracker)
	if !tracks {
		return ask(latest)
	}
	// What was read just before a failover may hold what the new primary lacks.
	era := tracker.Era()
	asOf, err := ask(latest)
	if err != nil {
		return 0, err
	}
	head, err := b.History.Head(ctx)
	if err == nil && (tracker.Era() != era || head < asOf) {
		err = errChangedMeanwhile
	}
	return asOf, err
}

var errChangedMeanwhile = errors.New("the ledger has moved to another server while the backlog was read")
