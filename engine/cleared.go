package engine

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/executor"
	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/internal/ledger"
)

// clearJobs records that the jobs of a run that was found dead did not take their node down.
// Those that have finished meanwhile need no more history.
func (n *Node) clearJobs(ctx context.Context, run string, jobs []plan.Unsettled) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordGrace)
	defer cancel()
	for some := range slices.Chunk(jobs, executor.AppendEntries) {
		for len(some) > 0 {
			var err error
			if some, err = n.tryToClear(ctx, run, some); err != nil {
				n.opts.Logger.Warn("cannot record that the node did not die; its jobs stay suspects", "error", err)
				return
			}
		}
	}
}

// tryToClear returns the jobs to whose streams somebody else wrote first.
func (n *Node) tryToClear(ctx context.Context, run string, jobs []plan.Unsettled) ([]plan.Unsettled, error) {
	head, err := n.opts.Log.Head(ctx)
	if err != nil {
		return nil, err
	}
	var entries []ledger.Entry
	taken := map[string]bool{}
	for _, job := range jobs {
		finished, err := n.hasFinished(ctx, job)
		if err != nil {
			return nil, err
		}
		// Of a stream's two jobs, the second has started only if the first has finished.
		if finished || taken[job.Stream] {
			continue
		}
		taken[job.Stream] = true
		event := domain.Event{Job: job.ID, Actor: domain.NodeActor(n.opts.Name), Fact: &domain.JobCleared{Run: run}}
		entries = append(entries, ledger.Entry{ID: uuid.New(), Stream: job.Stream, Kind: ledger.Conditional, After: head, Events: []domain.Event{event}})
	}
	if len(entries) == 0 {
		return nil, nil
	}
	receipts, err := n.opts.Log.Append(ctx, entries)
	beaten := map[string]bool{}
	for i := range receipts {
		beaten[entries[i].Stream] = receipts[i].Conflict
	}
	return slices.DeleteFunc(jobs, func(job plan.Unsettled) bool { return !beaten[job.Stream] }), err
}

func (n *Node) hasFinished(ctx context.Context, job plan.Unsettled) (bool, error) {
	for commit, err := range ledger.Stream(ctx, n.opts.Log, job.Stream, job.After) {
		if err != nil {
			return false, err
		}
		for _, e := range commit.Events {
			switch e.Fact.(type) {
			case *domain.JobSucceeded, *domain.JobArchived:
				if e.Job == job.ID {
					return true, nil
				}
			}
		}
	}
	return false, nil
}
