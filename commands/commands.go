// Package commands is everything that can be asked of Jobledger, one file per verb.
//
// A read model only nominates the jobs that a command is for. The stream decides:
// a command that comes too late is refused or changes nothing.
package commands

import (
	"context"
	"errors"
	"fmt"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
)

// Commands carries out commands. Its methods are safe for concurrent use.
type Commands struct {
	Log     ledger.Log
	Blobs   ledger.Blobs
	Catalog Catalog
	Finder  Finder
	Reads   reads // for Edit and Resubmit
	// Divert, if set, takes submissions in place of the log, as an agent's spool does.
	Divert     func(context.Context, domain.Request, []Submission) (Receipt, error)
	MaxPayload int64  // in bytes
	Refused    Keeper // may be nil
}

// Types is the job types that this process knows.
type Types interface {
	// Type gives a job type.
	Type(name string) (processors.Type, bool)
	// Names lists those that can be submitted.
	Names() []string
}

// Catalog knows the job types, here and on other nodes.
type Catalog interface {
	Types
	// Elsewhere reports whether a live node knows the type.
	Elsewhere(ctx context.Context, name string) (bool, error)
}

// Finder nominates jobs.
type Finder interface {
	// Nominate waits until it knows the log through a position. It then hands the
	// selected jobs that were created up to there to page, newest first, a bounded
	// number at a time, each page as it stood at the position asOf.
	Nominate(ctx context.Context, selection domain.Selection, through domain.Position,
		page func(jobs []domain.Job, asOf domain.Position) error) error
}

// Code is the kind of a refusal.
type Code string

// The kinds of refusal.
const (
	Invalid       Code = "BAD_INPUT"
	NotFound      Code = "NOT_FOUND"
	KeyReused     Code = "KEY_REUSED"
	TooLarge      Code = "TOO_LARGE"
	TypeElsewhere Code = "UNAVAILABLE" // only other nodes know the job type
	Unavailable        = TypeElsewhere // or, more widely, worth sending again later
)

// Error is a command's refusal: the caller's fault, in words meant for the
// caller. Any other error of a command is the system's, and worth a retry.
type Error struct {
	Code Code
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

func refuse(code Code, format string, args ...any) error {
	return &Error{Code: code, Err: fmt.Errorf(format, args...)}
}

func checkRequest(r domain.Request) error {
	if err := domain.CheckName("actor's name", r.Actor); err != nil {
		return &Error{Invalid, err}
	}
	if len(r.Reason) > domain.MaxTextBytes {
		return refuse(Invalid, "the reason has %d bytes; the limit is %d", len(r.Reason), domain.MaxTextBytes)
	}
	return nil
}

func isCode(err error, code Code) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && refusal.Code == code
}
