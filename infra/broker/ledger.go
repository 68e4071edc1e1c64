package broker

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

// AllEvents is the topic of a [Ledger] that has every event.
const AllEvents = "*"

// Ledger is a Watermill Subscriber to the ledger's events, once Jobledger has been opened with
// it. It needs no node. A topic is event types with commas between them, or [AllEvents]. Each message
// is an [Event]; the next comes once it is acknowledged, and after a Nack the same comes again.
type Ledger struct {
	// Name, if set, keeps a checkpoint per topic, from which a later subscription goes on.
	// Subscriptions do not share the work: each gets every event.
	Name string
	// FromStart makes a subscription without a checkpoint begin with the oldest event in the live log.
	FromStart bool

	mu            sync.Mutex
	host          *bridge.Host
	subscriptions subscriptions
}

// Attach is called by Jobledger.
func (l *Ledger) Attach(_ context.Context, host bridge.Host) (*bridge.Duty, error) {
	if l.Name != "" {
		if err := checkName(l.Name); err != nil {
			return nil, fmt.Errorf("a subscriber to the ledger: %w", err)
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.host = &host
	return nil, nil
}

// Subscribe returns a topic's events until ctx ends, or the subscriber or Jobledger is closed.
func (l *Ledger) Subscribe(ctx context.Context, topic string) (<-chan *message.Message, error) {
	l.mu.Lock()
	host := l.host
	l.mu.Unlock()
	if host == nil {
		return nil, errors.New("the subscriber has no ledger. Put it into jobledger.Options.Bridges, and open that first")
	}
	f := feed{host: *host}
	if topic != AllEvents {
		f.events = strings.Split(strings.ReplaceAll(topic, " ", ""), ",")
	}
	if err := checkEvents(f.events); err != nil {
		return nil, err
	}
	if l.Name != "" {
		f.checkpoint = "subscriber " + l.Name + " to " + topic
	}
	at, err := f.start(ctx, l.FromStart)
	if err != nil {
		return nil, err
	}
	return l.subscriptions.start(ctx, func(ctx context.Context, out chan<- *message.Message) {
		for {
			err := f.follow(ctx, &at, func(messages []*message.Message) error {
				for _, msg := range messages {
					if err := deliverUntilAcked(ctx, out, msg); err != nil {
						return err
					}
				}
				return nil
			})
			if ctx.Err() != nil || errors.Is(err, ledger.ErrClosed) {
				return
			}
			host.Logger.Warn("a subscription to the ledger failed", "topic", topic, "error", err)
			if errors.Is(err, ledger.ErrRewound) || retry.Sleep(ctx, time.Second) != nil {
				return
			}
		}
	})
}

// Close ends all subscriptions, and waits for that.
func (l *Ledger) Close() error {
	l.subscriptions.close()
	return nil
}
