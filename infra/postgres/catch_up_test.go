package postgres

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

func TestReadersGiveWayToAnExecutorBehindABulkLoadButNotForLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := &commitLog{tail: newTail(logEnd{})}
		executor := follower{log: log, slots: ledger.Cursor{Slots: []domain.Slot{1}}.Mask()}
		bulk := ledger.Batch{Commits: make([]ledger.Commit, bulkCommits)}
		waited := func() time.Duration {
			began := time.Now()
			log.tail.catchUps.wait(t.Context())
			return time.Since(began)
		}

		(&follower{log: log}).noteProgress(t.Context(), bulk)
		assert.Zero(t, waited(), "it is no executor")
		executor.noteProgress(t.Context(), ledger.Batch{Commits: bulk.Commits[:1]})
		assert.Zero(t, waited(), "it is only a little behind")

		executor.noteProgress(t.Context(), bulk)
		assert.Equal(t, giveWayFor, waited())
		executor.noteProgress(t.Context(), bulk)
		assert.Zero(t, waited(), "it has had its time")

		executor.noteProgress(t.Context(), ledger.Batch{CaughtUp: true})
		executor.noteProgress(t.Context(), bulk)
		time.AfterFunc(time.Millisecond, func() { executor.noteProgress(t.Context(), ledger.Batch{CaughtUp: true}) })
		assert.Equal(t, time.Millisecond+startingTakes, waited(), "it has caught up")
		synctest.Wait()

		following, stop := context.WithCancel(t.Context())
		executor.noteProgress(following, bulk)
		stop()
		assert.Zero(t, waited(), "it has stopped following")
	})
}
