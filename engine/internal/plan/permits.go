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
	resources []string
	free      int // granted and not yet taken
	taken     int
	freeUntil time.Time
	until     time.Time    // when the latest job would have timed out
	entered   permit.Claim // what the book says
}

func (p *permits) available() bool { return len(p.resources) == 0 || p.free > 0 }

func (p *permits) take() {
	if len(p.resources) > 0 {
		p.free, p.taken = p.free-1, p.taken+1
	}
}

// putBack undoes take.
func (p *permits) putBack() {
	if len(p.resources) > 0 {
		p.free, p.taken = p.free+1, p.taken-1
	}
}

func (p *permits) release() {
	if len(p.resources) > 0 {
		p.taken--
	}
}

// claims is the run's dealings with the book of permits.
type claims struct {
	asked []*gate // for the demand in flight; nil if there is none
	askAt time.Time
}

// claim enters what the run holds and wants, if that has changed or it is time to ask again.
func (p *Plan) claim(now time.Time) {
	if p.claims.asked != nil {
		return
	}
	demand, due := permit.Demand{Run: p.Run}, false
	var asked []*gate
	for _, g := range p.workers.turns {
		if len(g.permits.resources) == 0 {
			continue
		}
		c, entered := p.claimOf(g, now), g.permits.entered
		due = due || c.Held != entered.Held || (c.Wanted > 0) != (entered.Wanted > 0) ||
			(c.Wanted > 0 && !now.Before(p.claims.askAt)) || (c.Held > 0 && g.permits.until.After(entered.Until))
		if demand.Claims, asked = append(demand.Claims, c), append(asked, g); c.Wanted > 0 {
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

func (p *Plan) claimOf(g *gate, now time.Time) permit.Claim {
	if g.permits.free > 0 {
		if p.draining || g.waiting() == 0 || !now.Before(g.permits.freeUntil) {
			g.permits.free = 0
		} else {
			p.wakeBy(g.permits.freeUntil)
		}
	}
	c := permit.Claim{
		Run: p.Run, Type: g.jobType, Resources: g.permits.resources, Held: g.permits.free + g.permits.taken, Until: g.permits.entered.Until,
		Lasts: g.policy.Timeout + stopSlack,
	}
	if g.permits.until.After(c.Until) {
		c.Until = g.permits.until.Add(stopSlack)
	}
	paused := slices.ContainsFunc(c.Resources, func(name string) bool { return p.cluster.Paused(domain.PausedResource, name) })
	if !p.draining && !paused && !p.workers.suspects.quiet.hushed() {
		// At least one, or a flood of other jobs, which leaves no worker free, would starve this type.
		c.Wanted = max(0, min(g.wanted(now), max(1, p.workers.free()))-g.permits.free)
	}
	return c
}

// Granted takes the answer to the demand that Step gave out.
func (p *Plan) Granted(demand *permit.Demand, grant permit.Grant, now time.Time) {
	for i, g := range p.claims.asked {
		c, n := demand.Claims[i], grant.Permits[i]
		if c.Held, c.Wanted = c.Held+n, c.Wanted-n; n > 0 {
			c.Until = now.Add(g.policy.Timeout + stopSlack)
			g.permits.free, g.permits.freeUntil = g.permits.free+n, now.Add(permitLife)
		}
		g.permits.entered = c
	}
	p.claims = claims{askAt: grant.AskAt}
}

// claiming reports whether the book still lists permits of this run.
func (p *Plan) claiming() bool {
	return p.claims.asked != nil || slices.ContainsFunc(p.workers.turns, func(g *gate) bool { return g.permits.entered.Held > 0 })
}
