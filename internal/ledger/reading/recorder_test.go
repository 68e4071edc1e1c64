package reading

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

type countingLog struct {
	ledger.Log
	commits int
}

func (l *countingLog) Append(_ context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	l.commits += len(entries)
	return make([]ledger.Receipt, len(entries)), nil
}

func TestReadsBeyondTheRateWaitTheirTurnOrAreRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := new(countingLog)
		recorder := NewRecorder(log)
		read := func(jobs int) error {
			ctx, r := recorder.Begin(t.Context(), domain.ByGraphQL)
			for range jobs {
				r.Job(domain.ReadPayload, Job{ID: uuid.New()})
			}
			return r.Record(ctx)
		}
		began := time.Now()
		for range 2 * perSecond {
			require.NoError(t, read(1))
		}
		assert.InDelta(t, 1, time.Since(began).Seconds(), 0.001, "the first 500 pass at once")

		began = time.Now()
		require.NoError(t, read(4900))
		assert.InDelta(t, 0.1, time.Since(began).Seconds(), 0.001, "it counts as 50")

		for range recordTimeout/time.Second + 1 { // others wait for longer than a read does
			recorder.turns.ReserveN(time.Now(), perSecond)
		}
		var refusal *UnrecordedError
		require.ErrorAs(t, read(1), &refusal)
		assert.Contains(t, refusal.Error(), "its turn did not come")
		assert.Equal(t, 2*perSecond+1, log.commits)
	})
}
