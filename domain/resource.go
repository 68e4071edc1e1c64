package domain

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// The bounds of a limit.
const (
	maxLimit      = 1_000_000
	maxRatePeriod = 24 * time.Hour
)

// Limit is what a resource allows across the whole cluster. A zero part is no limit.
type Limit struct {
	Concurrency int  `json:"concurrency,omitzero"`
	Rate        Rate `json:"rate,omitzero"`
}

// Check says why the limit cannot be kept.
func (l Limit) Check() error {
	if l.Concurrency < 0 || l.Concurrency > maxLimit {
		return fmt.Errorf("a concurrency of %d is out of range; it must lie between 1 and %d", l.Concurrency, maxLimit)
	}
	if r := l.Rate; r != (Rate{}) && (r.Jobs < 1 || r.Jobs > maxLimit || r.Per < time.Millisecond || r.Per > maxRatePeriod) {
		return fmt.Errorf("the rate %s is out of range; it takes 1 to %d jobs in 1ms to 24h", r, maxLimit)
	}
	return nil
}

// Rate is how many jobs may start in a period. They start evenly spaced.
type Rate struct {
	Jobs int
	Per  time.Duration
}

var ratePeriods = map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour}

// String writes the rate as in 100/s or 5/10m0s. The zero rate is empty.
func (r Rate) String() string {
	if r == (Rate{}) {
		return ""
	}
	for unit, period := range ratePeriods {
		if period == r.Per {
			return fmt.Sprintf("%d/%s", r.Jobs, unit)
		}
	}
	return fmt.Sprintf("%d/%s", r.Jobs, r.Per)
}

// MarshalText is String.
func (r Rate) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a rate such as 100/s, 30/m or 5/10m.
func (r *Rate) UnmarshalText(text []byte) (err error) {
	*r = Rate{}
	if len(text) == 0 {
		return nil
	}
	jobs, period, _ := strings.Cut(strings.ReplaceAll(string(text), " ", ""), "/")
	r.Per = ratePeriods[strings.TrimSuffix(period, "in")]
	if r.Per == 0 {
		r.Per, err = time.ParseDuration(period)
	}
	if err == nil {
		r.Jobs, err = strconv.Atoi(jobs)
	}
	if err != nil {
		return fmt.Errorf("%.40q is not a rate, such as 100/s, 30/m or 5/10m", text)
	}
	return Limit{Rate: *r}.Check()
}

// ResourceLimited is an operator's limit for a resource, in place of the configured one.
type ResourceLimited struct {
	Resource string `json:"resource"`
	Limit    *Limit `json:"limit,omitzero"` // nil returns to the configured one

	// These are for people to read. Each is nil where the writer did not know it, as in format 1 of the ledger.
	Former     *Limit `json:"former,omitzero"`     // the limit that was in force
	Configured *Limit `json:"configured,omitzero"` // the one to which a nil Limit returns
}

func (*ResourceLimited) EventType() string { return "ResourceLimited" }

// Limit returns the limit that an operator has set for a resource, if one has.
func (c *Cluster) Limit(resource string) (Limit, bool) {
	limit, set := c.limits[resource]
	return limit, set
}

func (c *Cluster) limit(fact *ResourceLimited) {
	if fact.Limit == nil {
		delete(c.limits, fact.Resource)
		return
	}
	if c.limits == nil {
		c.limits = map[string]Limit{}
	}
	c.limits[fact.Resource] = *fact.Limit
}
