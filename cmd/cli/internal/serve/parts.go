package serve

import (
	"context"
	"path/filepath"

	"github.com/jobledger/jobledger/cmd/cli/internal/metrics"
	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/engine/alerts"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/infra/agent"
	"github.com/jobledger/jobledger/infra/console"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/auth"
)

// A servePart adds to a node once its system is open, and before anything runs.
type servePart func(s *server) error

// serveParts is what a node has beside its engine and its API.
var serveParts = []servePart{
	addRehearsals,
	securePort,
	serveMetrics,
	sendAlerts,
	askForTokens,
	acceptOIDC, // beside the tokens, so it follows them
	answerAgents,
	serveAudit,
	serveConsole,
	pollFileSources,
}

func serveMetrics(s *server) error {
	mount := httpapi.Mount{Pattern: "/metrics", Public: s.Config.Auth.PublicMetrics, Handler: metrics.New(metrics.Options{
		Node: s.node.Name, Version: s.Version, Types: s.system.Catalog.Names(), Reads: s.system.Reads, Leases: s.system.Leases, Waiting: s.system.Waiting,
		Refused: s.system.Refused, Expectations: s.system.Expectations, Channels: s.system.AllChannels, Logger: s.Logger,
	})}
	if !mount.Public {
		mount.Permission, mount.AllTypes = auth.Read, true
	}
	s.api.Mounts = append(s.api.Mounts, mount)
	return nil
}

func sendAlerts(s *server) error {
	c := s.Config.Alerts
	if c == nil {
		return nil
	}
	client, err := web.ClientTrusting("alerts.ca_file", c.CAFile)
	if err != nil {
		return err
	}
	s.node.Alerts = &alerts.Webhook{URL: c.URL, Headers: c.Headers, Client: client, StalledFor: c.StalledFor, WaitingFor: c.WaitingFor, Every: c.Every}
	return nil
}

func serveAudit(s *server) error {
	s.graphql.Sealer = s.system.Sealer
	s.api.Sealer = s.system.Sealer
	s.tasks = append(s.tasks, func(ctx context.Context) error {
		s.system.Sealer.Watch(ctx, s.node.Name)
		return nil
	})
	return nil
}

func answerAgents(s *server) error {
	programs := map[string]agents.Program{}
	for name, t := range s.Config.JobTypes {
		if t.Agent == "" {
			continue
		}
		program := agents.Program{Command: t.AsWritten, Dir: string(t.AgentDir), Env: t.Env, Workers: t.Workers, Secrets: t.FromVariables}
		if t.Script != "" {
			program.Script, program.ScriptName = t.ScriptText, filepath.Base(string(t.Script))
		}
		programs[name] = program
	}
	s.graphql.Agents = &s.system.Agents
	s.api.Mounts = append(s.api.Mounts, httpapi.Mount{
		Pattern: agents.Path + "{call}", Permission: auth.ActAsAgent,
		Handler: agent.NewHub(s.system.Dependencies, s.system.Agents, programs, s.Logger),
	})
	return nil
}

// pollFileSources gives each source to the node that it is bound to, or else to the leader.
func pollFileSources(s *server) error {
	sources, err := setup.FileSources(s.Config, s.system.Catalog.Names())
	for name, folder := range sources {
		entry := s.Config.Sources[name]
		source := channels.Source{
			Info: channels.Info{Name: name, Kind: entry.Scheme(), Node: entry.Node, Address: entry.URL, JobType: entry.Type},
			Run:  func(ctx context.Context, observer channels.Observer) { folder.Run(ctx, s.system.Intake, observer) },
		}
		if entry.Node == s.node.Name {
			s.tasks = append(s.tasks, func(ctx context.Context) error { return s.system.Channels.Poll(ctx, source, s.node.Name) })
		} else {
			s.node.Sources = append(s.node.Sources, source)
		}
	}
	return err
}

func serveConsole(s *server) error {
	signIn, err := s.consoleSignIn()
	if err != nil {
		return err
	}
	files := console.New(signIn)
	for _, pattern := range []string{"/{$}", "/assets/"} {
		s.api.Mounts = append(s.api.Mounts, httpapi.Mount{Pattern: pattern, Handler: files, Public: true})
	}
	return nil
}
