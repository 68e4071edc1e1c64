package broker

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/jobledger/jobledger/internal/retry"
)

var errClosed = errors.New("it has been closed")

// subscriptions owns the goroutines of a Subscriber. Its zero value is ready.
type subscriptions struct {
	mu      sync.Mutex
	closed  bool
	stops   map[chan *message.Message]context.CancelFunc
	running sync.WaitGroup
}

// start runs pump until it returns, and then closes its channel.
func (s *subscriptions) start(ctx context.Context, pump func(context.Context, chan<- *message.Message)) (<-chan *message.Message, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, errClosed
	}
	if s.stops == nil {
		s.stops = map[chan *message.Message]context.CancelFunc{}
	}
	ctx, stop := context.WithCancel(ctx)
	out := make(chan *message.Message)
	s.stops[out] = stop
	s.running.Go(func() {
		pump(ctx, out)
		stop()
		close(out)
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.stops, out)
	})
	return out, nil
}

func (s *subscriptions) close() {
	s.mu.Lock()
	s.closed = true
	for _, stop := range s.stops {
		stop()
	}
	s.mu.Unlock()
	s.running.Wait()
}

// deliverUntilAcked hands copies of a message over until one is acknowledged, or ctx ends.
func deliverUntilAcked(ctx context.Context, out chan<- *message.Message, msg *message.Message) error {
	for !deliver(ctx, out, msg.Copy()) {
		if err := retry.Sleep(ctx, 100*time.Millisecond); err != nil {
			return err
		}
	}
	return nil
}

// deliver hands a message over, and reports whether it was acknowledged.
func deliver(ctx context.Context, out chan<- *message.Message, msg *message.Message) bool {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	msg.SetContext(ctx)
	select {
	case out <- msg:
	case <-ctx.Done():
		return false
	}
	select {
	case <-msg.Acked():
	case <-msg.Nacked():
	case <-ctx.Done():
	}
	select {
	case <-msg.Acked():
		return true
	default:
		return false
	}
}
