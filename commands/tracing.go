package commands

import (
	"context"
	"errors"
	"slices"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/internal/tracing"
)

// startSend begins the span of a call that submits. Submissions that bring their own trace have had theirs.
func (c *Commands) startSend(ctx context.Context, submissions []intake.Submission) (context.Context, tracing.Span) {
	if !tracing.HasProvider() || len(submissions) == 0 || submissions[0].Trace != nil {
		return ctx, tracing.Span{}
	}
	name := submissions[0].Type
	_, known := c.deps.Catalog.Type(name) // any other name is only the sender's text
	if !known || slices.ContainsFunc(submissions, func(s intake.Submission) bool { return s.Type != name }) {
		name = ""
	}
	return tracing.StartSend(ctx, name)
}

func endSend(span tracing.Span, jobs []intake.Submitted, err error) {
	if span.IsZero() {
		return
	}
	switch refusal, refused := errors.AsType[*Error](err); {
	case refused:
		span.FailSend(string(refusal.Code))
	case err != nil || len(jobs) == 0:
		span.FailSend("_OTHER") // as the conventions name it
	default:
		span.EndSend(jobs[0].ID, len(jobs))
	}
}
