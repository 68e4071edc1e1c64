package agents

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

// Expected names the agents that run one of the job types.
func Expected(types intake.Types) (names []string) {
	for _, name := range types.Names() {
		if t, _ := types.Type(name); t.Agent != "" {
			names = append(names, t.Agent)
		}
	}
	return names
}

// TakeBack is the operator's command to take all of an agent's jobs from it by force.
func (reg Registry) TakeBack(ctx context.Context, types intake.Types, agent string, r domain.Request) (outcome commands.Outcome, err error) {
	if err := auth.PrincipalOf(ctx).RequireAllTypes("take back what may be of other job types"); err != nil {
		return outcome, err
	}
	if strings.TrimSpace(r.Reason) == "" || len(r.Reason) > domain.MaxTextBytes {
		err := fmt.Errorf("taking jobs back needs a reason of up to %d bytes, which auditors will read", domain.MaxTextBytes)
		return outcome, &commands.Error{Code: commands.Invalid, Err: err}
	}
	known, err := reg.List(ctx, Expected(types))
	if err != nil {
		return outcome, err
	}
	if !slices.ContainsFunc(known, func(a Agent) bool { return a.Name == agent }) {
		return outcome, &commands.Error{Code: commands.NotFound, Err: fmt.Errorf("there is no agent %.100q", agent)}
	}
	outcome.Changed, err = reg.takeAll(ctx, agent, r)
	if err == nil && outcome.Changed > 0 {
		outcome.Position, err = reg.Log.Head(ctx)
	}
	return outcome, err
}
