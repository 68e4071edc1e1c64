package commands

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/refused"
)

// Keeper keeps messages that could not become jobs.
type Keeper interface {
	Keep(ctx context.Context, messages ...refused.Message) error
}

// Receive is Submit for a sender that may never send again what was refused: a
// call that cannot be read is kept for an operator. Via says how it came, such as "http".
func (c *Commands) Receive(ctx context.Context, r domain.Request, via string, submissions []Submission) (Receipt, error) {
	receipt, err := c.Submit(ctx, r, submissions)
	if isCode(err, Invalid) || isCode(err, NotFound) || isCode(err, TooLarge) {
		err = c.Keep(ctx, r, via, submissions, err)
	}
	return receipt, err
}

// Keep keeps refused submissions, but for those over MaxPayload, and gives the
// refusal back. If they cannot be kept it gives that error, so that the sender tries again.
func (c *Commands) Keep(ctx context.Context, r domain.Request, via string, submissions []Submission, refusal error) error {
	// A call of many is a program's, which reads its answer, and would push others off the list.
	const maxKept = 100
	if c.Refused == nil || len(submissions) > maxKept {
		return refusal
	}
	var messages []refused.Message
	for i := range submissions {
		if s := &submissions[i]; int64(len(s.Payload.Data)) <= c.MaxPayload {
			messages = append(messages, refused.Message{
				Type: s.Type, Queues: s.Queues, DependsOn: s.DependsOn, RunAt: s.RunAt, Key: s.Key, Sender: r.Actor, Source: via,
				ContentType: s.Payload.ContentType, Payload: s.Payload.Data, Reason: refusal.Error(),
			})
		}
	}
	if err := c.Refused.Keep(ctx, messages...); err != nil {
		return fmt.Errorf("keep a refused message: %w", err)
	}
	return refusal
}
