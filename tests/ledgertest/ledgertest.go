// Package ledgertest is the contract suite of ledger.Log, and what an adapter's
// own tests share with it. It assumes nothing about positions but their order.
package ledgertest

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Timeout is how long a test waits for something that has to happen.
const Timeout = time.Minute

// Ledger is one empty ledger, made for one test.
type Ledger struct {
	// Open gives a further Log on the ledger, as another node would have. The suite closes it.
	Open func() ledger.Log
	// Outage breaks every connection to the ledger and refuses new ones until end is called.
	Outage func() (end func())
}

// Run holds an adapter to the contract.
func Run(t *testing.T, create func(t *testing.T) Ledger) {
	for _, group := range [][]rule{appendRules, keyRules, readRules, followRules} {
		for _, r := range group {
			t.Run(r.name, func(t *testing.T) {
				t.Parallel()
				s := &suite{T: t, Ledger: create(t)}
				var cancel context.CancelFunc
				s.ctx, cancel = context.WithTimeout(t.Context(), 2*Timeout)
				defer cancel()
				r.check(s, s.open())
			})
		}
	}
}

type rule struct {
	name  string
	check func(s *suite, log ledger.Log)
}

type suite struct {
	*testing.T
	Ledger
	ctx context.Context
}

func (s *suite) open() ledger.Log {
	log := s.Open()
	s.Cleanup(log.Close)
	return log
}

func (s *suite) append(log ledger.Log, entries ...ledger.Entry) []ledger.Receipt {
	s.Helper()
	receipts, err := log.Append(s.ctx, entries)
	require.NoError(s, err)
	require.Len(s, receipts, len(entries))
	return receipts
}

// write appends an entry that has to be accepted.
func (s *suite) write(log ledger.Log, entry ledger.Entry) domain.Position {
	s.Helper()
	receipt := s.append(log, entry)[0]
	require.Equal(s, ledger.Receipt{Position: receipt.Position}, receipt)
	require.NotZero(s, receipt.Position)
	return receipt.Position
}

func (s *suite) head(log ledger.Log) domain.Position {
	s.Helper()
	head, err := log.Head(s.ctx)
	require.NoError(s, err)
	return head
}

// Submission makes an entry that creates a job in a queue.
func Submission(queue string, keys ...ledger.Key) ledger.Entry {
	return ledger.Entry{ID: uuid.New(), Stream: domain.QueueStream(queue), Keys: keys, Events: []domain.Event{
		{Job: uuid.New(), Actor: "test", Fact: &domain.JobCreated{Type: "test", Queues: []string{queue}}},
	}}
}

// Unit makes an entry that creates a job in several queues.
func Unit(queues ...string) ledger.Entry {
	job := uuid.New()
	return ledger.Entry{ID: uuid.New(), Stream: domain.UnitStream(job), Events: []domain.Event{
		{Job: job, Actor: "test", Fact: &domain.JobCreated{Type: "test", Queues: queues}},
	}}
}

// Submissions makes n submissions.
func Submissions(queue string, n int) []ledger.Entry {
	entries := make([]ledger.Entry, n)
	for i := range entries {
		entries[i] = Submission(queue)
	}
	return entries
}

// Conditional makes an executor's entry.
func Conditional(queue string, after domain.Position) ledger.Entry {
	job := uuid.New()
	return ledger.Entry{ID: uuid.New(), Stream: domain.QueueStream(queue), Kind: ledger.Conditional, After: after, Events: []domain.Event{
		{Job: job, Actor: "node:a", Fact: &domain.JobQueued{}},
		{Job: job, Actor: "node:a", Fact: &domain.JobDispatched{Node: "a", Epoch: 1}},
	}}
}

// Request makes an operator's entry.
func Request(stream string) ledger.Entry {
	return ledger.Entry{ID: uuid.New(), Stream: stream, Kind: ledger.Request, Events: []domain.Event{
		{Job: uuid.New(), Actor: "operator", Reason: "obsolete", Fact: &domain.JobArchiveRequested{}},
	}}
}

// ReadQueue gives all the commits of a queue's stream.
func ReadQueue(t testing.TB, log ledger.Log, queue string) (commits []ledger.Commit) {
	t.Helper()
	for after := domain.Position(0); ; after = commits[len(commits)-1].Position {
		page, err := log.ReadStream(t.Context(), domain.QueueStream(queue), after, 1000)
		require.NoError(t, err)
		if len(page) == 0 {
			return commits
		}
		commits = append(commits, page...)
	}
}

func commitIDs(commits []ledger.Commit) (ids []uuid.UUID) {
	for _, c := range commits {
		ids = append(ids, c.ID)
	}
	return ids
}

func entryIDs(entries ...ledger.Entry) (ids []uuid.UUID) {
	for _, e := range entries {
		ids = append(ids, e.ID)
	}
	return ids
}

// follower follows in the background, and checks the order of all that it gets.
type follower struct {
	s       *suite
	batches chan ledger.Batch
	through domain.Position
}

func (s *suite) follow(log ledger.Log, from ledger.Cursor) *follower {
	f := &follower{s: s, batches: make(chan ledger.Batch, 1<<14), through: from.After}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() {
		defer close(f.batches)
		ended <- log.Follow(ctx, from, func(b ledger.Batch) error {
			select {
			case f.batches <- b:
			case <-ctx.Done():
			}
			return nil
		})
	}()
	s.Cleanup(func() {
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			s.Errorf("Follow ended with %v", err)
		}
	})
	return f
}

func (f *follower) next() ledger.Batch {
	f.s.Helper()
	select {
	case b, ok := <-f.batches:
		require.True(f.s, ok, "Follow ended")
		require.LessOrEqual(f.s, len(b.Commits), ledger.MaxBatchCommits)
		for _, c := range b.Commits {
			require.Greater(f.s, c.Position, f.through, "a commit came at or below a position already passed")
			f.through = c.Position
		}
		require.GreaterOrEqual(f.s, b.Through, f.through)
		f.through = b.Through
		return b
	case <-time.After(Timeout):
		f.s.Fatalf("no batch came after position %d", f.through)
		return ledger.Batch{}
	}
}

func (f *follower) until(position domain.Position) (commits []ledger.Commit) {
	f.s.Helper()
	for f.through < position {
		commits = append(commits, f.next().Commits...)
	}
	return commits
}
