package cron_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/engine/schedules/cron"
)

const (
	newYork  = "America/New_York"
	lordHowe = "Australia/Lord_Howe"
	layout   = "2006-01-02 15:04 -0700"
)

func at(t *testing.T, text string) time.Time {
	moment, err := time.Parse(layout, text)
	require.NoError(t, err)
	return moment
}

func TestTicks(t *testing.T) {
	for name, c := range map[string]struct {
		cron, zone string
		ticks      []string // each follows the one before
	}{
		"a skipped time runs when the clocks change": {"30 2 * * *", newYork,
			[]string{"2027-03-13 02:30 -0500", "2027-03-14 03:00 -0400", "2027-03-15 02:30 -0400"}},
		"a repeated time runs once": {"30 1 * * *", newYork,
			[]string{"2027-11-06 01:30 -0400", "2027-11-07 01:30 -0400", "2027-11-08 01:30 -0500"}},
		"a time in a skipped half hour": {"15 2 * * *", lordHowe,
			[]string{"2027-10-02 02:15 +1030", "2027-10-03 02:30 +1100", "2027-10-04 02:15 +1100"}},
		"a time in a repeated half hour": {"45 1 * * *", lordHowe,
			[]string{"2027-04-03 01:45 +1100", "2027-04-04 01:45 +1100", "2027-04-05 01:45 +1030"}},
		"a skipped midnight": {"@daily", "America/Santiago",
			[]string{"2027-09-04 00:00 -0400", "2027-09-05 01:00 -0300", "2027-09-06 00:00 -0300"}},
		"hourly goes on in the repeated hour": {"0 * * * *", newYork,
			[]string{"2027-11-07 01:00 -0400", "2027-11-07 01:00 -0500", "2027-11-07 02:00 -0500"}},
		"a day of the month or of the week": {"0 2 13 * SAT", "Europe/Rome",
			[]string{"2027-01-09 02:00 +0100", "2027-01-13 02:00 +0100", "2027-01-16 02:00 +0100"}},
		"the last day of a far leap year": {"0 12 L * *", newYork,
			[]string{"2040-11-30 12:00 -0500", "2040-12-31 12:00 -0500", "2041-01-31 12:00 -0500"}},
		"a leap day":  {"0 0 29 2 *", newYork, []string{"2096-02-29 00:00 -0500", "2104-02-29 00:00 -0500"}},
		"days":        {"@every 1d", "", []string{"2027-01-01 00:03 +0000", "2027-01-02 00:00 +0000", "2027-01-03 00:00 +0000"}},
		"? for a day": {"0 0 12 ? * MON", "", []string{"2027-01-04 12:00 +0000", "2027-01-11 12:00 +0000"}},
		"an interval": {"@every 10m", "", []string{"2027-01-01 00:03 +0000", "2027-01-01 00:10 +0000", "2027-01-01 00:20 +0000"}},
	} {
		times, err := cron.Parse(c.cron, c.zone)
		require.NoError(t, err, name)
		for i, want := range c.ticks[1:] {
			assert.Equal(t, at(t, want).UTC(), times.Next(at(t, c.ticks[i])), name)
		}
	}
}

func TestThroughAYearDailyJobsTickOnceADayAndFrequentOnesNeverPause(t *testing.T) {
	for _, name := range []string{newYork, lordHowe} {
		zone, err := cron.Zone(name)
		require.NoError(t, err)
		start, end := time.Date(2027, 1, 1, 0, 0, 0, 0, zone), time.Date(2028, 1, 1, 0, 0, 0, 0, zone)
		for _, daily := range []string{"0 1 * * *", "30 1 * * *", "59 1 * * *", "0 2 * * *", "15 2 * * *", "30 2 * * *", "0 3 * * *"} {
			times, err := cron.Parse(daily, name)
			require.NoError(t, err)
			for day, tick := 1, times.Next(start); day <= 365; day, tick = day+1, times.Next(tick) {
				require.Equal(t, day, tick.In(zone).YearDay(), "%s in %s", daily, name)
			}
		}
		times, err := cron.Parse("*/15 * * * *", name)
		require.NoError(t, err)
		for tick := start; tick.Before(end); tick = tick.Add(15 * time.Minute) {
			if next := times.Next(tick); next.Sub(tick) != 15*time.Minute {
				t.Fatalf("in %s, %v is followed by %v", name, tick, next)
			}
		}
	}
}

func TestTheLatestOfManyMissedTicksIsFound(t *testing.T) {
	first, now := at(t, "2020-01-04 02:00 +0000"), at(t, "2027-01-13 10:07 +0000")
	for expression, want := range map[string]string{"0 2 * * SAT": "2027-01-09 02:00 +0000", "* * * * * *": "2027-01-13 10:07 +0000"} {
		times, err := cron.Parse(expression, "")
		require.NoError(t, err)
		assert.Equal(t, at(t, want).UTC(), times.Latest(first, now))
		assert.Equal(t, first, times.Latest(first, first))
	}
}

func TestWhatCannotTickIsRefused(t *testing.T) {
	for _, expression := range []string{"", "* * *", "61 * * * *", "*/0 * * * *", "*/90 * * * *", "0 0 30 2 *", "@reboot", "@manual", "@every 0s", "@every 1ms", "TZ=UTC @daily"} {
		_, err := cron.Parse(expression, "")
		assert.ErrorContains(t, err, "cron expression", expression)
	}
	for _, zone := range []string{"Europe/Roma", "Local", "../etc"} {
		_, err := cron.Parse("@daily", zone)
		assert.ErrorContains(t, err, "is not a time zone", zone)
	}
}

func TestAnExpressionOfAnotherDialectIsRefusedWithTheCause(t *testing.T) {
	for expression, cause := range map[string]string{
		"0 12 * * ? *":      "a year",
		"0 12 ? * * *":      "a year",
		"0 12 ? * MON *":    "a year",
		"0 12 * * * 2027":   "a year",
		"0 0 12 * * ? *":    "a year",
		"0 0 12 ? * 2":      "Write their names",
		"0 15 10 ? * 6#3":   "Write their names",
		"0 15 10 ? * MON-6": "Write their names",
	} {
		_, err := cron.Parse(expression, "")
		assert.ErrorContains(t, err, cause, expression)
	}
}
