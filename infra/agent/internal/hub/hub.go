// Package hub is the route on a node that agents call.
package hub

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/problem"
)

const (
	// callTimeout leaves a slow link time for the largest payload.
	callTimeout = 10 * time.Minute
	roomTimeout = 10 * time.Second
	maxCalls    = 16 // at once
)

// Hub answers agents. The caller is the principal in the request's context.
type Hub struct {
	Dependencies *intake.Dependencies
	Registry     agents.Registry
	Programs     map[string]wire.Type // by job type; the catalog has the rest of each
	Logger       *slog.Logger

	turns     chan struct{}
	largeTurn chan struct{} // one uploaded payload is in memory at a time
	mu        sync.Mutex
	cluster   ledger.ClusterView
}

// Handler returns the route, whose pattern must name the call.
func (h *Hub) Handler() http.Handler {
	h.turns = make(chan struct{}, maxCalls)
	h.largeTurn = make(chan struct{}, 1)
	calls := map[string]http.HandlerFunc{
		wire.CallSubmit:   answer(h, func(f *wire.Forward) wire.Caller { return f.Caller }, h.submit),
		wire.CallSync:     answer(h, func(s *wire.Sync) wire.Caller { return s.Caller }, h.sync),
		wire.CallPayloads: answer(h, func(f *wire.Fetch) wire.Caller { return f.Caller }, h.payloads),
		wire.CallRefusals: answer(h, func(r *wire.Refusals) wire.Caller { return r.Caller }, h.refusals),
		wire.CallUpload:   answer(h, func(p *wire.Part) wire.Caller { return p.Caller }, h.upload),
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		call := calls[r.PathValue("call")]
		if call == nil || r.Method != http.MethodPost {
			problem.Write(w, http.StatusNotFound, fmt.Sprintf("there is no call %s %.100q. This node may be older than the agent", r.Method, r.URL.Path))
			return
		}
		select {
		case h.turns <- struct{}{}:
			defer func() { <-h.turns }()
			call(w, r)
		case <-r.Context().Done():
		}
	})
}

func answer[In, Out any](h *Hub, callerOf func(*In) wire.Caller, serve func(context.Context, *In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), callTimeout)
		defer cancel()
		deadline, _ := ctx.Deadline()
		control := http.NewResponseController(w)
		_, _ = control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline) // not every writer has deadlines
		body := h.Dependencies.Memory.Body(auth.PrincipalOf(ctx), roomTimeout)
		defer body.Release()
		var in In
		err := h.read(ctx, body, r)
		if errors.Is(err, intake.ErrNoRoom) {
			problem.Write(w, http.StatusServiceUnavailable, err.Error())
			return
		}
		if err == nil {
			err = json.Unmarshal(body.Data, &in)
			body.Data = nil // the room stays, for what was decoded
		}
		if err == nil {
			caller := callerOf(&in)
			err = errors.Join(domain.CheckName("agent's name", domain.AgentActor(caller.Agent)), domain.CheckName("agent's name", caller.Agent),
				domain.CheckName("spool's id", caller.Spool))
		}
		if err != nil {
			problem.Write(w, http.StatusBadRequest, "the agent's call cannot be read: "+err.Error())
			return
		}
		caller := callerOf(&in)
		if err := auth.PrincipalOf(ctx).RequireAgent(caller.Agent); err != nil {
			problem.Write(w, http.StatusForbidden, err.Error())
			return
		}
		out, err := serve(ctx, &in)
		refusal, isRefusal := errors.AsType[*commands.Error](err)
		switch {
		case isRefusal:
			problem.Write(w, http.StatusServiceUnavailable, refusal.Error())
		case errors.Is(err, refused.ErrIncomplete):
			problem.Write(w, http.StatusConflict, err.Error())
		case err != nil:
			h.Logger.Warn("an agent's call failed", "agent", caller.Agent, "error", err)
			problem.Write(w, http.StatusServiceUnavailable, problem.Cause(err))
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(out) // the agent asks again
		}
	}
}

// read takes in a call's body, with room for decoding it.
func (h *Hub) read(ctx context.Context, body *intake.Body, r *http.Request) error {
	// A full batch and then the largest payload, in base64. An agent may have taken that before it heard of our limit.
	limit := 2 * (max(h.Dependencies.MaxPayload, wire.DefaultMaxPayload) + 2*wire.BatchBytes)
	var err error
	if r.ContentLength <= limit {
		err = body.Reserve(ctx, 2*r.ContentLength)
	}
	if err == nil {
		err = body.Read(ctx, r.Body, r.ContentLength, limit)
	}
	if errors.Is(err, intake.ErrTooLong) {
		return fmt.Errorf("it has over %d bytes. Raise the cluster's max_payload to the agent's", limit)
	}
	return err
}

func tooMany(what string, n int) error {
	if n <= wire.BatchItems {
		return nil
	}
	return &commands.Error{Code: commands.TooLarge, Err: fmt.Errorf("the call has %d %s; the limit is %d", n, what, wire.BatchItems)}
}
