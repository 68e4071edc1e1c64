package query

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

const (
	links        = "job_links"
	awaitsSome   = "EXISTS (SELECT FROM jobledger.awaited_follow_ups WHERE parent_position = position)"
	hasSucceeded = "state = 'SUCCEEDED' AND NOT " + awaitsSome
)

// outcomeBranches gives the ways to have an outcome, as domain.OutcomeOf decides it. They do not overlap.
func outcomeBranches(outcome domain.Outcome) []branch {
	switch outcome {
	case domain.OutcomeSucceeded:
		return []branch{{{finished, "ignored IS NULL AND " + hasSucceeded}}}
	case domain.OutcomeIgnored:
		return []branch{{{finished, "ignored IS NOT NULL AND " + hasSucceeded}}}
	}
	var states []domain.State
	for _, state := range domain.States() {
		if domain.OutcomeOf(state, false, false) == outcome {
			states = append(states, state)
		}
	}
	ways := stateBranches(states)
	if outcome == domain.OutcomeOpen {
		ways = append(ways, branch{{finished, awaitsSome}})
	}
	return ways
}

// byFlow gives the ways to match the parts of a filter by which an Account counts.
func (s *search) byFlow() []branch {
	var b branch
	if s.ParentType != "" {
		b = append(b, condition{links, "parent_type = @parentType"})
	}
	if s.Copies {
		b = append(b, condition{links, "original IS NOT NULL"})
	}
	if s.Outcome == "" {
		return []branch{b}
	}
	return combine([]branch{b}, outcomeBranches(s.Outcome))
}

// addFlowArguments gives NULL, which matches nothing, for a parent's type that does not exist for the caller.
func (s *search) addFlowArguments(ctx context.Context, args pgx.NamedArgs) {
	args["parentType"] = nil
	if storable(s.ParentType) && auth.PrincipalOf(ctx).Sees(s.ParentType) {
		args["parentType"] = s.ParentType
	}
}
