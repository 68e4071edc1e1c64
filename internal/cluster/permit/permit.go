// Package permit shares resources among the nodes.
//
// All nodes keep one small book. Each says in it what it holds and what it wants,
// takes what the rule in Settle allows, and writes the book back on condition
// that nobody else has. So nobody holds a lock, and a lost reply does no harm: the
// node's next entry replaces its last.
package permit

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
)

const (
	// rateSlack is how much of a rate that went unused may be made up for, so that
	// the time between a permit and its use does not lower the rate.
	rateSlack = 20 * time.Millisecond
	// A run that waits asks again after an eighth of its wait so far, within these.
	shortestPoll, longestPoll = 2 * time.Millisecond, 100 * time.Millisecond
)

// TypeResource names the resource that stands for a job type's own concurrency. No other can have such a name.
func TypeResource(jobType string) string { return "\t" + jobType }

// Book is who holds and who wants which resources.
type Book struct {
	// Claims are in the order in which those of one priority are served.
	Claims []Claim `json:"claims"`
	// Next is when each rated resource may next be used.
	Next map[string]time.Time `json:"next,omitempty"`
}

// Claim is one run's permits for one job type. A permit covers all the type's resources.
type Claim struct {
	Run       string   `json:"run"`
	Type      string   `json:"type"`
	Resources []string `json:"resources"`
	Held      int      `json:"held"`
	Wanted    int      `json:"wanted"`
	// Until is when the last of its jobs would have timed out. Only then do a dead run's permits lapse.
	Until time.Time `json:"until"`
	// Lasts is how far a new permit moves Until from now.
	Lasts time.Duration `json:"-"`
	Since time.Time     `json:"since,omitzero"` // when it began to wait

	// Priority is that of the jobs for which it wants permits, and zero for normal.
	Priority domain.Priority `json:"priority,omitzero"`
	// Passed is how many permits have gone to more urgent claims since it was last served.
	Passed int `json:"passed,omitzero"`
}

// Demand is all that one run holds and wants.
type Demand struct {
	Run    string
	Claims []Claim
	Limits map[string]domain.Limit // of the resources that the run knows
	Live   []string                // the runs that are alive
}

func (d Demand) index(jobType string) int {
	return slices.IndexFunc(d.Claims, func(c Claim) bool { return c.Type == jobType })
}

// Grant is the answer to a Demand.
type Grant struct {
	Permits []int     // new ones, for each of the demand's claims
	AskAt   time.Time // when to ask again for what was not granted
}

// Store keeps the book.
type Store interface {
	// Load returns the book, its version and the database's time.
	Load(ctx context.Context) (book Book, version int64, now time.Time, err error)
	// Save durably replaces the book if it still has that version.
	Save(ctx context.Context, book Book, version int64) (saved bool, err error)
}

// Exchange enters a demand into the stored book.
func Exchange(ctx context.Context, store Store, demand Demand) (Grant, error) {
	for {
		book, version, now, err := store.Load(ctx)
		if err != nil {
			return Grant{}, err
		}
		next, grant, changed := book.Settle(demand, now)
		if !changed {
			return grant, nil
		}
		if saved, err := store.Save(ctx, next, version); saved || err != nil {
			return grant, err
		}
	}
}

// Holding returns the claims that count at a time.
func (b Book) Holding(alive func(run string) bool, now time.Time) []Claim {
	var claims []Claim
	for _, c := range b.Claims {
		if !alive(c.Run) {
			if !now.Before(c.Until) {
				continue
			}
			c.Wanted = 0
		}
		claims = append(claims, c)
	}
	return claims
}

