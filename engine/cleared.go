package engine

import (
	"context"
	"slices"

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
		if err := n.clearSome(ctx, run, some); err != nil {
			n.opts.Logger.Warn("cannot record that the node did not die; its jobs stay suspects", "error", err)
			return
		}
	}
}

func (n *Node) clearSome(ctx context.Context, run string, jobs []plan.Unsettled) error {
	head, err := n.opts.Log.Head(ctx)
	if err != nil {
		return err
	}
	byStream := map[string][]plan.Unsettled{}
	for _, job := range jobs {
		byStream[job.Stream] = append(byStream[job.Stream], job)
	}
	var changes []ledger.Change
	for stream, jobs := range byStream {
		view := &ledger.JobsView{Stream: stream, Through: head} // it only keeps the position
		decide := func() (ledger.Entry, error) {
			// Of a stream's two jobs, the second has started only if the first has finished.
			for _, job := range jobs {
				finished, err := n.hasFinished(ctx, job)
				if err != nil || !finished {
					event := domain.Event{Job: job.ID, Actor: domain.NodeActor(n.opts.Name), Fact: &domain.JobCleared{Run: run}}
					return ledger.Entry{Stream: stream, After: view.Through, Events: []domain.Event{event}}, err
				}
			}
			return ledger.Entry{}, nil
		}
		changes = append(changes, ledger.Change{View: view, Decide: decide})
	}
	return ledger.UpdateAll(ctx, n.opts.Log, changes...)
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
