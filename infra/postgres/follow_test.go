package postgres

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

func TestAnExecutorRestsBetweenReadsOfProgressButNotBeforeNews(t *testing.T) {
	now, end := time.Now(), newTail(logEnd{})
	hear := func(kind hintKind) {
		_, heard := parseHint(string(kind.payload(uuid.New())))
		end.hint(heard)
	}
	rest := func(f follower) time.Duration { return f.rest(end.urgentNews.Load(), now) }
	slots := ledger.Cursor{Slots: []domain.Slot{1}}.Mask()

	hear(progressHint)
	assert.Equal(t, progressReadEvery, rest(follower{slots: slots, started: true, asked: now}))
	assert.Zero(t, rest(follower{slots: slots, started: true, asked: now.Add(-progressReadEvery)}), "it has rested")
	assert.Zero(t, rest(follower{slots: slots, started: true, asked: now, behind: true}), "it is catching up")
	assert.Zero(t, rest(follower{started: true, asked: now}), "it follows the whole log")

	hear(newsHint)
	assert.Zero(t, rest(follower{slots: slots, started: true, asked: now}))
}

func TestOwnNewsAndConflictsEndAnExecutorsRest(t *testing.T) {
	conflict := outcome{head: 1}
	require.NoError(t, conflict.read([][]byte{binaryInt8(1), binaryInt8(0), []byte("\x01" + `[{"entry":1,"position":1}]`)}))
	for name, c := range map[string]struct {
		batch      *batch
		outcome    outcome
		urgentNews uint64
	}{
		"progress":     {batchOf(t, "queue-q", ledger.Conditional), outcome{}, 0},
		"a submission": {batchOf(t, "queue-q", ledger.Submission), outcome{}, 1},
		"a request":    {batchOf(t, "queue-q", ledger.Request), outcome{}, 1},
		"a pause":      {batchOf(t, domain.ControlStream, ledger.Conditional), outcome{}, 1},
		"a conflict":   {batchOf(t, "queue-q", ledger.Conditional), conflict, 1},
	} {
		a := appender{tail: newTail(logEnd{})}
		require.NoError(t, a.settle(c.batch, 0, c.outcome))
		assert.Equal(t, c.urgentNews, a.tail.urgentNews.Load(), name)
	}
}

// evenCommits is a stretch of a log that has a commit at each even position.
func evenCommits(after, through domain.Position) (batch ledger.Batch) {
	for p := after/2*2 + 2; p <= through; p += 2 {
		batch.Commits = append(batch.Commits, ledger.Commit{Position: p, Records: []byte("[]")})
	}
	batch.Through = through
	return batch
}

func TestSharedReadsNeverSkipOrRepeatACommit(t *testing.T) {
	var shared sharedReads
	random, now, served := rand.New(rand.NewPCG(1, 2)), time.Now(), 0
	for head := domain.Position(30); head < 3000; head++ {
		now = now.Add(tailAge / 20)
		from := head - domain.Position(random.IntN(30))
		commits, through, version := shared.after(from)
		require.GreaterOrEqual(t, through, from)
		require.Equal(t, evenCommits(from, through).Commits, commits)
		served += len(commits)
		if random.IntN(5) == 0 {
			shared.add(from, evenCommits(from, min(head, from+domain.Position(random.IntN(30)))), version, now)
		}
	}
	assert.Greater(t, served, 1000)
}

func TestSharedReadsForgetWhatIsOldLargeOrDropped(t *testing.T) {
	var shared sharedReads
	now := time.Now()
	held := func() int {
		commits, _, _ := shared.after(0)
		return len(commits)
	}
	shared.add(0, evenCommits(0, 10), 0, now)
	require.Equal(t, 5, held())
	shared.trim(now.Add(tailAge + 1))
	assert.Zero(t, held())

	shared.add(0, ledger.Batch{Commits: []ledger.Commit{{Position: 1, Records: make([]byte, sharedBytes+1)}}, Through: 1}, 0, now)
	assert.Zero(t, held())

	shared.add(0, evenCommits(0, 10), 0, now)
	shared.forget()
	assert.Zero(t, held())
	shared.add(0, evenCommits(0, 10), 0, now)
	assert.Zero(t, held(), "it was read before the drop")
}
