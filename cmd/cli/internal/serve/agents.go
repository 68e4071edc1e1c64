package serve

import (
	"os"
	"path/filepath"

	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/auth"
)

func answerAgents(s *server) error {
	programs := map[string]agents.Program{}
	for name, t := range s.Config.JobTypes {
		if t.Agent == "" {
			continue
		}
		program := agents.Program{Command: t.AsWritten, Dir: string(t.AgentDir), Env: t.Env, Secrets: t.FromVariables}
		if t.Script != "" {
			script, err := os.ReadFile(string(t.Script))
			if err != nil {
				return t.Place.Errorf("job_types.%s.script: %w", name, err)
			}
			program.Script, program.ScriptName = script, filepath.Base(string(t.Script))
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
