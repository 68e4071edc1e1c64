package plan

import (
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/permit"
)

const (
	// permitLife is how long a permit waits for a worker before it is given back.
	permitLife = 100 * time.Millisecond
	// stopSlack is how long past its timeout a job may still be at work.
	stopSlack = 5 * time.Second
)

// permits is one job type's share of its resources. A job takes a permit when it
// starts and gives it back when it ends; permits are asked for only for jobs that wait.
type permits struct {
	resources []string // if there are none, the counts are never read
	free      int      // granted and not yet taken
	taken     int
	freeUntil time.Time
	until     time.Time    // when the latest job would have timed out
	entered   permit.Claim // what the book says
}

func (p *permits) available() bool { return len(p.resources) == 0 || p.free > 0 }

func (p *permits) take() { p.free, p.taken = p.free-1, p.taken+1 }

// putBack undoes take.
func (p *permits) putBack() { p.free, p.taken = p.free+1, p.taken-1 }

func (p *permits) release() { p.taken-- }

// claims is the state of the run's exchange with the book of permits.
type claims struct {
	asked []*typeState // for the demand in flight; nil if there is none
	askAt time.Time
}

// claim enters what the run holds and wants, if that has changed or it is time to ask again.
func (p *Plan) claim(now time.Time) {
	if p.claims.asked != nil {
		return
	}
	demand, due := permit.Demand{Run: p.Run}, false
	var asked []*typeState
	for _, t := range p.workers.listed {
		if len(t.permits.resources) == 0 {
			continue
		}
		c, entered := p.claimOf(t, now), t.permits.entered
		changed := c.Held != entered.Held || (c.Wanted > 0) != (entered.Wanted > 0) || (c.Wanted > 0 && c.Priority != entered.Priority)
		askAgain := c.Wanted > 0 && !now.Before(p.claims.askAt)
		outlastsEntry := c.Held > 0 && t.permits.until.After(entered.Until)
		due = due || changed || askAgain || outlastsEntry
		demand.Claims = append(demand.Claims, c)
		asked = append(asked, t)
		if c.Wanted > 0 {
			p.wakeBy(p.claims.askAt)
		}
	}
	if !due {
		return
	}
	demand.Limits = maps.Clone(p.Limits)
	for name := range demand.Limits {
		if limit, set := p.cluster.Limit(name); set {
			demand.Limits[name] = limit
		}
	}
	for _, m := range p.cluster.Members {
		demand.Live = append(demand.Live, m.Run)
	}
	p.claims.asked, p.effects.Claim = asked, &demand
}

func (p *Plan) claimOf(t *typeState, now time.Time) permit.Claim {
	if t.permits.free > 0 {
		if p.draining || t.waiting() == 0 || !now.Before(t.permits.freeUntil) {
			t.permits.free = 0
		} else {
			p.wakeBy(t.permits.freeUntil)
		}
	}
	c := permit.Claim{
		Run: p.Run, Type: t.jobType, Resources: t.permits.resources, Held: t.permits.free + t.permits.taken, Until: t.permits.entered.Until,
		Lasts: t.policy.Timeout + stopSlack,
	}
	if t.permits.until.After(c.Until) {
		c.Until = t.permits.until.Add(stopSlack)
	}
	paused := slices.ContainsFunc(c.Resources, func(name string) bool { return p.cluster.Paused(domain.PausedResource, name) })
	if !p.draining && !paused && !p.workers.suspects.isolation.blocksOthers() {
		priority, jobs := t.wanted(now)
		if priority != domain.NormalPriority {
			c.Priority = priority
		}
		// At least one, or a flood of other jobs, which leaves no worker free, would starve this type.
		c.Wanted = max(0, min(jobs, max(1, p.workers.free()))-t.permits.free)
	}
	return c
}

// Granted takes the answer to the demand that Step gave out.
func (p *Plan) Granted(demand *permit.Demand, grant permit.Grant, now time.Time) {
	for i, t := range p.claims.asked {
		c, n := demand.Claims[i], grant.Permits[i]
		c.Held += n
		c.Wanted -= n
		if n > 0 {
			c.Until = now.Add(t.policy.Timeout + stopSlack)
			t.permits.free += n
			t.permits.freeUntil = now.Add(permitLife)
		}
		t.permits.entered = c
	}
	p.claims = claims{askAt: grant.AskAt}
}

// claiming reports whether the book still lists permits of this run.
func (p *Plan) claiming() bool {
	return p.claims.asked != nil || slices.ContainsFunc(p.workers.listed, func(t *typeState) bool { return t.permits.entered.Held > 0 })
}
