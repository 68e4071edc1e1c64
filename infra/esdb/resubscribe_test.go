package esdb

import (
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASubscriptionThatGotOnIsResumedWithoutThePauseOfEarlierFailures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var from client.Position
		var tries []time.Time
		l := &eventLog{logger: slog.New(slog.DiscardHandler)}
		require.NoError(t, l.resubscribe(t.Context(), &from, func() error {
			tries = append(tries, time.Now())
			switch len(tries) {
			case 11:
				from.Commit++
			case 12:
				return nil
			}
			return errors.New("dropped")
		}))
		assert.Greater(t, tries[10].Sub(tries[9]), 300*time.Millisecond)
		assert.Zero(t, tries[11].Sub(tries[10]))
	})
}
