package simulation

import (
	"encoding/json"
	"flag"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const quickSeeds = 300

var (
	seeds  = flag.Uint64("seeds", quickSeeds, "how many seeds to simulate")
	replay = flag.Uint64("seed", 0, "simulate only this seed, and tell its story")
)

func TestPromisesHoldThroughFaults(t *testing.T) {
	if *replay != 0 {
		w := newWorld(*replay)
		w.trace = t.Logf
		require.NoError(t, w.live())
		return
	}
	seen, failures := map[string]int{}, 0
	for seed := uint64(1); seed <= *seeds && failures < 10; seed++ {
		w := newWorld(seed)
		if err := w.live(); err != nil {
			failures++
			t.Errorf("replay with -seed %d: %v", seed, err)
		}
		for what, times := range w.seen {
			seen[what] += times
		}
	}
	t.Log(seen)
	if t.Failed() || *seeds < quickSeeds {
		return
	}
	for _, what := range []string{
		"crash", "freeze", "cut off", "outage", "found dead", "drained", "killed by a job", "system away", "lost reply", "lost condition",
		"queue deferred", "commit refused by the marker", "fence finds a commit", "Paused", "JobReachedHead", "JobDependencyFinished", "JobAccompanied",
		"JobBlacklisted", "JobRestarted", "JobCancelRequested", "JobArchived", "JobHandedOver", "JobReturned", "JobTakenBack",
		"an early start is given back", "load fails", "JobCleared", "a refusal uses an attempt", "suspects run together", "a type is at its share", "large jobs run together",
		"follow-ups come from a marker", "follow-ups without a transaction", "a leader takes over follow-ups", "a key refuses a second follow-up",
	} {
		assert.Positive(t, seen[what], "no seed came to %q", what)
	}
}

func TestASeedAlwaysGivesTheSameLog(t *testing.T) {
	logOf := func(seed uint64) string {
		w := newWorld(seed)
		require.NoError(t, w.live())
		text, err := json.Marshal(w.db.log)
		require.NoError(t, err)
		return string(text)
	}
	var last string
	for seed := uint64(1); seed <= 15; seed++ {
		log := logOf(seed)
		require.True(t, log == logOf(seed), "seed %d gives two logs", seed)
		require.False(t, log == last, "seed %d gives the log of the one before", seed)
		last = log
	}
}

func TestARemovedSafeguardIsCaught(t *testing.T) {
	for name, c := range map[string]struct {
		sabotage sabotage
		broken   string
	}{
		"the condition on appends": {sabotage{conditions: true}, "attempts:|order:"},
		"the marker":               {sabotage{markers: true}, "effects:"},
		"the resources' limits":    {sabotage{limits: true}, "limits:"},
		"the follow-ups' keys":     {sabotage{keys: true}, "follow-ups:"},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := uint64(1); seed <= quickSeeds; seed++ {
				w := newWorld(seed)
				w.sabotage = c.sabotage
				if err := w.live(); err != nil {
					require.Regexp(t, c.broken, err.Error())
					require.NoError(t, newWorld(seed).live(), "the seed fails with the safeguard too")
					t.Logf("seed %d: %v", seed, err)
					return
				}
			}
			t.Fatal("no seed noticed")
		})
	}
}
