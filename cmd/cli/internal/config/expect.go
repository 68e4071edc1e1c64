package config

import (
	"time"

	"github.com/jobledger/jobledger/engine/schedules/cron"
)

// Expect is the key expect of a job type.
type Expect struct {
	Cron  string        `key:"cron"`
	Zone  Zone          `key:"zone"`
	Every time.Duration `key:"every" min:"1s" max:"366d"`
}

func (e *Expect) check(at keys) error {
	switch {
	case at.has("cron") == at.has("every"):
		return at.errorf("", `it needs either cron, such as "0 10 * * MON-FRI", or every, such as 1h`)
	case at.has("every") && at.has("zone"):
		return at.errorf("zone", "it belongs to cron. A period is as long in every time zone")
	case at.has("every"):
		return nil
	}
	if _, err := cron.Parse(e.Cron, string(e.Zone)); err != nil {
		return at.errorf("cron", "%w", err)
	}
	return nil
}
