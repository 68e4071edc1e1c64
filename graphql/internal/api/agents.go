package api

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.agents", auth.Read, func(ctx context.Context, _ exec.None) ([]agents.Agent, error) { return s.agents(ctx) })
	exec.Root(r, "Mutation.takeBackJobs", auth.Repair, s.takeBack)
	exec.Get(r, "Job.agent", func(j job) string {
		if j.Custody == nil {
			return ""
		}
		return j.Custody.Agent
	})

	exec.Object[agents.Agent](r, "Agent")
	exec.Get(r, "Agent.lastSeenAt", func(a agents.Agent) time.Time { return a.SeenAt })
	exec.Get(r, "Agent.jobs", func(a agents.Agent) int64 { return a.Handed })
	exec.Get(r, "Agent.running", func(a agents.Agent) int64 { return a.Backlog.Running })
	exec.Get(r, "Agent.spooledSubmissions", func(a agents.Agent) int64 { return a.Backlog.Submissions })
	exec.Get(r, "Agent.spooledReports", func(a agents.Agent) int64 { return a.Backlog.Reports })
	exec.Get(r, "Agent.spoolBytes", func(a agents.Agent) int64 { return a.Backlog.Bytes })
	exec.Get(r, "Agent.spoolLimit", func(a agents.Agent) int64 { return a.Backlog.Limit })
})

func (s *system) agents(ctx context.Context) ([]agents.Agent, error) {
	if s.Agents == nil {
		return nil, nil
	}
	var expected []string
	for _, name := range s.Dependencies.Catalog.Names() {
		if t, _ := s.Dependencies.Catalog.Type(name); t.Agent != "" {
			expected = append(expected, t.Agent)
		}
	}
	s.settle(ctx)
	return s.Agents.List(ctx, expected)
}

func (s *system) takeBack(ctx context.Context, args struct{ Agent, Reason string }) (outcome commands.Outcome, err error) {
	if err := auth.PrincipalOf(ctx).RequireAllTypes("take back what may be of other job types"); err != nil {
		return outcome, err
	}
	if strings.TrimSpace(args.Reason) == "" || len(args.Reason) > domain.MaxTextBytes {
		return outcome, exec.Errorf(exec.BadInput, "taking jobs back needs a reason of up to %d bytes, which auditors will read", domain.MaxTextBytes)
	}
	known, err := s.agents(ctx)
	if err != nil {
		return outcome, err
	}
	if !slices.ContainsFunc(known, func(a agents.Agent) bool { return a.Name == args.Agent }) {
		return outcome, exec.Errorf(exec.NotFound, "there is no agent %.100q", args.Agent)
	}
	if outcome.Changed, err = s.Agents.TakeBack(ctx, args.Agent, requestOf(ctx, args.Reason)); err == nil && outcome.Changed > 0 {
		outcome.Position, err = s.Dependencies.Log.Head(ctx)
	}
	return outcome, err
}
