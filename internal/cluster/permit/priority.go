package permit

import (
	"slices"

	"github.com/jobledger/jobledger/internal/cluster/turns"
)

func (c Claim) rank() turns.Rank { return turns.RankOf(c.Priority.OrNormal(), c.Passed) }

// passes reports whether a permit for the claim passes a less urgent one that waits for the same resource.
func (c Claim) passes(other Claim) bool {
	return other.Wanted > 0 && other.Priority.OrNormal() < c.Priority.OrNormal() &&
		slices.ContainsFunc(c.Resources, func(name string) bool { return slices.Contains(other.Resources, name) })
}

// atOnce is how many permits the claim may take in one go: one if it is
// overdue, and otherwise no more than make a claim that it passes overdue.
func (c Claim) atOnce(all []Claim) int {
	if c.rank().Overdue() {
		return min(c.Wanted, 1)
	}
	n := c.Wanted
	for _, other := range all {
		if c.passes(other) && !other.rank().Overdue() {
			n = min(n, turns.Passes(other.Priority)-other.Passed)
		}
	}
	return n
}

// pass counts a claim's new permits against those that it has passed.
func (b *Book) pass(served Claim, permits int) {
	for i := range b.Claims {
		if served.passes(b.Claims[i]) {
			b.Claims[i].Passed += permits
		}
	}
}
