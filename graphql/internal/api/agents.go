package api

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

func (s *system) addAgents(r *exec.Registry) {
	exec.Root(r, "Query.agents", auth.Read, func(ctx context.Context, _ exec.None) ([]agents.Agent, error) { return s.agents(ctx) })
	exec.Root(r, "Mutation.takeBackJobs", auth.Repair, s.takeBack)
	exec.Get(r, "Job.agent", func(j job) string {
		if j.Custody == nil {
			return ""
		}
		return j.Custody.Agent
	})
	exec.Get(r, "Job.reportedDoneBy", func(j job) string {
		if j.State.Finished() {
			return ""
		}
		return j.DoneBy
	})

	exec.Object[agents.Agent](r, "Agent")
	exec.Get(r, "Agent.lastSeenAt", func(a agents.Agent) time.Time { return a.SeenAt })
	exec.Get(r, "Agent.jobs", func(a agents.Agent) int64 { return a.Handed })
	exec.Get(r, "Agent.running", func(a agents.Agent) int64 { return a.Backlog.Running })
	exec.Get(r, "Agent.spooledSubmissions", func(a agents.Agent) int64 { return a.Backlog.Submissions })
	exec.Get(r, "Agent.spooledReports", func(a agents.Agent) int64 { return a.Backlog.Reports })
	exec.Get(r, "Agent.spoolBytes", func(a agents.Agent) int64 { return a.Backlog.Bytes })
	exec.Get(r, "Agent.spoolLimit", func(a agents.Agent) int64 { return a.Backlog.Limit })
}

func (s *system) agents(ctx context.Context) ([]agents.Agent, error) {
	if s.Agents == nil {
		return nil, nil
	}
	s.settle(ctx)
	return s.Agents.List(ctx, agents.Expected(s.Dependencies.Catalog))
}

func (s *system) takeBack(ctx context.Context, args struct{ Agent, Reason string }) (commands.Outcome, error) {
	if s.Agents == nil {
		return commands.Outcome{}, exec.Errorf(exec.NotFound, "there is no agent %.100q", args.Agent)
	}
	s.settle(ctx)
	return s.Agents.TakeBack(ctx, s.Dependencies.Catalog, args.Agent, requestOf(ctx, args.Reason))
}
