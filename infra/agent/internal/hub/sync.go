package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

// sync records an agent's reports, and then tells it all that it holds. It needs no memory of earlier calls.
func (h *Hub) sync(ctx context.Context, s *wire.Sync) (work wire.Work, _ error) {
	caller := auth.PrincipalOf(ctx)
	if err := tooMany("reports", len(s.Reports)); err != nil {
		return work, err
	}
	if len(s.Reports) > 0 {
		if err := h.Registry.Record(ctx, s.Agent, s.Reports, caller.Sees); err != nil {
			return work, err
		}
	}
	held, err := h.Registry.Held(ctx, s.Agent)
	if err != nil {
		return work, err
	}
	sources := s.Sources[:min(len(s.Sources), agents.MaxChannels)]
	for i := range sources {
		sources[i].Clean()
	}
	own, err := h.Registry.CheckIn(ctx, s.Agent, s.Spool, s.Backlog, sources, len(held) > 0)
	if err != nil {
		return work, err
	}
	version, err := h.Dependencies.Configurations.Own(ctx)
	if err != nil {
		return work, err
	}
	work = h.types(s.Agent, caller, version)
	if !own {
		work.Types, work.Refusal = nil, fmt.Sprintf("another spool has the name %q. Stop that agent; if it is lost, run 'jobledger agents take-back %s'", s.Agent, s.Agent)
	} else if err := h.list(ctx, held, &work); err != nil {
		return work, err
	}
	if work.Digest, err = digest(work); err == nil && work.Digest == s.Digest {
		return wire.Work{Digest: s.Digest}, nil
	}
	return work, err
}

func digest(work wire.Work) (string, error) {
	work.Jobs = slices.Clone(work.Jobs)
	for i := range work.Jobs {
		work.Jobs[i].Fence = 0
	}
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode(work)
	return hex.EncodeToString(hash.Sum(nil)), err
}

func (h *Hub) types(agent string, caller auth.Principal, version int) wire.Work {
	work := wire.Work{Types: map[string]wire.Type{}, MaxPayload: h.Dependencies.MaxPayload}
	for _, name := range h.Dependencies.Catalog.Names() {
		if !caller.Sees(name) {
			continue
		}
		work.Known = append(work.Known, name)
		if t, _ := h.Dependencies.Catalog.Type(name); t.Agent == agent {
			sent := h.Programs[name]
			sent.Configuration = version
			sent.Attempts = t.Attempts
			sent.Backoff = t.Backoff
			sent.MaxBackoff = t.MaxBackoff
			sent.Timeout = t.Timeout
			sent.Concurrency = min(cmp.Or(t.Concurrency, t.NodeConcurrency), cmp.Or(t.NodeConcurrency, t.Concurrency))
			work.Types[name] = sent
		}
	}
	return work
}

func (h *Hub) list(ctx context.Context, held []agents.Held, work *wire.Work) error {
	if len(held) == 0 {
		return nil
	}
	if len(held) == agents.MaxHeld {
		work.Through = held[len(held)-1].Position
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.cluster.Refresh(ctx, h.Registry.Log); err != nil {
		return err
	}
	for _, j := range held {
		if !auth.PrincipalOf(ctx).Sees(j.Type) {
			continue
		}
		work.Jobs = append(work.Jobs, wire.Job{
			ID: j.ID, HandedAt: j.Custody.HandedAt, Position: j.Position, Type: j.Type, Queues: j.Queues, Priority: priorityOf(&j.Job.Job),
			After: j.Custody.After, Ready: j.Ready, Fence: j.Fence, Attempt: j.Attempt, Uncounted: j.Uncounted, Failures: j.Failures,
			Running: j.State == domain.Running, Paused: h.cluster.PausedAtAgent(&j.Job.Job), Recalled: j.Recalled(), Cancel: j.CancelError(),
		})
	}
	return nil
}

// priorityOf returns zero for normal, so that such a job takes no more room on the link and in the spool.
func priorityOf(j *domain.Job) domain.Priority {
	if urgency := j.Urgency(); urgency != domain.NormalPriority {
		return urgency
	}
	return 0
}

func (h *Hub) payloads(ctx context.Context, f *wire.Fetch) (fetched wire.Fetched, _ error) {
	if err := tooMany("jobs", len(f.Jobs)); err != nil {
		return fetched, err
	}
	jobs, err := h.Registry.Reads.JobsByID(ctx, f.Jobs)
	if err != nil {
		return fetched, err
	}
	var size int64
	jobs = slices.DeleteFunc(jobs, func(j *query.Job) bool {
		if size > wire.BatchBytes || j == nil || j.Custody == nil || j.Custody.Agent != f.Agent || !auth.PrincipalOf(ctx).Sees(j.Type) {
			return true
		}
		size += j.PayloadSize
		return false
	})
	contents, err := h.Registry.Reads.Payloads(ctx, jobs)
	if err != nil {
		return fetched, err
	}
	creations, err := h.Registry.Reads.Creations(ctx, jobs)
	if err != nil {
		return fetched, err
	}
	for i, content := range contents {
		reader, err := content.Open(ctx)
		if err != nil {
			return fetched, err
		}
		data, err := io.ReadAll(reader)
		if err != nil {
			return fetched, err
		}
		fetched.Payloads = append(fetched.Payloads, wire.Payload{
			Job: jobs[i].ID, HandedAt: jobs[i].Custody.HandedAt, ContentType: content.Type, SHA256: content.SHA256, Data: data, Format: content.Format,
			Position: jobs[i].Position, CreatedAt: jobs[i].CreatedAt, CreatedBy: jobs[i].Actor, Attributes: jobs[i].Attributes,
			MoreValues: jobs[i].MoreValues, Truncated: jobs[i].Truncated, Origin: creations[i].Origin, Trace: creations[i].Trace,
		})
	}
	return fetched, nil
}
