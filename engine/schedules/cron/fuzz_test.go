package cron_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/engine/schedules/cron"
)

func FuzzNoTickLiesBetweenATimeAndItsNext(f *testing.F) {
	zones := []string{"UTC", "Europe/Rome", "Australia/Lord_Howe", "America/Santiago"}
	f.Add("30 2 * * SUN", uint8(1), uint32(1774740000))
	f.Add("*/20 1-3 L * *", uint8(2), uint32(1775300000))
	f.Add("0 0 0 29 2 ?", uint8(3), uint32(1800000000))
	f.Add("@every 1w 2d", uint8(0), uint32(0))
	f.Fuzz(func(t *testing.T, expression string, zone uint8, seconds uint32) {
		times, err := cron.Parse(expression, zones[int(zone)%len(zones)])
		if err != nil {
			return
		}
		after := time.Unix(int64(seconds), 0)
		next := times.Next(after)
		if next.IsZero() {
			return
		}
		require.True(t, next.After(after), next)
		for _, between := range []time.Time{after.Add(next.Sub(after) / 2), next.Add(-time.Millisecond)} {
			require.Equal(t, next, times.Next(between), "after %s", between.UTC())
		}
	})
}

func FuzzADurationOfGoMeansTheSame(f *testing.F) {
	for _, text := range []string{"1h30m", "1.5d", "-2w 3 d", "500µs"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := cron.ParseDuration(text)
		if want, invalid := time.ParseDuration(text); invalid == nil {
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
	})
}
