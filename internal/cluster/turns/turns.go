// Package turns is the rule by which priorities share anything that is scarce: the most
// urgent goes first, but one that has been passed too often goes before it.
package turns

import "github.com/jobledger/jobledger/domain"

// Passes returns how many starts of more urgent jobs a priority lets pass. Low thus gets one start
// in 16. Normal lets one fewer pass, since low may be overdue at the same time and then goes first.
func Passes(p domain.Priority) int {
	if p == domain.LowPriority {
		return 15
	}
	return 14
}

// Rank orders those who wait. The greatest goes first, and zero means that nobody waits.
type Rank int

// RankOf returns the rank of a priority that has been passed so many times.
func RankOf(p domain.Priority, passed int) Rank {
	if passed >= Passes(p) {
		return Rank(2*domain.HighPriority - p)
	}
	return Rank(p)
}

// Overdue reports whether the rank goes before high.
func (r Rank) Overdue() bool { return r > Rank(domain.HighPriority) }

// Priority returns the priority that has the rank.
func (r Rank) Priority() domain.Priority {
	if r.Overdue() {
		return 2*domain.HighPriority - domain.Priority(r)
	}
	return domain.Priority(r)
}

// Waiting is a set of priorities.
type Waiting uint8

// With returns the set with one more.
func (w Waiting) With(p domain.Priority) Waiting { return w | 1<<p }

// Has reports whether a priority is in the set.
func (w Waiting) Has(p domain.Priority) bool { return w&(1<<p) != 0 }

// Mixed reports whether the set has several priorities.
func (w Waiting) Mixed() bool { return w&(w-1) != 0 }

// MostUrgent returns the set's greatest priority, or zero if it is empty.
func (w Waiting) MostUrgent() domain.Priority { return new(Counter).Next(w).Priority() }

// Each holds something for each priority.
type Each[T any] [domain.HighPriority]T

// Of returns what belongs to a priority, which must not be zero.
func (e *Each[T]) Of(p domain.Priority) *T { return &e[p-1] }

// Where returns the priorities for which something holds.
func (e *Each[T]) Where(holds func(*T) bool) (w Waiting) {
	for p := domain.LowPriority; p <= domain.HighPriority; p++ {
		if holds(e.Of(p)) {
			w = w.With(p)
		}
	}
	return w
}

// Counter knows how often each priority has been passed since its last start.
type Counter struct{ passed Each[int] }

// Next returns the rank of the priority whose turn it is.
func (c *Counter) Next(waiting Waiting) (best Rank) {
	for p := domain.LowPriority; p <= domain.HighPriority; p++ {
		if waiting.Has(p) {
			best = max(best, RankOf(p, *c.passed.Of(p)))
		}
	}
	return best
}

// Pass counts a start, here or elsewhere, against the less urgent ones that could have had it.
func (c *Counter) Pass(started domain.Priority, waiting Waiting) {
	for p := domain.LowPriority; p < started; p++ {
		if waiting.Has(p) {
			*c.passed.Of(p)++
		}
	}
}

// Served notes that a priority has had its turn.
func (c *Counter) Served(p domain.Priority) { *c.passed.Of(p) = 0 }
