package esdb_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/ledgertest"
)

func key(name string) ledger.Key { return ledger.Key{Queue: "a", Name: name, Digest: "1"} }

func eventually(t *testing.T, check func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, ledgertest.Timeout, 20*time.Millisecond)
}

// write appends an entry that has to be accepted.
func write(t *testing.T, log ledger.Log, entry ledger.Entry) domain.Position {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), ledgertest.Timeout)
	defer cancel()
	receipts, err := log.Append(ctx, []ledger.Entry{entry})
	require.NoError(t, err)
	require.Equal(t, ledger.Receipt{Position: receipts[0].Position}, receipts[0])
	return receipts[0].Position
}

func head(t *testing.T, log ledger.Log) domain.Position {
	t.Helper()
	position, err := log.Head(t.Context())
	require.NoError(t, err)
	return position
}

func ids(commits []ledger.Commit) (ids []uuid.UUID) {
	for _, c := range commits {
		ids = append(ids, c.ID)
	}
	return ids
}

type follower struct {
	t     *testing.T
	stop  func()
	ended chan error

	mu      sync.Mutex
	commits []ledger.Commit
	through domain.Position
}

func follow(t *testing.T, log ledger.Log, after domain.Position) *follower {
	ctx, cancel := context.WithCancel(t.Context())
	f := &follower{t: t, stop: cancel, ended: make(chan error, 1)}
	go func() {
		f.ended <- log.Follow(ctx, ledger.Cursor{After: after}, func(b ledger.Batch) error {
			f.mu.Lock()
			defer f.mu.Unlock()
			f.commits, f.through = append(f.commits, b.Commits...), b.Through
			return nil
		})
	}()
	return f
}

func (f *follower) until(position domain.Position) (commits []ledger.Commit) {
	f.t.Helper()
	eventually(f.t, func(t *assert.CollectT) {
		f.mu.Lock()
		defer f.mu.Unlock()
		commits = slices.Clone(f.commits)
		assert.GreaterOrEqual(t, f.through, position)
	})
	return commits
}

// everything returns the whole log, as a follower gets it.
func everything(t *testing.T, log ledger.Log) []ledger.Commit {
	t.Helper()
	f := follow(t, log, 0)
	defer f.stop()
	return f.until(head(t, log))
}
