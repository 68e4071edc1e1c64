package attempt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/redact"
)

// stopGrace is how long a processor may go on after its context has ended.
const stopGrace = 5 * time.Second

// The causes of a call's context that make its ending an interruption.
var (
	ErrLeaseLost = errors.New("the node could not renew its lease")
	ErrStopping  = errors.New("the process is shutting down")
)

var (
	errTimedOut  = errors.New("timed out")
	errAbandoned = errors.New("the processor did not return")
	errExited    = redact.Own(errors.New("the processor ended its goroutine without returning"))
)

// Call is one call of a processor. Nodes and agents both run their jobs through it.
type Call struct {
	Type    string // of the job
	Timeout time.Duration
	Record  *Record
}

// Outcome is what came of a call.
type Outcome struct {
	Call
	Err   error
	Cause error // why its context had ended, if it had
}

// Run calls process, and hands the outcome to then exactly once, whether process returns, panics
// or hangs. If it outlasts its context by the grace, then is called on another goroutine, and
// this one is the only kind that nobody waits for.
//
// A scope serves one call, and ends with it.
func (c Call) Run(scope *Scope, process func(context.Context) error, then func(Outcome)) {
	ctx := &scope.timeout
	var settled atomic.Bool
	settle := func(err error) {
		if settled.CompareAndSwap(false, true) {
			cause := context.Cause(ctx)
			ctx.stop()
			then(Outcome{Call: c, Err: err, Cause: cause})
		}
	}
	beginGrace := func() { time.AfterFunc(stopGrace, func() { settle(errAbandoned) }) }
	ctx.start(c.Timeout, beginGrace)

	err := errExited
	defer func() {
		if cause := recover(); cause != nil {
			err = redact.WithSummary(fmt.Errorf("panic: %v", cause), fmt.Sprintf("the processor of %s panicked", c.Type))
			fmt.Fprintf(c.Record, "%v\n\n%s\n", err, debug.Stack())
		}
		settle(err)
	}()
	returned := process(ctx)
	if returned != nil {
		// A nil pointer anywhere in the error's chain panics here, where that is only the job's failure.
		_ = Outcome{Call: c, Err: returned}.Failure(time.Time{}, false)
	}
	err = returned
}

// Abandoned reports whether the processor was given up, and may still be at work.
func (o Outcome) Abandoned() bool { return errors.Is(o.Err, errAbandoned) }

// Failure says what the outcome's error means for its job. DatabaseLost says that the job's
// transaction lost its connection. Now is the time on the clock by which the job is retried.
func (o Outcome) Failure(now time.Time, databaseLost bool) domain.Ending {
	var ending domain.Ending
	ending.Error, ending.Summary = o.Record.Failure(o.Type, o.Err)
	verdict, hasVerdict := errors.AsType[*Verdict](o.Err)
	switch {
	case o.Abandoned():
		// It may still be at work, so another attempt could overlap it.
		ending.Error = fmt.Sprintf("%v, and the processor had not returned %v later. It may still be running; restart the job once it cannot be", o.Cause, stopGrace)
		ending.Summary = ending.Error
		ending.Permanent, ending.Abandoned = true, true
	case errors.Is(o.Cause, ErrStopping):
		ending.Interruption = domain.NodeStopped
	case errors.Is(o.Cause, ErrLeaseLost), errors.Is(o.Err, ErrLeaseLost):
		ending.Interruption = domain.LeaseLost
	case databaseLost:
		ending.Interruption = domain.DatabaseLost
	case errors.Is(o.Cause, errTimedOut):
		prefix := fmt.Sprintf("timed out after %v: ", o.Timeout)
		ending.Error = prefix + ending.Error
		ending.Summary = prefix + cmp.Or(redact.Summary(o.Err), "the processor of "+o.Type+" was stopped")
	case hasVerdict:
		ending.Permanent, ending.Unavailable = verdict.Permanent, verdict.Unavailable
		ending.Ambiguous = verdict.Ambiguous
		if wait := verdict.After; wait > 0 || !verdict.At.IsZero() {
			ending.RetryAt = now.Add(max(wait, time.Until(verdict.At)))
		}
	}
	return ending
}

// Verdict is a processor's error together with what should come of it.
type Verdict struct {
	Err         error
	Permanent   bool
	Unavailable bool
	Ambiguous   bool          // of Unavailable: the job's own message may be the cause
	At          time.Time     // when to try again, by this node's clock
	After       time.Duration // how long an unavailable system asked to be left alone
}

func (v *Verdict) Error() string {
	if v.Err == nil {
		return "the processor gave no cause"
	}
	return v.Err.Error()
}

func (v *Verdict) Unwrap() error { return v.Err }
