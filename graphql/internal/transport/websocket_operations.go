package transport

import (
	"context"
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/graphql/internal/exec"
)

const (
	maxOperations = 100 // at once, on a socket
	maxIDBytes    = 256
)

// begin starts an operation. A subscription's start is fixed before the next message is read, so
// that it has the events of a mutation sent behind it, and a pong tells that it is in place.
// The message's body keeps its room until a query or mutation has ended, or a subscription is in place.
func (s *socket) begin(ctx context.Context, m message, body *intake.Body) {
	started := false
	defer func() {
		if !started {
			body.Release()
		}
	}()
	var p parameters
	if m.ID == "" || len(m.ID) > maxIDBytes || json.Unmarshal(m.Payload, &p) != nil || p.Query == nil || !isObjectOrNull(p.Variables) {
		s.close(closeBadRequest, "subscribe needs an id of at most %d bytes, and a payload with a query", maxIDBytes)
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	taken, full := s.operations[m.ID] != nil, len(s.operations) >= maxOperations
	if !taken && !full {
		s.operations[m.ID] = &cancel
	}
	s.mu.Unlock()
	switch {
	case taken:
		cancel()
		s.close(closeIDTaken, "Subscriber for %s already exists", m.ID)
		return
	case full:
		cancel()
		_ = sendPayload(s, m.ID, "error", []*exec.Error{exec.Errorf(exec.LimitExceeded, "the socket runs its limit of %d operations", maxOperations)})
		return
	}
	s.turns <- struct{}{}
	ready := make(chan struct{})
	started = true
	body.Data = nil // p has a copy of all that is needed
	s.running.Go(func() {
		defer body.Release()
		defer func() { <-s.turns }()
		defer cancel()
		opened := sync.OnceFunc(func() { close(ready) })
		defer opened()
		errs := s.run(ctx, m.ID, exec.Request{Query: *p.Query, OperationName: p.OperationName, Variables: p.Variables}, body, opened)
		s.mu.Lock()
		if s.operations[m.ID] == &cancel {
			delete(s.operations, m.ID)
		}
		s.mu.Unlock()
		switch { // a failure to send closes the socket
		case ctx.Err() != nil:
		case errs != nil:
			_ = sendPayload(s, m.ID, "error", errs)
		default:
			_ = s.send(message{ID: m.ID, Type: "complete"})
		}
	})
	<-ready
}

func (s *socket) run(ctx context.Context, id string, request exec.Request, body *intake.Body, opened func()) (errs []*exec.Error) {
	defer func() { // no HTTP server stands behind this goroutine
		if cause := recover(); cause != nil {
			errs = []*exec.Error{s.Schema.Explain(ctx, fmt.Errorf("panic: %v", cause))}
		}
	}()
	operation, errs := s.Schema.Prepare(request)
	if errs != nil {
		return errs
	}
	var err *exec.Error
	if operation.Kind == ast.Subscription {
		inPlace := func() {
			body.Release()
			opened()
		}
		err = s.stream(ctx, request, operation, "", inPlace, func(messages []exec.Message) error { return s.sendNext(id, messages) })
	} else {
		opened()
		var response exec.Response
		if response, err = s.execute(ctx, operation, ""); err == nil && ctx.Err() == nil {
			_ = sendPayload(s, id, "next", response)
		}
	}
	if err != nil {
		return []*exec.Error{err}
	}
	return nil
}

// end stops an operation that the client has completed, and frees its id.
func (s *socket) end(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.operations[id]; cancel != nil {
		(*cancel)()
		delete(s.operations, id)
	}
}
