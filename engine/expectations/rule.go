package expectations

import (
	"errors"
	"fmt"
	"time"

	"github.com/jobledger/jobledger/engine/schedules/cron"
)

// Rule says that a job of a type must come between each tick and the next. It has either Cron or Every.
type Rule struct {
	Type       string
	Cron, Zone string
	Every      time.Duration // ticks at whole multiples after the rule was configured
}

// ticks returns the first tick after a time.
type ticks func(after time.Time) time.Time

func (r Rule) ticks(configured time.Time) (ticks, error) {
	if r.Cron == "" && r.Every <= 0 {
		return nil, errors.New("it has neither a cron expression nor a period")
	}
	if r.Cron == "" {
		return func(after time.Time) time.Time {
			return configured.Add(after.Sub(configured).Truncate(r.Every) + r.Every)
		}, nil
	}
	times, err := cron.Parse(r.Cron, r.Zone)
	if err != nil {
		return nil, err
	}
	return times.Next, nil
}

// Expectation is a rule, and how it stands.
type Expectation struct {
	Rule
	ConfiguredAt time.Time
	LastArrival  time.Time // zero if no job is known to have come
	// CheckedAt is the time as of which the rest holds. It stands still while the read models do, and is zero before the first check.
	CheckedAt time.Time

	Missed       bool
	MissedSince  time.Time // the first deadline that was missed; zero unless Missed
	NextDeadline time.Time // the next tick that needs a job which has not come yet

	excusedUntil time.Time
}

// deadline returns the first tick for which no job has come, and all ticks.
func (e *Expectation) deadline() (time.Time, ticks, error) {
	next, err := e.ticks(e.ConfiguredAt)
	if err != nil {
		return time.Time{}, nil, fmt.Errorf("the expectation of the job type %q: %w", e.Type, err)
	}
	first := next(e.ConfiguredAt)
	if e.LastArrival.IsZero() || e.Cron == "" && !e.LastArrival.After(e.ConfiguredAt) {
		return first, next, nil
	}
	met := next(e.LastArrival.Add(-time.Nanosecond)) // a job that comes on the tick is in time for it
	if due := next(met); due.After(first) {
		return due, next, nil
	}
	return first, next, nil
}

// judge works out Missed, MissedSince and NextDeadline.
func (e *Expectation) judge() error {
	due, next, err := e.deadline()
	if err != nil {
		return err
	}
	e.Missed = !e.CheckedAt.Before(due) && !e.CheckedAt.Before(e.excusedUntil)
	e.MissedSince, e.NextDeadline = time.Time{}, due
	if e.Missed {
		e.MissedSince, e.NextDeadline = due, next(e.CheckedAt)
	}
	return nil
}

// maxExcuse is how long sources and agents get, after an outage, to hand in what has waited for the nodes.
const maxExcuse = 15 * time.Second

// excuse returns until when to wait with a deadline that has passed since the last check, or zero if none has.
func (e *Expectation) excuse(now time.Time) (time.Time, error) {
	due, next, err := e.deadline()
	if err != nil || !due.After(e.CheckedAt) || due.After(now) {
		return time.Time{}, err
	}
	return now.Add(min(maxExcuse, next(due).Sub(due))), nil
}
