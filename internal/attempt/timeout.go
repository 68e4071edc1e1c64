package attempt

import (
	"context"
	"errors"
	"sync"
	"time"
)

// timeout is the context of a call. It is like one with a deadline, but its clock can be stopped.
type timeout struct {
	context.Context // ends with the cause
	cancel          context.CancelCauseFunc

	// done is apart from the embedded context's channel. Derived contexts would otherwise
	// attach themselves to that, and report a timeout as a cancellation.
	done     context.Context
	endDone  context.CancelFunc // not needed, since done ends with its parent
	makeDone sync.Once

	mu       sync.Mutex
	timer    *time.Timer
	deadline time.Time
	pauses   int
	pausedAt time.Time
}

type timeoutKey struct{}

func newTimeout(parent context.Context) *timeout {
	t := new(timeout)
	t.Context, t.cancel = context.WithCancelCause(parent)
	return t
}

// start starts the clock, before the context is used. If the time runs out, it ends the context and calls expired.
func (t *timeout) start(limit time.Duration, expired func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.deadline = time.Now().Add(limit)
	t.timer = time.AfterFunc(limit, func() {
		t.cancel(errTimedOut)
		expired()
	})
}

func (t *timeout) stop() {
	t.cancel(nil)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.timer.Stop()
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
