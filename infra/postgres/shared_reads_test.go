package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// Paced followers share their reads, and a follower of slots rests between its own.
func TestFollowersOfOneProcessEachGetEveryCommitOfSeveralWriters(t *testing.T) {
	t.Parallel()
	const steps, perStep = 60, 200 // more than a batch holds
	url := pgtest.URL(t)
	logs := []ledger.Log{openLog(t, url), openLog(t, url)}
	ctx, cancel := context.WithTimeout(t.Context(), ledgertest.Timeout)
	defer cancel()
	everySlot := make([]domain.Slot, domain.Slots)
	for i := range everySlot {
		everySlot[i] = domain.Slot(i)
	}

	complete := errors.New("it has all commits")
	var followers errgroup.Group
	follow := func(from ledger.Cursor) {
		followers.Go(func() error {
			last := from.After
			err := logs[0].Follow(ctx, from, func(batch ledger.Batch) error {
				assert.LessOrEqual(t, len(batch.Commits), ledger.MaxBatchCommits)
				for _, commit := range batch.Commits {
					if last++; commit.Position != last {
						return fmt.Errorf("position %d came in the place of %d", commit.Position, last)
					}
				}
				if assert.Equal(t, last, batch.Through); last == steps*perStep && batch.CaughtUp {
					return complete
				}
				return nil
			})
			if errors.Is(err, complete) {
				return nil
			}
			return err
		})
	}
	for _, from := range []ledger.Cursor{{Pace: time.Millisecond}, {Pace: 30 * time.Millisecond}, {Pace: time.Second}, {Slots: everySlot}} {
		follow(from)
	}
	for step := range steps {
		entries := make([]ledger.Entry, perStep)
		for i := range entries {
			entries[i] = ledgertest.Conditional(fmt.Sprint(step, "-", i), 0)
		}
		write(t, logs[min(step%5, 1)], entries...)
	}
	follow(ledger.Cursor{After: perStep + 1, Pace: time.Millisecond})
	require.NoError(t, followers.Wait())
}
