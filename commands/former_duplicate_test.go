package commands_test

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestWhatFormat1TookIsStillADuplicateThoughItIsRefusedToday(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	upgraded := false
	rig.Options.Types = []processors.Type{{
		Name:        "order",
		FormerQueue: func(processors.Payload) (string, error) { return "8", nil },
		Queue: func(payload processors.Payload) (string, error) {
			if upgraded && !payload.Format1 {
				return "", errors.New("ambiguous")
			}
			return "8", nil
		},
	}}
	deps := rig.Client().Dependencies
	submit := func(key, payload string) (intake.Receipt, error) {
		s := systemtest.Job("order", payload)
		s.Key = key
		return commands.NewIntake(deps).Submit(t.Context(), systemtest.Operator, []intake.Submission{s})
	}
	first, err := submit("k", "same")
	require.NoError(t, err)
	upgraded = true
	deps.Keys.Renamed = time.Now().Add(time.Minute)

	again, err := submit("k", "same")
	require.NoError(t, err)
	assert.True(t, again.Jobs[0].Duplicate)
	assert.Equal(t, first.Jobs[0].ID, again.Jobs[0].ID)
	for key, payload := range map[string]string{"k": "other", "new": "same", "": "same"} {
		_, err = submit(key, payload)
		assert.ErrorContains(t, err, "ambiguous", key)
	}
}
