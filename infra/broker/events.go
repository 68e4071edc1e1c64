package broker

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/internal/ledger"
)

// pace bounds how often a checkpoint is written.
const pace = 50 * time.Millisecond

// Event is the body of an event's message, as JSON.
type Event struct {
	Type     string    `json:"type"`
	Position uint64    `json:"position,string"` // of its commit
	Index    int       `json:"index"`           // within that
	At       time.Time `json:"at"`
	Stream   string    `json:"stream"`
	Queue    string    `json:"queue,omitzero"` // unless the stream is a unit's or the cluster's
	Job      uuid.UUID `json:"job,omitzero"`
	Actor    string    `json:"actor"`
	Reason   string    `json:"reason,omitzero"`
	// Data is the domain's fact of that type. It describes payloads, results and logs, but holds none,
	// and an error is given as its summary.
	Data jsontext.Value `json:"data"`
}

var withoutText = json.WithMarshalers(json.MarshalFunc(func(content domain.Content) ([]byte, error) {
	content.Text = ""
	return json.Marshal(content)
}))

// feed is a reader of some of the log's events.
type feed struct {
	host       bridge.Host
	checkpoint string   // its name; empty if none is kept
	events     []string // none means all but ContentRead
	prefix     string
}

func checkEvents(names []string) error {
	for _, name := range names {
		if _, known := domain.NewFact(name); !known {
			return fmt.Errorf("there is no event type %.60q. They are named like JobCreated, JobSucceeded and JobFailed", name)
		}
	}
	return nil
}

// start returns the position after which the feed goes on.
func (f feed) start(ctx context.Context, fromStart bool) (at domain.Position, err error) {
	if !fromStart {
		at, err = f.host.Log.Head(ctx)
	}
	if err != nil || f.checkpoint == "" {
		return at, err
	}
	return f.host.Checkpoints.Load(ctx, f.checkpoint, at)
}

// follow hands each commit's messages to send, in the log's order, and moves at and the checkpoint on behind them.
func (f feed) follow(ctx context.Context, at *domain.Position, send func([]*message.Message) error) error {
	const chunk = 256
	return f.host.Log.Follow(ctx, ledger.Cursor{After: *at, Pace: pace}, func(batch ledger.Batch) (err error) {
		var messages []*message.Message
		flush := func(through domain.Position) error {
			if err := send(messages); err != nil || through <= *at {
				return err
			}
			messages, *at = nil, through
			if f.checkpoint == "" {
				return nil
			}
			return f.host.Checkpoints.Save(ctx, f.checkpoint, through)
		}
		for i := range batch.Commits {
			if messages, err = f.appendMessages(ctx, messages, &batch.Commits[i]); err == nil && len(messages) >= chunk {
				err = flush(batch.Commits[i].Position)
			}
			if err != nil {
				return err
			}
		}
		return flush(batch.Through)
	})
}

func (f feed) appendMessages(ctx context.Context, messages []*message.Message, stored *ledger.Commit) ([]*message.Message, error) {
	queue, _ := domain.StreamQueue(stored.Stream)
	if !strings.HasPrefix(queue, f.prefix) || stored.Stream == domain.ReadsStream && len(f.events) == 0 {
		return messages, nil
	}
	commit, err := stored.Decode()
	if err != nil {
		return nil, err
	}
	for i, e := range commit.Events {
		event := Event{
			Type: e.Fact.EventType(), Position: uint64(commit.Position), Index: i, At: commit.At.UTC(),
			Stream: commit.Stream, Queue: queue, Job: e.Job, Actor: e.Actor, Reason: e.Reason,
		}
		if len(f.events) > 0 && !slices.Contains(f.events, event.Type) {
			continue
		}
		if event.Data, err = json.Marshal(domain.WithoutErrorText(e.Fact), json.Deterministic(true), withoutText); err != nil {
			return nil, err
		}
		body, err := json.Marshal(event)
		if err != nil {
			return nil, err
		}
		// The id is the same each time that the event is sent.
		msg := message.NewMessageWithContext(ctx, uuid.NewSHA1(stored.ID, binary.AppendUvarint(nil, uint64(i))).String(), body)
		msg.Metadata = message.Metadata{
			contentTypeKey: "application/json", "Jobledger-Event": event.Type, "Jobledger-Queue": queue,
			"Jobledger-Position": strconv.FormatUint(event.Position, 10),
		}
		messages = append(messages, msg)
	}
	return messages, nil
}
