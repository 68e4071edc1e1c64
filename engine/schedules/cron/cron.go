// Package cron says when a schedule ticks.
//
// The library matches wall-clock times only; what happens when clocks change is decided
// here. Ticks in a skipped span become one, at its end. In a repeated span a schedule for
// fixed times of day ticks once, and one that ticks throughout the hour or day goes on.
package cron

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // a machine without zone files must tick like the others

	library "github.com/netresearch/go-cron"
)

const (
	allHours = 1<<24 - 1
	// searchYears spans the longest wait for a 29 February.
	searchYears = 9
	maxLength   = 256
)

var parser = library.MustNewParser(library.SecondOptional | library.Minute | library.Hour | library.Dom |
	library.Month | library.Dow | library.Descriptor | library.DowOrDom | library.Extended).WithMaxSearchYears(searchYears)

// Times is the ticks of one expression in one zone.
type Times struct {
	every      time.Duration
	wall       *library.SpecSchedule // matches wall-clock times that are written as UTC
	zone       *time.Location
	continuous bool
}

// Zone finds a time zone by its IANA name. The empty name means UTC.
func Zone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" {
		return nil, fmt.Errorf("%.60q is not a time zone, such as Europe/Rome or UTC", name)
	}
	return zone, nil
}

// Parse reads five fields, six with seconds first, or a word such as @daily or "@every 10m".
func Parse(expression, zone string) (*Times, error) {
	location, err := Zone(zone)
	if err != nil {
		return nil, err
	}
	times, err := parse(strings.Fields(expression), location)
	if err != nil {
		return nil, fmt.Errorf("%.60q is not a cron expression, such as \"0 2 * * SAT\": %w", expression, err)
	}
	if times.Next(time.Now()).IsZero() {
		return nil, fmt.Errorf("the cron expression %q names a day that never comes", expression)
	}
	return times, nil
}

func parse(fields []string, zone *time.Location) (*Times, error) {
	text := strings.Join(fields, " ")
	switch {
	case len(text) > maxLength:
		return nil, fmt.Errorf("it is longer than %d bytes", maxLength)
	case strings.Contains(text, "TZ="):
		return nil, errors.New("the time zone is a setting of its own")
	case strings.HasPrefix(text, "@every "):
		return parseInterval(strings.TrimPrefix(text, "@every "))
	}
	if err := refuseOtherDialects(fields); err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(text)
	if err != nil {
		return nil, err
	}
	schedule, ok := parsed.(*library.SpecSchedule)
	if !ok {
		return nil, errors.New("it names no times")
	}
	wall := *schedule
	wall.Location = time.UTC
	everyMinutes := len(fields) >= 5 && strings.HasPrefix(fields[len(fields)-5], "*")
	return &Times{wall: &wall, zone: zone, continuous: everyMinutes || wall.Hour&allHours == allHours}, nil
}

func parseInterval(text string) (*Times, error) {
	every, err := ParseDuration(text)
	if err != nil {
		return nil, err
	}
	if every < time.Second {
		return nil, errors.New("the interval must be at least 1s")
	}
	return &Times{every: every.Truncate(time.Millisecond)}, nil
}

var (
	year            = regexp.MustCompile(`\d{4}`)
	numberedWeekday = regexp.MustCompile(`(^|[,-])\d`)
)

// refuseOtherDialects catches the expressions of Quartz and AWS that would tick at other times here than there.
// Both write ? for one of the two days, end in a year where they have a field to spare, and call Sunday 1.
func refuseOtherDialects(fields []string) error {
	if len(fields) < 5 {
		return nil
	}
	last := len(fields) - 1
	dayOfMonth := last - 2
	endsInYear := len(fields) == 7 || year.MatchString(fields[last]) || fields[last-1] == "?" || fields[dayOfMonth-1] == "?"
	switch {
	case len(fields) > 5 && endsInYear:
		return errors.New("its last field seems to be a year, which schedules do not have. Remove it; six fields begin with seconds")
	case fields[dayOfMonth] == "?" && numberedWeekday.MatchString(fields[last]):
		return errors.New("the programs that write ? disagree on the numbers of the weekdays. Write their names, such as MON-FRI")
	}
	return nil
}

// Next returns the first tick after a time, in UTC, or zero if there is none.
func (t *Times) Next(after time.Time) time.Time {
	after = after.UTC()
	if t.every > 0 {
		return after.Truncate(t.every).Add(t.every)
	}
	// Each turn searches within the span around at in which the zone's offset stays the same.
	for at := after; ; {
		offset := t.offset(at)
		wall := t.wall.Next(after.Add(offset))
		if wall.IsZero() {
			return wall
		}
		tick := wall.Add(-offset)
		start, end := at.In(t.zone).ZoneBounds()
		if !end.IsZero() && !end.After(at) { // as ZoneBounds says on a leap year's last day
			end = at.Add(time.Hour)
		}
		switch {
		case end.IsZero() || tick.Before(end):
			repeated := t.offset(start.Add(-time.Second)) - offset
			if t.continuous || start.IsZero() || !tick.Before(start.Add(repeated)) {
				return tick
			}
			after = tick
		case tick.Before(end.Add(t.offset(end) - offset)):
			return end.UTC()
		default:
			at, after = end, end.UTC().Add(-time.Second)
		}
	}
}

// Latest returns the last tick that is not after now. First is a tick that is not after now.
func (t *Times) Latest(first, now time.Time) time.Time {
	latest := first
	for back := time.Second; now.Add(-back).After(first); back *= 2 {
		if tick := t.Next(now.Add(-back)); !tick.IsZero() && !tick.After(now) {
			latest = tick
			break
		}
	}
	for tick := t.Next(latest); !tick.IsZero() && !tick.After(now); tick = t.Next(tick) {
		latest = tick
	}
	return latest
}

func (t *Times) offset(at time.Time) time.Duration {
	_, seconds := at.In(t.zone).Zone()
	return time.Duration(seconds) * time.Second
}
