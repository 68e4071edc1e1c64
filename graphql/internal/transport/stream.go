package transport

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

const (
	maxSubscriptions     = 2000 // on a node
	maxSubscriptionBytes = 64 << 10
	// keepAlive is shorter than the time after which proxies close an idle connection.
	keepAlive = 12 * time.Second
)

var (
	errStopping = errors.New("the node is stopping")
	errGone     = errors.New("the client has gone")
)

// stayOpen returns the context of a connection that stays open. It also ends, with a
// cause, when the token is no longer good or the node stops. End waits for its goroutines.
func (h *handler) stayOpen(parent context.Context, ping func(context.Context) error) (_ context.Context, end func()) {
	ctx, cancel := context.WithCancelCause(parent)
	var watching sync.WaitGroup
	watching.Go(func() { cancel(auth.GateOf(ctx).Watch(ctx)) })
	watching.Go(func() {
		ticker := time.NewTicker(keepAlive)
		defer ticker.Stop()
		for ctx.Err() == nil {
			select {
			case <-ticker.C:
				if ping(ctx) != nil {
					cancel(errGone)
				}
			case <-h.Stopping:
				cancel(errStopping)
			case <-ctx.Done():
			}
		}
	})
	return ctx, func() {
		cancel(nil)
		watching.Wait()
	}
}

// stream runs a subscription until ctx ends or it fails. Opened is called once its start is fixed.
// It returns the error that the client is to be told, if there is one.
func (h *handler) stream(ctx context.Context, request exec.Request, operation *exec.Operation, cursor string,
	opened func(), send func([]exec.Message) error,
) *exec.Error {
	if size := len(request.Query) + len(request.Variables); size > maxSubscriptionBytes {
		return exec.Errorf(exec.LimitExceeded, "the subscription has %d bytes with its variables; the limit is %d", size, maxSubscriptionBytes)
	}
	select {
	case h.subscriptions <- struct{}{}:
		defer func() { <-h.subscriptions }()
	default:
		return exec.Errorf(exec.Unavailable, "the node serves its limit of %d subscriptions. Try again, or use another node", maxSubscriptions)
	}
	opening, cancel := context.WithTimeout(ctx, queryTime)
	serve, refused := operation.Subscribe(h.Begin(opening, false), cursor)
	cancel()
	if refused != nil {
		return refused
	}
	opened()
	err := serve(ctx, exec.Client{
		Begin: func(ctx context.Context) (context.Context, context.CancelFunc) {
			return context.WithTimeout(h.Begin(ctx, true), queryTime) // the feed waits for the read models
		},
		Send: func(messages []exec.Message) error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if send(messages) != nil {
				return errGone
			}
			return nil
		},
	})
	if err == nil || ctx.Err() != nil || errors.Is(err, errGone) {
		return nil
	}
	return h.Schema.Explain(ctx, err)
}
