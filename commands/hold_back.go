package commands

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

// noteRule follows add. It remembers a type that has worked out the queues of the draft's last parts.
func (d *draft) noteRule(t processors.Type) {
	if !intake.HasQueueRule(t) || !slices.ContainsFunc(d.parts, func(part processors.Part) bool { return part.Queue != "" }) {
		return
	}
	if !slices.ContainsFunc(d.queueRules, func(known processors.Type) bool { return known.Name == t.Name }) {
		d.queueRules = append(d.queueRules, t)
	}
}

// admit refuses a draft whose jobs could overtake earlier ones, because a type's queue rule has changed.
func (c *Commands) admit(ctx context.Context, d *draft) error {
	for _, t := range d.queueRules {
		err := c.deps.Guard.Admit(ctx, t)
		if intake.IsHeldBack(err) {
			return &Error{Unavailable, redact.WithSummary(err, err.Error())} // ids and queues are no content
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// inTodaysQueues returns staged parts in the queues that this node's rule gives them. The client that
// staged them may have had an earlier rule, and rows of two rules must not pass each other.
func inTodaysQueues(t processors.Type, parts []processors.Part) []processors.Part {
	if t.Queue == nil {
		return parts
	}
	parts = slices.Clone(parts)
	for i := range parts {
		if today, err := intake.Single(t, parts[i].Payload); err == nil {
			parts[i].Queue = today.Queue
		}
	}
	return parts
}
