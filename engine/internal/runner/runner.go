// Package runner calls processors. Whatever one does, whether it returns, panics
// or hangs, its attempt ends exactly once, and the ending says truly whether the
// job's transaction was committed.
package runner

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/engine/internal/taskpool"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/tracing"
	"github.com/jobledger/jobledger/processors"
)

var errCancelled = errors.New("the job was cancelled")

// maxProgress bounds how many jobs' progress a node publishes.
const maxProgress = 256

// Config is what a runner needs.
type Config struct {
	Run       string
	Types     map[string]processors.Type // with their defaults filled in
	Log       ledger.Log
	Blobs     ledger.Blobs
	Effects   attempt.Effects
	FollowUps intake.FollowUpChecker
	Now       func() time.Time
	Logger    *slog.Logger
	// Behind returns the positions of the next jobs behind a stream's head, at most n. Only Prepare calls it.
	Behind func(stream string, n int) []domain.Position
	// Ended is told each attempt's ending, from any goroutine.
	Ended func(*plan.Attempt, domain.Ending)
}

// Runner runs the attempts of one run of a node.
type Runner struct {
	Config
	// alive outlasts the attempts' own contexts, so that their outcomes can still be stored.
	alive        context.Context
	work         sync.WaitGroup
	pool         *taskpool.Pool
	sharing      map[string]*sharing // by job type, for those that may
	prefetched   prefetched
	transactions map[string]chan struct{} // lazyTx.open, by job type
	unreturned   atomic.Int64

	mu    sync.Mutex
	tasks map[string]*task // by stream
	held  <-chan struct{}  // closes with the context under which the latest tasks were started
}

// task is an attempt from its preparation to its ending.
type task struct {
	*plan.Attempt
	fetchedCommit

	scope  *attempt.Scope
	held   <-chan struct{} // closes with the scope's parent
	record atomic.Pointer[attempt.Record]
	span   tracing.Span
}

// New returns a runner that gives up all its work when ctx ends.
func New(ctx context.Context, config Config) *Runner {
	r := &Runner{
		Config: config, alive: ctx, pool: taskpool.New(ctx), prefetched: prefetched{},
		tasks: map[string]*task{}, sharing: map[string]*sharing{}, transactions: map[string]chan struct{}{},
	}
	connections := config.Effects.Connections()
	for name, t := range config.Types {
		r.transactions[name] = make(chan struct{}, connections-attempt.Reserve(connections))
		if sharer, ok := t.Processor.(processors.Sharer); ok && sharer.SharesTransaction() {
			r.sharing[name] = new(sharing)
		}
	}
	return r
}

// Wait returns once every attempt has ended or been given up.
func (r *Runner) Wait() { r.work.Wait() }

// Unreturned is how many attempts' processors are at work, or were ever given up.
func (r *Runner) Unreturned() int64 { return r.unreturned.Load() }

// Prepare fetches the payloads of attempts that are about to start.
func (r *Runner) Prepare(attempts []*plan.Attempt) {
	if len(attempts) == 0 {
		return
	}
	f := &fetch{refs: make([]ledger.Ref, 0, len(attempts)), done: make(chan struct{})}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, a := range attempts {
		s, asked := r.prefetched.take(a.Job.Position)
		if !asked {
			s = f.ask(a.Stream, a.Job.Position)
		}
		if !asked && len(attempts) <= fewAttempts {
			r.prefetched.add(f, a.Stream, r.Behind(a.Stream, readAhead/len(attempts)))
		}
		r.tasks[a.Stream] = &task{Attempt: a, fetchedCommit: s}
	}
	r.fetch(f)
}

// Discard forgets attempts that were prepared and will not start.
func (r *Runner) Discard(attempts []*plan.Attempt) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, a := range attempts {
		delete(r.tasks, a.Stream)
	}
}

// Start runs prepared attempts until they end or ctx does, whose cause is attempt.ErrStopping or attempt.ErrLeaseLost.
func (r *Runner) Start(ctx context.Context, attempts []*plan.Attempt) {
	if len(attempts) == 0 {
		return
	}
	tasks := make([]*task, len(attempts))
	r.mu.Lock()
	if r.held != ctx.Done() {
		r.held = ctx.Done()
		context.AfterFunc(ctx, func() { r.interrupt(ctx) })
	}
	for i, a := range attempts {
		tasks[i] = r.tasks[a.Stream]
		tasks[i].scope, tasks[i].held = attempt.NewUnwatchedScope(ctx), r.held
	}
	r.mu.Unlock()
	r.work.Add(len(tasks)) // each is done when it ends
	if !slices.ContainsFunc(tasks, func(t *task) bool { return t.fetch.underWay() }) {
		r.dispatch(tasks)
		return
	}
	r.work.Go(func() {
		for _, t := range tasks {
			<-t.fetch.done
		}
		r.dispatch(tasks)
	})
}

// interrupt begins the grace of the tasks that were started under a context which has ended.
func (r *Runner) interrupt(ended context.Context) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, t := range r.tasks {
		if t.held == ended.Done() {
			t.scope.Cancel(context.Cause(ended))
		}
	}
}

// dispatch hands tasks to the pool. Only first attempts share a transaction, so a job that has failed spoils no group.
func (r *Runner) dispatch(tasks []*task) {
	alone, together := make([]func(), 0, len(tasks)), map[*sharing][]*task{}
	for _, t := range tasks {
		if s := r.sharing[t.Job.Type]; s != nil && t.Job.Attempt == 1 {
			together[s] = append(together[s], t)
		} else {
			alone = append(alone, func() { r.runAlone(t) })
		}
	}
	r.pool.Add(alone...)
	for s, tasks := range together {
		r.share(s, tasks)
	}
}

// Cancel asks started attempts to end.
func (r *Runner) Cancel(attempts []*plan.Attempt) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, a := range attempts {
		if t := r.tasks[a.Stream]; t != nil && t.Attempt == a {
			t.scope.Cancel(errCancelled)
		}
	}
}

// Progress returns what running jobs have reported.
func (r *Runner) Progress() map[uuid.UUID]lease.Progress {
	r.mu.Lock()
	defer r.mu.Unlock()
	reports := map[uuid.UUID]lease.Progress{}
	for _, t := range r.tasks {
		record := t.record.Load()
		if record == nil || len(reports) == maxProgress {
			continue
		}
		if progress := record.Progress(); progress != nil {
			reports[t.Job.ID] = *progress
		}
	}
	return reports
}

func (r *Runner) end(t *task, ending domain.Ending) {
	defer r.work.Done()
	t.scope.Cancel(nil)
	t.span.EndAttempt(&ending)
	if t.fetch.err == nil {
		*t.commit() = ledger.Loaded{} // jobs that are read ahead may keep the fetch for long
	}
	r.mu.Lock()
	delete(r.tasks, t.Stream)
	r.mu.Unlock()
	// An outcome that could not be settled is left to the next owner, who fences it.
	if r.alive.Err() == nil {
		r.Ended(t.Attempt, ending)
	}
}
