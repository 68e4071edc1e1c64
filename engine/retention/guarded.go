package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// haltedLog takes no commit during a halt, so that no position is used again.
type haltedLog struct {
	ledger.Log
	system *System
}

// Append lets one thing through: the job of recover, which cannot run before the
// restore is recorded. So that is done as the job is submitted, in its actor's name.
func (l haltedLog) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	halted := l.system.Halted(ctx)
	if halted == nil {
		return l.Log.Append(ctx, entries)
	}
	if len(entries) != 1 || len(entries[0].Events) != 1 || entries[0].Stream != domain.QueueStream(intake.ReservedPrefix+retentionLane) {
		return nil, halted
	}
	e := entries[0].Events[0]
	created, creates := e.Fact.(*domain.JobCreated)
	_, makesWay := e.Fact.(*domain.JobArchived) // a BLACKLISTED run ahead is archived first
	if !makesWay && (!creates || created.Type != intake.ReservedPrefix+recoverTask) {
		return nil, halted
	}
	// Many files take longer than a request is given.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), taskTimeout)
	defer cancel()
	l.system.halt.recording.Lock()
	defer l.system.halt.recording.Unlock()
	if err := l.system.Retention.RecordRestore(ctx, domain.Request{Actor: e.Actor, Reason: e.Reason}); err != nil {
		return nil, fmt.Errorf("%w: %w", ledger.ErrRewound, err)
	}
	l.system.halt.found.Store(nil)
	return l.Log.Append(ctx, entries)
}

// haltedLeases gives no lease during a halt, so the node is not ready and neither leads nor executes.
type haltedLeases struct {
	lease.Store
	system *System
}

func (l haltedLeases) Renew(ctx context.Context, holder lease.Holder, length time.Duration, first bool) (lease.View, error) {
	if err := l.system.Halted(ctx); err != nil {
		return lease.View{}, err
	}
	return l.Store.Renew(ctx, holder, length, first)
}

// restoredBacklog waits until the read models have what was brought back. Executors
// follow only the live log, and would run again a job whose end is in cold storage alone.
type restoredBacklog struct {
	backlog engine.Backlog
	system  *System
}

func (b restoredBacklog) Backlog(ctx context.Context, slots []domain.Slot, aside func(string), each func(*domain.Job)) (domain.Position, error) {
	latest, err := b.system.History.LatestRestore(ctx)
	if err == nil && latest != nil {
		err = b.system.Reads.Wait(ctx, latest.Event)
	}
	if err != nil {
		return 0, err
	}
	tracker, tracks := b.system.History.Log.(ledger.Tracker)
	if !tracks {
		return b.backlog.Backlog(ctx, slots, aside, each)
	}
	// A backlog that was read just before a failover may hold what the new primary lacks.
	era := tracker.Era()
	asOf, err := b.backlog.Backlog(ctx, slots, aside, each)
	if err != nil {
		return 0, err
	}
	head, err := b.system.Log.Head(ctx)
	if err == nil && (tracker.Era() != era || head < asOf) {
		err = errChangedMeanwhile
	}
	return asOf, err
}

var errChangedMeanwhile = errors.New("the ledger has moved to another server while the backlog was read")

// coldPayloads is the live log, but loads from cold storage too: a restore can bring back a job without its end.
type coldPayloads struct {
	ledger.Log
	history *history.History
}

func (l coldPayloads) Load(ctx context.Context, refs []ledger.Ref) ([]ledger.Loaded, error) {
	return l.history.Load(ctx, refs)
}
