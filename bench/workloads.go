package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// workload is what is measured, and how the peer is set up for it.
type workload struct {
	setup   setup
	measure measurement
}

type measurement func(context.Context, *run) (figures, error)

var workloads = map[string]workload{
	"wide":    {flatOut, weighed(10_000, 10_000)},
	"deep":    {flatOut, weighed(100_000, 1_000)},
	"hot":     {flatOut, weighed(5_000, 1)},
	"blocked": {flatOut, blocked},
	"latency": {flatOut, latency},
	"enqueue": {flatOut, enqueue},
	"failure": {flatOut, failure},
	"filling": {flatOut, filling},
	"matmas":  {flatOut, ours(materials)},
	"routed":  {flatOut, ours(routed)},
	"waiting": {flatOut, ours(waiting)},
	"stored":  {flatOut, ours(stored)},
	"idle":    {flatOut, ours(idle)},
}

func workloadNamed(name string) (w workload, found bool) {
	if e, found := everydays[name]; found {
		return e.workload(), true
	}
	w, found = workloads[name]
	return w, found
}

const (
	producers    = 32
	blockedQueue = "blocked"
)

// tally counts jobs as they start, and those that start out of their queue's order.
type tally struct {
	mu               sync.Mutex
	seen, violations int
	newest           map[string]int
	wanted           int
	complete         chan struct{}
	first            time.Time
}

func newTally(wanted int) *tally {
	return &tally{newest: map[string]int{}, wanted: wanted, complete: make(chan struct{})}
}

func (t *tally) handle(m message) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if m.Seq < t.newest[m.Key] || strings.HasPrefix(m.Key, blockedQueue) {
		t.violations++
	}
	t.newest[m.Key] = max(t.newest[m.Key], m.Seq)
	if t.seen == 0 {
		t.first = time.Now()
	}
	t.seen++
	if t.seen == t.wanted {
		close(t.complete)
	}
	return nil
}

func (t *tally) counts() (seen, violations int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.seen, t.violations
}

// drain adds jobs while no worker runs, and times from the workers' start until the
// database shows them finished, beside those that were finished before.
func drain(ctx context.Context, r *run, messages []message, finishedBefore int) (figures, error) {
	bulk, err := r.fill(ctx, messages)
	if err == nil {
		err = r.rest(ctx)
	}
	if err != nil {
		return figures{}, err
	}
	f, err := timeDrain(ctx, r, len(messages), func(ctx context.Context) error { return r.awaitFinished(ctx, finishedBefore+len(messages)) })
	f.BulkRate = bulk
	return f, err
}

// timeDrain starts the workers, and times until the handler has been called so often and awaitRecorded has returned.
func timeDrain(ctx context.Context, r *run, calls int, awaitRecorded func(context.Context) error) (figures, error) {
	t := newTally(calls)
	return timeJobs(ctx, r, t, func() error { return r.start(ctx, t.handle) }, awaitRecorded)
}

// timeJobs times from the call of begin until the tally is complete and awaitRecorded has returned. It then stops the workers.
func timeJobs(ctx context.Context, r *run, t *tally, begin func() error, awaitRecorded func(context.Context) error) (figures, error) {
	began := time.Now()
	took, cores, err := r.timed(func() error {
		limited, cancel := context.WithTimeout(ctx, timeLimit)
		defer cancel()
		if err := begin(); err != nil {
			return err
		}
		select {
		case <-t.complete:
			return awaitRecorded(limited)
		case <-limited.Done():
			return ctx.Err()
		}
	})
	seen, violations := t.counts()
	f := rateOf(seen, took)
	f.OrderViolations, f.Capped, f.ClientCores = violations, new(seen < t.wanted), cores
	err = errors.Join(err, r.peer.stop())
	f.StartSeconds = rounded(max(0, t.first.Sub(began).Seconds()))
	return f, err
}

func weighed(jobs, queues int) measurement {
	return func(ctx context.Context, r *run) (figures, error) {
		f, err := drain(ctx, r, spread("k", jobs, queues, 0), 0)
		if err == nil && !*f.Capped {
			err = r.weigh(ctx, &f)
		}
		return f, err
	}
}

// blocked is wide, beside 100,000 jobs that wait behind 100 failed heads.
func blocked(ctx context.Context, r *run) (figures, error) {
	const heads = 100
	_, err := r.fill(ctx, spread(blockedQueue, heads, heads, 0))
	if err == nil {
		err = r.start(ctx, func(message) error { return errors.New("the head fails") })
	}
	if err == nil {
		err = errors.Join(r.awaitFinished(ctx, heads), r.peer.stop())
	}
	if err == nil {
		_, err = r.fill(ctx, spread(blockedQueue, 100_000, heads, 1))
	}
	if err != nil {
		return figures{}, err
	}
	return drain(ctx, r, spread("k", 10_000, 10_000, 0), heads)
}

// latency times from the call that adds a job to the start of its handler, on an idle system.
func latency(ctx context.Context, r *run) (figures, error) {
	starts := make(chan time.Time, 1)
	if err := r.start(ctx, func(message) error { starts <- time.Now(); return nil }); err != nil {
		return figures{}, err
	}
	time.Sleep(time.Second)
	var waits []time.Duration
	took, _, err := r.timed(func() error {
		for _, m := range spread("k", 300, 300, 0) {
			time.Sleep(5*time.Millisecond + rand.N(10*time.Millisecond))
			called := time.Now()
			if err := r.peer.add(ctx, m); err != nil {
				return err
			}
			select {
			case at := <-starts:
				waits = append(waits, at.Sub(called))
			case <-time.After(timeLimit):
				return errors.New("a job never started")
			}
		}
		return nil
	})
	if err != nil {
		return figures{}, err
	}
	slices.Sort(waits)
	f := rateOf(len(waits), took)
	f.P50, f.P99 = rounded(waits[len(waits)/2].Seconds()*1000), rounded(waits[(len(waits)-1)*99/100].Seconds()*1000)
	return f, nil
}

// produce adds one job per call from each producer, for a time.
func produce(ctx context.Context, r *run, length time.Duration, next func(n int) message) (int, error) {
	var added atomic.Int64
	var group errgroup.Group
	until := time.Now().Add(length)
	for range producers {
		group.Go(func() (err error) {
			for err == nil && time.Now().Before(until) {
				err = r.peer.add(ctx, next(int(added.Add(1))))
			}
			return err
		})
	}
	err := group.Wait()
	return int(added.Load()), err
}

// enqueue is the producers alone, with no worker running.
func enqueue(ctx context.Context, r *run) (figures, error) {
	var added int
	took, _, err := r.timed(func() (err error) {
		added, err = produce(ctx, r, 3*time.Second, func(n int) message { return message{"k" + strconv.Itoa(n%1000), n / 1000, padding} })
		return err
	})
	return rateOf(added, took), err
}

// failure counts how many of a queue's five later jobs run although its head has failed.
func failure(ctx context.Context, r *run) (figures, error) {
	const watch = 3 * time.Second
	if _, err := r.fill(ctx, spread("k", 6, 1, 0)); err != nil {
		return figures{}, err
	}
	var overtook atomic.Int64
	err := r.start(ctx, func(m message) error {
		if m.Seq == 0 {
			return errors.New("the head fails")
		}
		overtook.Add(1)
		return nil
	})
	time.Sleep(watch)
	f := rateOf(int(overtook.Load()), watch)
	f.OrderViolations = f.Jobs
	return f, err
}
