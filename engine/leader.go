package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	// dutyPause is how long a duty that has failed rests before it is taken up again.
	dutyPause = time.Second
	// logEvery thins out the log of a duty that keeps failing in the same way.
	logEvery = 30
)

// Duty is work that one node in the cluster does at a time: the orchestrator.
type Duty struct {
	Name string
	// Run works until ctx ends, which it does when the node stops leading. If it
	// returns earlier it is called again. A deposed leader that was frozen may overlap
	// its successor for a moment, so a duty must guard what it writes by itself.
	Run func(ctx context.Context, term Term) error
}

// Term is one spell of leadership.
type Term struct{ Node, Run string }

// lead takes up the duties whenever this run is elected.
func (n *Node) lead(ctx context.Context, state *leaseState, run string) error {
	for {
		view, held, changed := state.leading()
		if view.Leader == run && held.Err() == nil {
			n.opts.Logger.Info("elected orchestrator", "term", view.Term)
			if err := n.serveTerm(ctx, held, state, run); err != nil {
				return err
			}
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// serveTerm does every duty until the lease lapses. Only a dead run loses an election, so that is all to watch.
func (n *Node) serveTerm(ctx, held context.Context, state *leaseState, run string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(held, cancel)()
	duties, ctx := errgroup.WithContext(ctx)
	term := Term{Node: n.opts.Name, Run: run}
	orchestrate := Duty{"assign slots", func(ctx context.Context, _ Term) error { return n.orchestrate(ctx, state) }}
	for _, duty := range append([]Duty{orchestrate, {"release dependent jobs", n.releaseDependents}}, n.opts.Duties...) {
		duties.Go(func() error { return n.keepUp(ctx, duty, term) })
	}
	return duties.Wait()
}

func (n *Node) keepUp(ctx context.Context, duty Duty, term Term) error {
	var streak int // of runs that have failed at once, with the same error
	var previous string
	for {
		began := time.Now()
		err := duty.Run(ctx, term)
		switch {
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, ledger.ErrRewound):
			return fmt.Errorf("%s: %w", duty.Name, err)
		case err == nil:
			streak = 0
		case err.Error() != previous || time.Since(began) > dutyPause:
			streak, previous = 1, err.Error()
		default:
			streak++
		}
		if err != nil && (streak <= 2 || streak%logEvery == 0) {
			n.opts.Logger.Warn("a duty failed and will be taken up again", "duty", duty.Name, "error", err, "times", streak)
		}
		if retry.Sleep(ctx, dutyPause) != nil {
			return nil
		}
	}
}
