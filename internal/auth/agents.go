package auth

import (
	"fmt"
	"slices"

	"github.com/jobledger/jobledger/domain"
)

// RequireAgent returns a *ForbiddenError unless the principal may speak for an agent, and so
// be given its jobs and secrets. An admin may speak for any.
func (p Principal) RequireAgent(name string) error {
	if err := p.Require(ActAsAgent); err != nil || p.Role == Admin || slices.Contains(p.Agents, name) {
		return err
	}
	return &ForbiddenError{fmt.Sprintf(
		"%q may speak for the agent %s, and not for %.140q. Correct --name, or use a token that is bound to this agent: "+
			"'jobledger token create NAME --role agent --agent AGENT' makes one", p.Name, join(p.Agents), name)}
}

// bound returns a token's holder with its agents, which are by default the one of its own name.
func (p Principal) bound() Principal {
	if p.Role == Agent && len(p.Agents) == 0 {
		p.Agents = []string{p.Name}
	}
	return p
}

func (p Principal) checkAgents() error {
	if len(p.Agents) > 0 && p.Role != Agent {
		return fmt.Errorf("only a token with the role agent speaks for an agent, and this one has the role %s", p.Role)
	}
	for _, name := range p.Agents {
		if err := domain.CheckName("agent's name", name); err != nil {
			return err
		}
	}
	return nil
}
