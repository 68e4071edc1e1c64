package exec

import (
	"context"
	"errors"
	"fmt"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/internal/problem"
	"github.com/jobledger/jobledger/projections/query"
)

// Code is an error's extensions.code. Clients rely on these, so none may change.
type Code string

// The codes. A command's refusal keeps its own, which adds KEY_REUSED.
const (
	BadRequest       Code = "BAD_REQUEST"
	ParseFailed      Code = "GRAPHQL_PARSE_FAILED"
	ValidationFailed Code = "GRAPHQL_VALIDATION_FAILED"
	LimitExceeded    Code = "LIMIT_EXCEEDED"
	Forbidden        Code = "FORBIDDEN"
	Unauthenticated  Code = "UNAUTHENTICATED"
	SlowClient       Code = "SLOW_CLIENT"
	Timeout          Code = "TIMEOUT"
	Internal         Code = "INTERNAL"
	BadInput              = Code(commands.Invalid)
	NotFound              = Code(commands.NotFound)
	TooLarge              = Code(commands.TooLarge)
	Unavailable           = Code(commands.Unavailable)
)

// Error is an error in words meant for the client.
type Error struct {
	Message    string              `json:"message"`
	Locations  []gqlerror.Location `json:"locations,omitempty"`
	Path       []any               `json:"path,omitempty"` // of names and indexes
	Extensions struct {
		Code Code `json:"code"`
	} `json:"extensions"`
}

func (e *Error) Error() string { return e.Message }

// Errorf makes an error that the client gets to read.
func Errorf(code Code, format string, args ...any) *Error {
	const maxMessageRunes = 1000 // a message may quote the client's own text
	e := &Error{Message: fmt.Sprintf("%.*s", maxMessageRunes, fmt.Sprintf(format, args...))}
	e.Extensions.Code = code
	return e
}

func (e *Error) at(position *ast.Position) *Error {
	located := *e
	if position != nil {
		located.Locations = []gqlerror.Location{{Line: position.Line, Column: position.Column}}
	}
	return &located
}

func fromParser(code Code, err error) *Error {
	cause := gqlerror.WrapIfUnwrapped(err)
	e := Errorf(code, "%s", cause.Message)
	e.Locations = cause.Locations
	return e
}

// Explain says what a client is told of an error. The text of one that is not
// meant for clients goes to the log instead.
func (s *Schema) Explain(ctx context.Context, err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	if refusal, ok := errors.AsType[*commands.Error](err); ok {
		return Errorf(Code(refusal.Code), "%v", refusal)
	}
	if forbidden, ok := errors.AsType[*auth.ForbiddenError](err); ok {
		return Errorf(Forbidden, "%v", forbidden)
	}
	if unrecorded, ok := errors.AsType[*reading.UnrecordedError](err); ok {
		return Errorf(Unavailable, "%v", unrecorded)
	}
	switch {
	case errors.Is(err, query.ErrBadInput):
		return Errorf(BadInput, "%v", err)
	case errors.Is(err, query.ErrNotFound), errors.Is(err, ledger.ErrNoContent):
		return Errorf(NotFound, "%v", err)
	case errors.Is(err, query.ErrStopped):
		return Errorf(Unavailable, "%v", err)
	case errors.Is(err, ledger.ErrAltered):
		return Errorf(Internal, "%v", err)
	case ctx.Err() != nil:
		return Errorf(Timeout, "%v", context.Cause(ctx))
	}
	s.logger.Warn("a GraphQL request failed", "error", err)
	return Errorf(Unavailable, "%s. Try again", problem.Cause(err))
}
