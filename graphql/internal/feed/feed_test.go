package feed

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pgtest"
	"github.com/jobledger/jobledger/internal/readmodel"
	"github.com/jobledger/jobledger/internal/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

type countedLog struct {
	ledger.Log
	follows atomic.Int32
}

func (l *countedLog) Follow(ctx context.Context, from ledger.Cursor, receive func(ledger.Batch) error) error {
	l.follows.Add(1)
	return l.Log.Follow(ctx, from, receive)
}

var errEnough = errors.New("enough")

// subscribe takes n events from the start, calling each first, and gives their marks or what ended it early.
func subscribe(t *testing.T, f *Feed, n int, each func()) func() ([]readmodel.Mark, error) {
	head, err := f.log.Head(t.Context())
	require.NoError(t, err)
	var marks []readmodel.Mark
	done := make(chan error, 1)
	go func() {
		done <- f.Follow(t.Context(), Subscription{
			After: readmodel.Mark{Position: head}, Head: head,
			Concerns: func(string, domain.Event) bool { return true }, Wants: func(*readmodel.Event, readmodel.Origin) bool { return true },
		}, func(e readmodel.Event) error {
			if marks = append(marks, e.Mark); len(marks) == n {
				return errEnough
			}
			each()
			return nil
		})
	}()
	return func() ([]readmodel.Mark, error) {
		if err := <-done; !errors.Is(err, errEnough) {
			return marks, err
		}
		return marks, nil
	}
}

// write appends commits of about 100 KiB.
func write(t *testing.T, log ledger.Log, commits int) {
	for range commits {
		e := domain.Event{Job: uuid.New(), Actor: "test", Reason: strings.Repeat("x", 100<<10), Fact: &domain.JobQueued{}}
		_, err := log.Append(t.Context(), []ledger.Entry{{ID: uuid.New(), Stream: domain.QueueStream("q"), Kind: ledger.Request, Events: []domain.Event{e}}})
		require.NoError(t, err)
	}
}

func TestSubscribersShareAFollowerAndAStuckOneHoldsUpNobody(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		log := &countedLog{Log: rig.Client().Log}
		f := New(log, rig.Client().Reads, time.Hour)
		const commits = 3 * tailBytes / (100 << 10)
		unstuck := make(chan struct{})
		stuck := subscribe(t, f, commits, func() { <-unstuck })
		first, second := subscribe(t, f, 2, func() {}), subscribe(t, f, commits, func() {})
		rig.Eventually(func(t *assert.CollectT) {
			f.tails.mu.Lock()
			defer f.tails.mu.Unlock()
			assert.True(t, f.tails.current != nil && f.tails.current.users == 3)
		})
		write(t, log, 2)
		_, err := first()
		require.NoError(t, err)
		assert.EqualValues(t, 1, log.follows.Load())

		write(t, log, commits-2)
		all, err := second()
		require.NoError(t, err)
		close(unstuck)
		late, err := stuck()
		require.NoError(t, err)
		assert.Equal(t, all, late)
		assert.Greater(t, log.follows.Load(), int32(1), "the stuck one was outrun, and read the log itself")
		assert.Nil(t, f.tails.current, "the follower ends with the last subscriber")
	})
}

func TestASlowSubscriberIsToldWhyAndWhereToResume(t *testing.T) {
	t.Parallel()
	system := systemtest.New(t).Client()
	const patience = 20 * time.Millisecond
	slow := subscribe(t, New(system.Log, system.Reads, patience), 3, func() { time.Sleep(2 * patience) })
	write(t, system.Log, 3)
	marks, err := slow()
	require.ErrorIs(t, err, ErrSlow)
	require.Len(t, marks, 1)
	assert.ErrorContains(t, err, "after the position "+marks[0].String())
}
