package postgres

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

func callsOf(t *testing.T, n int, stream string, kind ledger.Kind) (calls []*call) {
	for range n {
		c, err := newCall(t.Context(), []ledger.Entry{{ID: uuid.New(), Stream: stream, Kind: kind, Events: []domain.Event{{Fact: &domain.JobQueued{}}}}})
		require.NoError(t, err)
		calls = append(calls, c)
	}
	return calls
}

func batchOf(t *testing.T, stream string, kind ledger.Kind) *batch {
	b := new(batch)
	require.True(t, b.add(callsOf(t, 1, stream, kind)[0]))
	return b
}

func TestAFloodIsThrottledForItsQueuesExecutorButNeverForLong(t *testing.T) {
	var c throttle
	now := time.Now()
	flood := func() []*call { return callsOf(t, 10, "queue-hot", ledger.Submission) }
	assert.Zero(t, c.holdUntil(flood(), now), "no executor is at work")

	c.note(batchOf(t, "queue-hot", ledger.Conditional), now)
	assert.Equal(t, now.Add(executorWindow), c.holdUntil(flood(), now))
	assert.Zero(t, c.holdUntil(flood()[:throttledCalls], now), "a few are no flood")
	assert.Zero(t, c.holdUntil(callsOf(t, 10, "queue-other", ledger.Submission), now))

	fillers, executor, others := flood(), callsOf(t, 1, "queue-hot", ledger.Conditional), callsOf(t, 10, "queue-other", ledger.Submission)
	waiting := append(append(fillers[:10:10], executor...), others...)
	assert.Zero(t, c.holdUntil(waiting, now))
	b, left := c.gather(waiting, now)
	assert.Equal(t, append(append(fillers[:throttledCalls:throttledCalls], executor...), others...), b.calls)
	assert.Equal(t, fillers[throttledCalls:], left)

	assert.Zero(t, c.holdUntil(left, now.Add(executorWindow)))
	b, left = c.gather(left, now.Add(executorWindow))
	assert.Equal(t, fillers[throttledCalls:], b.calls)
	assert.Empty(t, left)
}

func TestHintsAreSpacedAndTheLastIsNotForgotten(t *testing.T) {
	var h hinting
	now := time.Now()
	progress, news := batchOf(t, "queue-q", ledger.Conditional), batchOf(t, "queue-q", ledger.Submission)
	assert.Equal(t, progressHint, h.with(progress, now))
	assert.Equal(t, noHint, h.take(now.Add(time.Hour)), "none is owed")

	assert.Equal(t, noHint, h.with(progress, now))
	assert.Equal(t, now.Add(progressHintEvery), h.due)
	assert.Equal(t, noHint, h.with(news, now))
	assert.Equal(t, noHint, h.with(progress, now))
	assert.Equal(t, noHint, h.take(now))
	assert.Equal(t, newsHint, h.take(now.Add(newsHintEvery)), "later progress does not hide the news")
	assert.Equal(t, noHint, h.take(now.Add(time.Hour)))
	assert.Equal(t, progressHint, h.with(progress, now.Add(time.Hour)))
}

func TestAConditionIsRaisedOnlyOverOwnCommitsThatCannotBreakIt(t *testing.T) {
	var own ownRun
	wrote := func(head domain.Position, stream string, kind ledger.Kind) {
		own.extend(head, batchOf(t, stream, kind), []ledger.Loaded{{Commit: ledger.Commit{Position: head + 1}}})
	}
	wrote(10, "queue-a", ledger.Conditional)
	wrote(11, "queue-b", ledger.Submission)
	assert.EqualValues(t, 12, own.raise("queue-a", 11))
	assert.EqualValues(t, 12, own.raise("queue-b", 10))
	assert.EqualValues(t, 10, own.raise("queue-a", 10), "its own commit breaks it")
	assert.EqualValues(t, 9, own.raise("queue-b", 9), "it does not know what came before")
	assert.EqualValues(t, 20, own.raise("queue-b", 20))

	wrote(13, "queue-c", ledger.Conditional)
	assert.EqualValues(t, 12, own.raise("queue-b", 12), "another process has written")
	assert.EqualValues(t, 14, own.raise("queue-b", 13))
}
