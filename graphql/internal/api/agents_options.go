package api

import "github.com/jobledger/jobledger/internal/agents"

// AgentOptions is the cluster's side of its remote agents. It may be left out if there are none.
type AgentOptions struct {
	Agents *agents.Desk
}
