package command

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestADistanceFromNowTakesTheConfigurationsUnits(t *testing.T) {
	for text, hours := range map[string]time.Duration{"-2h": -2, "-2d": -48, "+1w": 168, "-1d12h": -36} {
		var flag TimeFlag
		require.NoError(t, flag.Set(text))
		assert.WithinDuration(t, time.Now().Add(hours*time.Hour), flag.Time, time.Minute, text)
	}
	for _, text := range []string{"", "2d", "-"} {
		assert.Error(t, new(TimeFlag).Set(text), text)
	}
}
