package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent/internal/spool"
	"github.com/jobledger/jobledger/internal/attempt"
)

// keepWorking starts whatever may start, until ctx ends.
func (s *Site) keepWorking(ctx context.Context) error {
	attempts, ctx := errgroup.WithContext(ctx)
	// Attempts end with this cause, whatever that of ctx, so that they count as interrupted.
	running, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	attempts.Go(func() error {
		defer stop(attempt.ErrStopping)
		for ctx.Err() == nil {
			wait, err := s.startDue(running, attempts)
			if err != nil {
				return fmt.Errorf("start jobs: %w", err)
			}
			select {
			case <-s.working:
			case <-time.After(wait):
			case <-ctx.Done():
			}
		}
		return nil
	})
	return attempts.Wait()
}

// startDue also returns the jobs that an operator has recalled. It gives how long it has nothing to do.
func (s *Site) startDue(ctx context.Context, attempts *errgroup.Group) (wait time.Duration, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	due, recalled, wait := s.due()
	if len(due)+len(recalled) == 0 {
		return wait, nil
	}
	defer wake(s.syncing)
	err = s.spool.Change(func(tx spool.Tx) (err error) {
		for _, j := range recalled {
			err = errors.Join(err, j.end(tx, j.report(agents.Returned)))
		}
		if tx.Size(spool.Reports).Bytes > s.opts.SpoolLimit {
			due = nil // their logs would have nowhere to go
		}
		for _, j := range due {
			err = errors.Join(err, j.start(tx, s.configurationOf(j.Type)))
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	for _, j := range due {
		var running context.Context
		running, j.stop = context.WithCancelCause(ctx)
		held, jobType := *j, s.work.Types[j.Type]
		attempts.Go(func() error { return s.finish(j, s.attempt(running, &held, jobType)) })
	}
	return wait, nil
}

func (s *Site) due() (due, recalled []*job, wait time.Duration) {
	wait = time.Minute
	busy, byType, candidates := 0, map[string]int{}, jobs{}
	for id, j := range s.jobs {
		_, known := s.work.Types[j.Type]
		switch {
		case j.Started:
			busy++
			byType[j.Type]++
		case j.Over:
		case j.Recalled:
			recalled = append(recalled, j)
		case !j.Ready || !j.Fetched || j.Paused || !known:
		case time.Now().Before(j.RetryAt):
			wait = min(wait, time.Until(j.RetryAt))
		default:
			candidates[id] = j
		}
	}
	return s.choose(candidates, busy, byType), recalled, wait
}

// concurrencyOf returns how many jobs of a type may run at once, by the cluster's configuration and the agent's own.
func (s *Site) concurrencyOf(jobType string) int {
	central := cmp.Or(s.work.Types[jobType].Concurrency, s.opts.Concurrency)
	return min(central, cmp.Or(s.own[jobType].NodeConcurrency, central))
}

func (s *Site) finish(j *job, r agents.Report) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer wake(s.working)
	defer wake(s.syncing)
	j.stop(nil)
	if j.lost {
		s.work.Digest = "" // so that the next list is taken in, and the job forgotten
		r.RetryAt = time.Time{}
	}
	return s.spool.Change(func(tx spool.Tx) error {
		if err := j.end(tx, r); err != nil || !j.Succeeded || j.lost {
			return err
		}
		return s.jobs.release(tx, j)
	})
}
