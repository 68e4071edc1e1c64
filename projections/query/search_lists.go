package query

import (
	"fmt"
	"slices"

	"github.com/jobledger/jobledger/domain"
)

// maxTypeBranches is up to how many types are each read from their index in order. Branches multiply, so more go into one.
const maxTypeBranches = 10

// typeBranches returns the ways to have one of the Types. They do not overlap.
func (s *search) typeBranches() (ways []branch) {
	if len(s.Types) > maxTypeBranches || len(s.Types) > 1 && s.Search != "" {
		return []branch{{{origins, "type = ANY (@types)"}}}
	}
	for i, name := range s.Types {
		if !slices.Contains(s.Types[:i], name) {
			ways = append(ways, branch{{origins, fmt.Sprintf("type = (@types::text[])[%d]", i+1)}})
		}
	}
	return ways
}

// LongLived is the condition of the indexes on last_position. Since a job mostly ends soon after it is
// created, its position says roughly when it last changed, and only the others need to be in those indexes.
const LongLived = "last_position - position > 10000"

// changeBranches returns the ways to have changed since a position. They do not overlap.
func changeBranches(since domain.Position) (ways []branch) {
	const span = 10_000 // as in LongLived
	changed := fmt.Sprintf("last_position > %d", since)
	if since <= span {
		return []branch{{{unfinished, changed}}, {{finished, changed}}}
	}
	for _, view := range []string{unfinished, finished} {
		ways = append(ways,
			branch{{view, fmt.Sprintf("position > %d AND %s", since-span, changed)}},
			// The array keeps the planner from walking through all older jobs in their order.
			branch{{view, fmt.Sprintf("position = ANY (ARRAY(SELECT position FROM jobledger.%s WHERE %s AND %s AND position <= %d))",
				view, changed, LongLived, since-span)}})
	}
	return ways
}