// Settle is the rule. Priorities go by the rule of package turns, and among equals those who have waited
// longer come first, but only if they could be served now; whoever is served goes to the back.
func (b Book) Settle(d Demand, now time.Time) (next Book, grant Grant, changed bool) {
	next = Book{Claims: b.entered(d, now), Next: maps.Clone(b.Next)}
	s := supply{limits: d.Limits, now: now, used: map[string]int{}, next: map[string]time.Time{}}
	maps.Copy(s.next, b.Next)
	for _, c := range next.Claims {
		for _, name := range c.Resources {
			s.used[name] += c.Held
		}
	}
	grant.Permits = make([]int, len(d.Claims))
	var waiting, served []Claim
	slices.SortStableFunc(next.Claims, func(a, b Claim) int { return cmp.Compare(b.rank(), a.rank()) })
	for _, c := range next.Claims {
		// What another run could take is set aside for it, though it takes it only when it asks.
		n := s.take(c.Resources, c.atOnce(next.Claims))
		if c.Run == d.Run && n > 0 {
			grant.Permits[d.index(c.Type)] = n
			c.Held += n
			c.Wanted -= n
			c.Since, c.Until = now, now.Add(c.Lasts)
			c.Passed = 0
			next.spend(c.Resources, n, d.Limits, now)
			served = append(served, c)
		} else if c.Held > 0 || c.Wanted > 0 {
			waiting = append(waiting, c)
		}
		if c.Run == d.Run && c.Wanted > 0 {
			if at := next.askAt(c, now); grant.AskAt.IsZero() || at.Before(grant.AskAt) {
				grant.AskAt = at
			}
		}
	}
	next.Claims = slices.Concat(waiting, served)
	for _, c := range served {
		next.pass(c, grant.Permits[d.index(c.Type)])
	}
	maps.DeleteFunc(next.Next, func(_ string, at time.Time) bool { return at.Before(now.Add(-rateSlack)) })
	return next, grant, len(served) > 0 || !slices.EqualFunc(next.Claims, b.Claims, Claim.same)
}

// same ignores what only a waiting run's asking again would change.
func (c Claim) same(other Claim) bool {
	return c.Run == other.Run && c.Type == other.Type && c.Held == other.Held && c.Wanted == other.Wanted && c.Priority == other.Priority &&
		(c.Held == 0 || !c.Until.After(other.Until))
}

// entered returns the claims with the demand's in place of the run's last. One that was waiting keeps its place.
func (b Book) entered(d Demand, now time.Time) (claims []Claim) {
	fresh := slices.Clone(d.Claims)
	for _, c := range b.Holding(func(run string) bool { return run == d.Run || slices.Contains(d.Live, run) }, now) {
		if c.Run != d.Run {
			claims = append(claims, c)
			continue
		}
		i := slices.IndexFunc(fresh, func(mine Claim) bool { return mine.Type == c.Type })
		if i >= 0 && (c.Wanted > 0 || fresh[i].Wanted == 0) {
			fresh[i].Since = c.Since
			if fresh[i].Priority == c.Priority {
				fresh[i].Passed = c.Passed
			}
			claims = append(claims, fresh[i])
			fresh = slices.Delete(fresh, i, i+1)
		}
	}
	for _, c := range fresh {
		c.Since = now
		claims = append(claims, c)
	}
	return claims
}

func (b *Book) spend(resources []string, n int, limits map[string]domain.Limit, now time.Time) {
	for _, name := range resources {
		if rate := limits[name].Rate; rate.Jobs > 0 {
			if b.Next == nil {
				b.Next = map[string]time.Time{}
			}
			b.Next[name] = due(b.Next[name], rate, now).Add(time.Duration(n) * interval(rate))
		}
	}
}

func (b Book) askAt(c Claim, now time.Time) time.Time {
	at := now.Add(min(max(now.Sub(c.Since)/8, shortestPoll), longestPoll))
	for _, name := range c.Resources {
		// Not past the longest poll, since an operator may raise the rate.
		if next := b.Next[name]; next.After(at) {
			at = now.Add(min(next.Sub(now), longestPoll))
		}
	}
	return at
}

func interval(rate domain.Rate) time.Duration { return max(rate.Per/time.Duration(rate.Jobs), 1) }

// due returns the time of a rate's next permit, which lies at most the slack before now and one interval after.
func due(next time.Time, rate domain.Rate, now time.Time) time.Time {
	return now.Add(min(max(next.Sub(now), -rateSlack), interval(rate)))
}

// supply is what is left to hand out during one Settle.
type supply struct {
	limits map[string]domain.Limit
	now    time.Time
	used   map[string]int
	next   map[string]time.Time
}

// take takes as many permits as all the resources allow, up to wanted.
func (s supply) take(resources []string, wanted int) int {
	for _, name := range resources {
		limit := s.limits[name]
		if limit.Concurrency > 0 {
			wanted = min(wanted, limit.Concurrency-s.used[name])
		}
		if limit.Rate.Jobs > 0 {
			late := s.now.Sub(due(s.next[name], limit.Rate, s.now))
			if late < 0 {
				return 0
			}
			wanted = min(wanted, int(late/interval(limit.Rate))+1)
		}
	}
	if wanted <= 0 {
		return 0
	}
	for _, name := range resources {
		s.used[name] += wanted
	}
	(&Book{Next: s.next}).spend(resources, wanted, s.limits, s.now)
	return wanted
}
