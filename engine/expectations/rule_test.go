package expectations

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func at(text string) time.Time {
	t, _ := time.Parse(time.DateTime, text) // an empty text gives zero
	return t
}

func TestDeadlines(t *testing.T) {
	weekdays := Rule{Cron: "0 10 * * MON-FRI", Zone: "Europe/Rome"}
	nightly := Rule{Cron: "30 2 * * *", Zone: "Europe/Rome"}
	hourly := Rule{Every: time.Hour}
	// Times are in UTC. 2030-01-07 is a Monday, and Rome's clocks change on 31 March and 27 October.
	for name, c := range map[string]struct {
		Rule
		configured, arrival, now, missedSince, next string
	}{
		"no tick before it was configured counts": {weekdays, "2030-01-07 09:01:00", "2029-06-01 08:00:00", "2030-01-08 08:59:59", "", "2030-01-08 09:00:00"},
		"nothing has ever come":                   {weekdays, "2030-01-07 08:00:00", "", "2030-01-07 09:00:00", "2030-01-07 09:00:00", "2030-01-08 09:00:00"},
		"it came just before it was configured":   {weekdays, "2030-01-07 08:00:00", "2030-01-07 07:00:00", "2030-01-07 12:00:00", "", "2030-01-08 09:00:00"},
		"Friday's is enough until Monday":         {weekdays, "2030-01-01 00:00:00", "2030-01-11 08:00:00", "2030-01-13 23:00:00", "", "2030-01-14 09:00:00"},
		"one on the tick is for that tick":        {weekdays, "2030-01-01 00:00:00", "2030-01-07 09:00:00", "2030-01-07 10:00:00", "", "2030-01-08 09:00:00"},
		"a late one resolves":                     {weekdays, "2030-01-01 00:00:00", "2030-01-07 09:30:00", "2030-01-07 09:30:01", "", "2030-01-09 09:00:00"},
		"many ticks are one miss":                 {weekdays, "2030-01-01 00:00:00", "2030-01-07 08:00:00", "2030-01-10 12:00:00", "2030-01-08 09:00:00", "2030-01-11 09:00:00"},
		"a skipped time ticks after the gap":      {nightly, "2030-01-01 00:00:00", "2030-03-30 01:00:00", "2030-03-31 00:59:00", "", "2030-03-31 01:00:00"},
		"a repeated time ticks once":              {nightly, "2030-01-01 00:00:00", "2030-10-27 00:00:00", "2030-10-27 02:00:00", "", "2030-10-28 01:30:00"},
		"a period counts from its configuration":  {hourly, "2030-01-07 08:20:00", "2030-01-07 08:19:00", "2030-01-07 09:19:00", "", "2030-01-07 09:20:00"},
		"an hourly sender may be a little late":   {hourly, "2030-01-07 08:20:00", "2030-01-07 09:00:00", "2030-01-07 10:05:00", "", "2030-01-07 10:20:00"},
		"a period without a job":                  {hourly, "2030-01-07 08:20:00", "2030-01-07 09:00:00", "2030-01-07 10:20:00", "2030-01-07 10:20:00", "2030-01-07 11:20:00"},
	} {
		e := Expectation{Rule: c.Rule, ConfiguredAt: at(c.configured), LastArrival: at(c.arrival), CheckedAt: at(c.now)}
		require.NoError(t, e.judge(), name)
		assert.Equal(t, c.missedSince != "", e.Missed, name)
		assert.Equal(t, at(c.missedSince), e.MissedSince, name)
		assert.Equal(t, at(c.next), e.NextDeadline, name)
	}
}

func TestOnlyADeadlineThatNobodySawPassIsExcusedAndOnlyBriefly(t *testing.T) {
	start := at("2030-01-07 12:00:00")
	e := Expectation{Rule: Rule{Every: time.Hour}, ConfiguredAt: at("2030-01-07 08:00:00"), CheckedAt: at("2030-01-07 08:30:00")}
	var err error
	e.excusedUntil, err = e.excuse(start)
	require.NoError(t, err)
	for after, missed := range map[time.Duration]bool{time.Second: false, maxExcuse: true} {
		e.CheckedAt = start.Add(after)
		require.NoError(t, e.judge())
		assert.Equal(t, missed, e.Missed)
	}
	again, err := e.excuse(start.Add(time.Minute))
	require.NoError(t, err)
	assert.Zero(t, again)
}
