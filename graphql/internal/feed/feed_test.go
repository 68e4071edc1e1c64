package feed

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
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
func subscribe(t *testing.T, f *Feed, n int, each func()) func() ([]query.Mark, error) {
	head, err := f.log.Head(t.Context())
	require.NoError(t, err)
	var marks []query.Mark
	done := make(chan error, 1)
	go func() {
		done <- f.Follow(t.Context(), Subscription{
			After: query.Mark{Position: head}, Head: head,
			Concerns: func(string, domain.Event) bool { return true }, Wants: func(*query.Event, query.Origin) bool { return true },
		}, exec.Sink[query.Event]{
			Encode: func(_ context.Context, e query.Event) ([]byte, bool, error) { return []byte(e.Reason), false, nil },
			Send: func(messages []exec.Message) error {
				for _, m := range messages {
					mark, err := query.ParseMark(m.Cursor)
					assert.NoError(t, err)
					if marks = append(marks, mark); len(marks) == n {
						return errEnough
					}
					each()
				}
				return nil
			},
		})
	}()
	return func() ([]query.Mark, error) {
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
	const timeout = 20 * time.Millisecond
	slow := subscribe(t, New(system.Log, system.Reads, timeout), 3, func() { time.Sleep(2 * timeout) })
	write(t, system.Log, 3)
	marks, err := slow()
	require.ErrorIs(t, err, ErrSlow)
	require.Len(t, marks, 1)
	assert.ErrorContains(t, err, "after the position "+marks[0].String())
}

func TestAnEventIsEncodedOnceForEachFormAndWrittenInBatches(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	system := rig.Client()
	const subscribers, events = 10, 2000
	f := New(system.Log, system.Reads, time.Hour)
	f.pacer = newPacer(coresPerTurn) // two turns could each encode an event
	head, err := system.Log.Head(t.Context())
	require.NoError(t, err)

	var encoded, writes atomic.Int32
	var following sync.WaitGroup
	for i := range subscribers {
		form, received := byte('a'+i%2), 0
		sink := exec.Sink[query.Event]{
			Form: exec.Form{form},
			Encode: func(_ context.Context, e query.Event) ([]byte, bool, error) {
				encoded.Add(1)
				return append([]byte{form}, e.Reason...), false, nil
			},
			Send: func(messages []exec.Message) error {
				writes.Add(1)
				for _, m := range messages {
					assert.Equal(t, fmt.Sprintf("%c%d", form, received), string(m.JSON))
					received++
				}
				if received == events {
					return errEnough
				}
				return nil
			},
		}
		wanted := Subscription{
			After: query.Mark{Position: head}, Head: head,
			Concerns: func(string, domain.Event) bool { return true }, Wants: func(*query.Event, query.Origin) bool { return true },
		}
		following.Go(func() { assert.ErrorIs(t, f.Follow(t.Context(), wanted, sink), errEnough) })
	}
	rig.Eventually(func(t *assert.CollectT) {
		f.forms.mu.Lock()
		defer f.forms.mu.Unlock()
		assert.Equal(t, map[exec.Form]int{{'a'}: subscribers / 2, {'b'}: subscribers / 2}, f.forms.counts)
	})
	// Commits of several events, so that batches end within some of them.
	entries := make([]ledger.Entry, events/5)
	for i := range events {
		entry := &entries[i/5]
		entry.ID, entry.Stream, entry.Kind = uuid.New(), domain.QueueStream(fmt.Sprint("q", i/5)), ledger.Request
		entry.Events = append(entry.Events, domain.Event{Job: uuid.New(), Actor: "test", Reason: fmt.Sprint(i), Fact: &domain.JobQueued{}})
	}
	_, err = system.Log.Append(t.Context(), entries)
	require.NoError(t, err)
	following.Wait()
	assert.EqualValues(t, 2*events, encoded.Load())
	assert.Less(t, int(writes.Load()), subscribers*events/10)
}

func TestSubscribersTogetherGetAQuarterOfTheProcessors(t *testing.T) {
	for _, cores := range []int{1, 2, 4, 16} {
		synctest.Test(t, func(t *testing.T) {
			const subscribers, turns = 40, 50
			p, began := newPacer(cores), time.Now()
			var working sync.WaitGroup
			for range subscribers {
				working.Go(func() {
					for range turns {
						assert.NoError(t, p.do(t.Context(), func() (int, error) {
							time.Sleep(turnTime)
							return 0, nil
						}))
					}
				})
			}
			working.Wait()
			share := (subscribers * turns * turnTime).Seconds() / time.Since(began).Seconds() / float64(cores)
			assert.InDelta(t, 0.25, share, 0.01, "%d cores", cores)
		})
	}
}
