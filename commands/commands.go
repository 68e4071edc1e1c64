// Package commands is every write that can be asked of Jobledger, with all its checks, one file per verb.
// The API and the command line only translate to it. Submitting is one of the verbs: package intake has what
// the channels need for it, and the rules by which a message is accepted or refused.
//
// A read model only nominates the jobs that a command is for. The stream decides:
// a command that comes too late is refused or changes nothing.
package commands

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/redact"
)

// Commands is the operators' verbs. Its methods are safe for concurrent use.
type Commands struct{ deps *intake.Dependencies }

// New is for Jobledger's own wiring. A program calls jobledger.Client.Commands.
func New(deps *intake.Dependencies) *Commands { return &Commands{deps} }

// Code is the kind of a refusal.
type Code string

// The kinds of refusal.
const (
	Invalid     Code = "BAD_INPUT"
	NotFound    Code = "NOT_FOUND"
	KeyReused   Code = "KEY_REUSED"
	Superseded  Code = "SUPERSEDED" // a later message of the type and queue would be undone
	TooLarge    Code = "TOO_LARGE"
	Unavailable Code = "UNAVAILABLE" // may work later, or on another node, such as one that knows the job type
)

// Error is a command's refusal: the caller's fault, in words meant for the
// caller. Any other error of a command is the system's, and worth a retry.
type Error struct {
	Code Code
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Summary says what kind of refusal it is, and quotes nothing of what was sent.
func (e *Error) Summary() string {
	return redact.Join(meanings[e.Code], redact.Summary(e.Err))
}

// IsFinal reports whether an error is a refusal that would come again.
func IsFinal(err error) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Code != Unavailable
}

var meanings = map[Code]string{
	Invalid:     "the message is not valid",
	NotFound:    "the message names a job type or a job that does not exist",
	KeyReused:   "the idempotency key has been used for another message",
	Superseded:  "a later message has superseded it",
	TooLarge:    "the message is over a limit",
	Unavailable: "the message cannot be taken at present",
}

func refuse(code Code, format string, args ...any) error {
	return &Error{Code: code, Err: fmt.Errorf(format, args...)}
}

// CheckRequest refuses an actor or a reason that cannot be recorded.
func CheckRequest(r domain.Request) error {
	if err := domain.CheckName("actor's name", r.Actor); err != nil {
		return &Error{Invalid, err}
	}
	if len(r.Reason) > domain.MaxTextBytes {
		return refuse(Invalid, "the reason has %d bytes; the limit is %d", len(r.Reason), domain.MaxTextBytes)
	}
	return nil
}

func isRefusal(err error) bool {
	_, refused := errors.AsType[*Error](err)
	return refused
}

func isCode(err error, code Code) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Code == code
}

// update reads a view, and appends what decide makes of it. An error of decide is the subject's refusal, in the outcome.
func (c *Commands) update(ctx context.Context, r domain.Request, subject string, view ledger.View, decide ledger.Decide) (outcome Outcome, err error) {
	if err := CheckRequest(r); err != nil {
		return outcome, err
	}
	if err := view.Refresh(ctx, c.deps.Log); err != nil {
		return outcome, err
	}
	outcome.Position, err = ledger.Update(ctx, c.deps.Log, view, func() (ledger.Entry, error) {
		entry, refusal := decide()
		if refusal != nil {
			outcome.refuse(subject, refusal)
			return ledger.Entry{}, nil
		}
		return entry, nil
	})
	if outcome.Position != 0 {
		outcome.Changed = 1
	}
	return outcome, err
}

// record appends a fact that holds whatever its stream says.
func (c *Commands) record(ctx context.Context, r domain.Request, stream string, fact domain.Fact) (Outcome, error) {
	entry := ledger.Entry{ID: uuid.New(), Stream: stream, Kind: ledger.Request, Events: []domain.Event{r.Event(uuid.Nil, fact)}}
	receipts, err := c.deps.Log.Append(ctx, []ledger.Entry{entry})
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Changed: 1, Position: receipts[0].Position}, nil
}
