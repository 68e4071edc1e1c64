package esdb

import (
	"context"
	"fmt"
	"sort"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg"
)

// step is a place where the server's clock went backwards, as it may with a new leader.
//
// A commit's time is the latest that the server has stamped up to it. Steps are kept
// in PostgreSQL, so that a reader of one stream sees the same time as a follower,
// even after the commit that set the floor was dropped.
type step struct {
	Position domain.Position
	Floor    time.Time
}

func (l *eventLog) loadSteps(ctx context.Context, through domain.Position) ([]step, error) {
	rows, _ := l.pool.Query(ctx, `SELECT position, floor FROM jobledger.esdb_clock_steps WHERE position <= $1 ORDER BY position`, int64(through))
	steps, err := pgx.CollectRows(rows, pgx.RowToStructByPos[step])
	if err != nil {
		return nil, fmt.Errorf("read the steps of EventStoreDB's clock: %w", err)
	}
	return steps, nil
}

// keepTime sets the time of the tail's next commit, and records a step first if there is one.
func (l *eventLog) keepTime(ctx context.Context, commit *ledger.Commit) error {
	t := l.tail
	floor := t.progress().at.UTC()
	commit.At = t.levelled(commit)
	if !commit.At.Before(floor) {
		return nil
	}
	err := pg.Durably(ctx, l.pool, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `INSERT INTO jobledger.esdb_clock_steps VALUES ($1, $2) ON CONFLICT DO NOTHING`, int64(commit.Position), floor)
		return err
	})
	if err != nil {
		return fmt.Errorf("record that EventStoreDB's clock went backwards: %w", err)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.steps = append(t.steps, step{commit.Position, floor})
	commit.At = floor
	return nil
}

// level sets the time of a commit that was read apart from the tail.
func (t *tail) level(ctx context.Context, commit *ledger.Commit) error {
	if t.progress().position < commit.Position {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		if err := t.await(ctx, commit.Position); err != nil {
			return fmt.Errorf("wait for the subscription to reach position %d: %w", commit.Position, err)
		}
	}
	commit.At = t.levelled(commit)
	return nil
}

func (t *tail) levelled(commit *ledger.Commit) time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	if n := sort.Search(len(t.steps), func(i int) bool { return t.steps[i].Position > commit.Position }); n > 0 && t.steps[n-1].Floor.After(commit.At) {
		return t.steps[n-1].Floor.UTC()
	}
	return commit.At
}

// saveProgress lets the next process start its tail from here. It writes nothing unless the log has grown.
func (l *eventLog) saveProgress(ctx context.Context) error {
	t := l.tail
	t.mu.Lock()
	seen, saved := t.seen, t.saved
	t.mu.Unlock()
	if seen.position == saved {
		return nil
	}
	_, err := l.pool.Exec(ctx, `UPDATE jobledger.esdb_store SET position = $1, stream = $2, revision = $3, at = $4 WHERE position < $1`,
		int64(seen.position), seen.stream, seen.revision, seen.at)
	if err == nil {
		t.mu.Lock()
		t.saved = max(t.saved, seen.position)
		t.mu.Unlock()
	}
	return err
}
