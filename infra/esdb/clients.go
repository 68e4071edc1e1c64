package esdb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"time"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	maxCalls    = 24 // at once; subscriptions come on top
	callTimeout = 30 * time.Second
	callTries   = 3 // enough for a stale connection and a change of leader
)

// clients lends out connected clients, each to one call at a time.
//
// A shared client is not safe: once its discovery fails it is closed for good and
// its other callers hang, they ignore their contexts while it discovers, and Close
// panics during a call. So discovery runs apart from the caller, a client that has
// failed is never used again, and only the borrower closes it.
type clients struct {
	config client.Configuration
	admit  func(context.Context, *client.Client) error // vets each new connection
	calls  chan struct{}

	open    context.Context
	stop    context.CancelFunc
	dialing sync.WaitGroup

	mu   sync.Mutex
	idle []*client.Client
}

func newClients(config client.Configuration, admit func(context.Context, *client.Client) error) *clients {
	p := &clients{config: config, admit: admit, calls: make(chan struct{}, maxCalls)}
	p.open, p.stop = context.WithCancel(context.Background())
	return p
}

// do makes a call that is safe to repeat. It gives up after a few tries.
func (p *clients) do(ctx context.Context, call func(context.Context, *client.Client) error) (err error) {
	select {
	case p.calls <- struct{}{}:
		defer func() { <-p.calls }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for range callTries {
		try, cancel := context.WithTimeout(ctx, callTimeout)
		err = p.hold(try, call)
		cancel()
		if err == nil || ctx.Err() != nil || answered(err) {
			break
		}
	}
	return err
}

// hold lends a client for as long as a call takes.
func (p *clients) hold(ctx context.Context, call func(context.Context, *client.Client) error) error {
	c, err := p.take(ctx)
	if err != nil {
		return err
	}
	err = call(onLeader(ctx), c)
	cancelled := errors.Is(ctx.Err(), context.Canceled) && (status.Code(err) == codes.Canceled || errors.Is(err, context.Canceled))
	if err == nil || cancelled || answered(err) {
		p.put(c)
	} else {
		_ = c.Close()
		p.closeIdle() // they most likely share its fate, and what answers next must be vetted
	}
	return err
}

// onLeader adds the header that the client's own RequiresLeader never sends.
func onLeader(ctx context.Context) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "requires-leader", "true")
}

func (p *clients) take(ctx context.Context) (*client.Client, error) {
	p.mu.Lock()
	if p.open.Err() != nil {
		p.mu.Unlock()
		return nil, ledger.ErrClosed
	}
	if n := len(p.idle); n > 0 {
		c := p.idle[n-1]
		p.idle = p.idle[:n-1]
		p.mu.Unlock()
		return c, nil
	}
	type result struct {
		client *client.Client
		err    error
	}
	dialed := make(chan result)
	p.dialing.Go(func() {
		c, err := p.dial()
		select {
		case dialed <- result{c, err}:
		case <-ctx.Done():
			if err == nil {
				p.put(c)
			}
		}
	})
	p.mu.Unlock()
	select {
	case r := <-dialed:
		return r.client, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *clients) dial() (*client.Client, error) {
	config := p.config
	c, err := client.NewClient(&config)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(p.open, callTimeout)
	defer cancel()
	for range callTries {
		if err = checkVersion(c); err == nil {
			err = checkCaughtUp(onLeader(ctx), c)
		}
		if err == nil {
			err = p.admit(onLeader(ctx), c)
		}
		// After this one error the client has moved to the leader that the server named.
		if !hasCode(err, client.ErrorCodeNotLeader) {
			break
		}
	}
	if err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

// checkVersion connects. It also keeps the client from reading events of anything that
// does not say it is an EventStoreDB: the client ends the process if one lacks its time.
func checkVersion(c *client.Client) error {
	v, err := c.GetServerVersion()
	switch {
	case err != nil:
		return fmt.Errorf("cannot connect to EventStoreDB: %w", err)
	case v.Major < 24 || v.Major == 24 && v.Minor < 10: // 23.10 passes over a commit when it is followed from a scavenged position
		return refusal{fmt.Errorf("the server gives its version as %d.%d; Jobledger needs EventStoreDB 24.10 or later", v.Major, v.Minor)}
	}
	return nil
}

// checkCaughtUp fails while the leader is newly elected. Such a node answers reads from an index that lags, so its log
// seems shorter, but it takes no writes until it has caught up. The write that asks it expects a revision that no
// stream reaches, and so never stores anything.
func checkCaughtUp(ctx context.Context, c *client.Client) error {
	probe := client.EventData{EventType: "$probe", ContentType: client.ContentTypeBinary}
	_, err := c.AppendToStream(ctx, fillerStream, expecting(math.MaxInt32-1), probe)
	if hasCode(err, client.ErrorCodeWrongExpectedVersion) {
		return nil
	}
	return fmt.Errorf("ask whether the leader of EventStoreDB takes writes: %w", cmp.Or(err, errors.New("it stored a probe")))
}

func (p *clients) put(c *client.Client) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open.Err() != nil || len(p.idle) >= maxCalls {
		_ = c.Close()
		return
	}
	p.idle = append(p.idle, c)
}

func (p *clients) closeIdle() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.idle {
		_ = c.Close()
	}
	p.idle = nil
}

// close waits for discoveries under way, which gossipTimeout bounds. A client that is on loan is closed on its return.
func (p *clients) close() {
	p.stop()
	p.closeIdle()
	p.dialing.Wait()
}

// refusal is an error that trying again cannot mend.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// hasCode looks through wrapped errors, which the client's FromError does not.
func hasCode(err error, code client.ErrorCode) bool {
	e, ok := errors.AsType[*client.Error](err)
	return ok && e.Code() == code
}

// answered reports whether an error is a definite answer. After any other, the outcome is unknown.
func answered(err error) bool {
	if _, refused := errors.AsType[refusal](err); refused || errors.Is(err, ledger.ErrClosed) {
		return true
	}
	switch status.Code(err) {
	case codes.InvalidArgument, codes.PermissionDenied, codes.Unauthenticated:
		return true
	default:
		return hasCode(err, client.ErrorCodeWrongExpectedVersion) || hasCode(err, client.ErrorCodeStreamDeleted)
	}
}

// unlessPassing stops the retries for an error, of either database, that the same call would meet again.
func unlessPassing(err error) error {
	if answered(err) || pg.IsPermanent(err) {
		return retry.Stop(err)
	}
	return err
}
