package attempt

import (
	"context"
	"errors"
	"sync"
	"time"
)

// Scope is the life of an attempt: from before its call, and through that.
type Scope struct{ timeout timeout }

// NewScope returns a scope that ends with parent at the latest. It must be cancelled or run in.
func NewScope(parent context.Context) *Scope {
	s := NewUnwatchedScope(parent)
	s.timeout.watched = parent
	return s
}

// NewUnwatchedScope is NewScope for a caller that has many scopes under one parent, and watches that once for all.
// It must cancel them when the parent ends, or a processor that ignores that end is given up only after its timeout.
func NewUnwatchedScope(parent context.Context) *Scope {
	s := new(Scope)
	s.timeout.Context, s.timeout.cancel = context.WithCancelCause(parent)
	return s
}

// Context ends with the scope. It is for the work before the call, and has no deadline.
func (s *Scope) Context() context.Context { return s.timeout.Context }

// Cancel ends the scope, and so asks its call to end.
func (s *Scope) Cancel(cause error) { s.timeout.end(cause) }

// timeout is the context of a call. It is like one with a deadline, but its clock can be stopped.
type timeout struct {
	context.Context // ends with the cause
	cancel          context.CancelCauseFunc
	watched         context.Context // its parent, or nil

	// done is apart from the embedded context's channel. Derived contexts would otherwise
	// attach themselves to that, and report a timeout as a cancellation.
	done     context.Context
	endDone  context.CancelFunc // not needed, since done ends with its parent
	makeDone sync.Once

	mu       sync.Mutex
	timer    *time.Timer
	ended    func() // set while the call is under way
	unwatch  func() bool
	deadline time.Time
	pauses   int
	pausedAt time.Time
}

type timeoutKey struct{}

// start starts the clock, before the context is used. If the context ends before stop, it calls ended at least once.
func (t *timeout) start(limit time.Duration, ended func()) {
	t.mu.Lock()
	t.ended = ended
	t.deadline = time.Now().Add(limit)
	t.timer = time.AfterFunc(limit, func() { t.end(errTimedOut) })
	if t.watched != nil {
		t.unwatch = context.AfterFunc(t.watched, ended) // watching the context itself would cost each call a map and a channel
	}
	t.mu.Unlock()
	if t.Context.Err() != nil {
		ended()
	}
}

func (t *timeout) end(cause error) {
	t.cancel(cause)
	t.mu.Lock()
	ended := t.ended
	t.mu.Unlock()
	if ended != nil {
		ended()
	}
}

func (t *timeout) stop() {
	t.cancel(nil)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ended = nil
	t.timer.Stop()
	if t.unwatch != nil {
		t.unwatch()
	}
}

func (t *timeout) Deadline() (time.Time, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pauses > 0 {
		return t.deadline.Add(time.Since(t.pausedAt)), true
	}
	return t.deadline, true
}

func (t *timeout) Done() <-chan struct{} {
	t.makeDone.Do(func() { t.done, t.endDone = context.WithCancel(t.Context) })
	return t.done.Done()
}

// AfterFunc spares each derived context a goroutine.
func (t *timeout) AfterFunc(f func()) (stop func() bool) { return context.AfterFunc(t.Context, f) }

func (t *timeout) Err() error {
	err := t.Context.Err()
	if err != nil && errors.Is(context.Cause(t.Context), errTimedOut) {
		return context.DeadlineExceeded
	}
	return err
}

func (t *timeout) Value(key any) any {
	if key == (timeoutKey{}) {
		return t
	}
	return t.Context.Value(key)
}

func (t *timeout) pause() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pauses++
	if t.pauses == 1 {
		t.timer.Stop()
		t.pausedAt = time.Now()
	}
}

func (t *timeout) resume() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.pauses--
	if t.pauses == 0 && t.Context.Err() == nil {
		t.deadline = t.deadline.Add(time.Since(t.pausedAt))
		t.timer.Reset(time.Until(t.deadline))
	}
}

// PauseTimeout stops the clock of the call that has this context, for a wait that is not the job's doing.
func PauseTimeout(call context.Context) (resume func()) {
	t, found := call.Value(timeoutKey{}).(*timeout)
	if !found {
		return func() {}
	}
	t.pause()
	return t.resume
}
