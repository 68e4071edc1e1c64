package commands

import (
	"context"
	"errors"
	"fmt"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

func (c submitter) Receive(ctx context.Context, r domain.Request, via string, submissions []intake.Submission) (intake.Receipt, error) {
	ctx, cancel := intake.WithTimeFor(ctx, c.rowsOf(submissions))
	defer cancel()
	receipt, err := c.Submit(ctx, r, submissions)
	if isCode(err, Invalid) || isCode(err, NotFound) || isCode(err, TooLarge) || intake.IsHeldBack(err) {
		err = c.Keep(ctx, r, via, submissions, err)
	}
	return receipt, err
}

func (c submitter) rowsOf(submissions []intake.Submission) (rows int) {
	for i := range submissions {
		jobType, _ := c.deps.Catalog.Type(submissions[i].Type) // Submit refuses one that is unknown
		rows += intake.Rows(jobType, submissions[i].Payload.Data)
	}
	return min(rows, ledger.MaxCallEntries)
}

func (c submitter) Keep(ctx context.Context, r domain.Request, via string, submissions []intake.Submission, refusal error) error {
	// A call of many is a program's, which reads its answer, and would push others off the list.
	const maxKept = 100
	if c.deps.Refused == nil {
		return refusal
	}
	if len(submissions) > maxKept {
		if e, ok := errors.AsType[*Error](refusal); ok {
			return &Error{e.Code, fmt.Errorf("%w. A call of more than %d messages is not kept among the refused messages, so send all of them again", e.Err, maxKept)}
		}
		return refusal
	}
	var messages []refused.Message
	for i := range submissions {
		if s := &submissions[i]; int64(len(s.Payload.Data)) <= c.deps.MaxPayload {
			messages = append(messages, s.Refused(r, via, refusal))
		}
	}
	if err := c.deps.Refused.Keep(ctx, messages...); err != nil {
		return fmt.Errorf("keep a refused message: %w", err)
	}
	return refusal
}

func (c submitter) Reject(ctx context.Context, r domain.Request, via string, rejection intake.Rejection) error {
	if c.deps.Refused == nil {
		return errors.New("there is no list of refused messages to keep it in")
	}
	if err := c.deps.Refused.Keep(ctx, rejection.Message(r, via)); err != nil {
		return fmt.Errorf("keep a refused message: %w", err)
	}
	return nil
}
