package alerts

import (
	"context"
	"slices"
	"time"

	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/engine/expectations"
)

// The kinds of alert.
const (
	queuesStalled = "queues_stalled"
	jobsWaiting   = "jobs_waiting"
	// messagesRefused has a sender as its cause. It gives no reason, since that may quote a message.
	messagesRefused = "messages_refused"
	messagesMissing = "messages_missing"
	// channelFailing has a channel's name and kind as its cause, so that a changing error raises no second alert.
	channelFailing = "channel_failing"
)

// finding is a cause that is present.
type finding struct {
	Kind    string    `json:"kind"`
	Cause   string    `json:"cause"` // for jobsWaiting and messagesMissing the job type, and for messagesRefused the sender
	Since   time.Time `json:"since"`
	Queues  int64     `json:"queues,omitzero"`
	Waiting int64     `json:"waiting,omitzero"`
}

// findings judges only by read models that have taken in all that had happened.
func (w *watcher) findings(ctx context.Context) (found []finding, _ error) {
	if _, err := w.Reads.CatchUp(ctx); err != nil {
		return nil, err
	}
	if w.WaitingFor > 0 {
		waits, err := w.Reads.LongWaits(ctx, w.WaitingFor)
		if err != nil {
			return nil, err
		}
		for _, wait := range waits {
			found = append(found, finding{Kind: jobsWaiting, Cause: wait.Type, Since: wait.Since, Waiting: wait.Jobs})
		}
	}
	stalls, err := w.Stalls(ctx)
	if err != nil {
		return nil, err
	}
	for _, stall := range stalls {
		since := stall.Since
		if failing := stall.FailingSince; !failing.IsZero() && failing.Before(since) { // or errors that alternate would never last long enough
			since = failing
		}
		found = append(found, finding{queuesStalled, stall.Cause, since, stall.Queues, stall.Waiting})
	}
	failing, err := w.failingChannels(ctx)
	if err != nil {
		return nil, err
	}
	refusals, err := w.refusals(ctx)
	return slices.Concat(failing, found, refusals), err
}

func (w *Watch) refusals(ctx context.Context) (found []finding, _ error) {
	senders, err := refused.Store{Pool: w.Pool}.Senders(ctx, nil)
	for _, sender := range senders {
		found = append(found, finding{Kind: messagesRefused, Cause: sender.Name, Since: sender.Since, Waiting: sender.Waiting})
	}
	return found, err
}

func (w *Watch) expectations() expectations.Store {
	return expectations.Store{Pool: w.Pool, Reads: w.Reads}
}

func (w *Watch) silences(ctx context.Context) (found []finding, _ error) {
	all, err := w.expectations().Check(ctx)
	for _, e := range all {
		if e.Missed {
			found = append(found, finding{Kind: messagesMissing, Cause: e.Type, Since: e.MissedSince})
		}
	}
	return found, err
}
