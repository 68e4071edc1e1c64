package esdb

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	maintainEvery = time.Second
	sweepEvery    = time.Minute
	// abandonedAfter is the age at which a row of the outbox is anyone's to append.
	abandonedAfter = 2 * time.Second
	// So many at a time.
	maintainRows, maintainStreams = 20_000, 1000
)

// maintain completes what other processes have left half done, until the log is closed.
func (l *eventLog) maintain() {
	swept := time.Now()
	for retry.Sleep(l.open, maintainEvery) == nil {
		ctx, cancel := context.WithTimeout(l.open, callTimeout)
		err := errors.Join(l.saveProgress(ctx), l.CompleteStaged(ctx, abandonedAfter), l.completeCuts(ctx))
		level := slog.LevelDebug
		if time.Since(swept) > sweepEvery {
			swept, level = time.Now(), slog.LevelWarn
			err = errors.Join(err, l.sweep(ctx))
		}
		cancel()
		if err != nil && l.open.Err() == nil {
			l.logger.Log(l.open, level, "cannot maintain the ledger's tables", "error", err)
		}
	}
}

// CompleteStaged is ledger.Stager. It appends the rows that a dead process left in the outbox,
// the oldest first, since a row can be waiting only for older ones.
func (l *eventLog) CompleteStaged(ctx context.Context, age time.Duration) error {
	for {
		rows, _ := l.pool.Query(ctx, `
			SELECT stream, max(number) FROM (
				SELECT stream, number FROM jobledger.esdb_outbox
				WHERE number < extract(epoch FROM now() - $1::interval) * 1000000 ORDER BY number LIMIT $2
			) oldest GROUP BY stream`, age, maintainRows)
		pieces, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (*piece, error) {
			p := new(piece)
			return p, row.Scan(&p.stream, &p.through)
		})
		if err == nil {
			err = l.writeAll(ctx, pieces)
		}
		if err != nil || len(pieces) == 0 {
			return err
		}
		if err := retry.Sleep(ctx, turnPoll); err != nil {
			return err
		}
	}
}

func (l *eventLog) completeCuts(ctx context.Context) error {
	pending, err := l.queryCuts(ctx, `SELECT stream, revision FROM jobledger.esdb_cuts WHERE NOT truncated ORDER BY random() LIMIT $1`, maintainStreams)
	if err != nil {
		return err
	}
	return l.truncateAll(ctx, pending)
}

// sweep deletes the outcomes, turns and keys that nobody can ask for any more.
func (l *eventLog) sweep(ctx context.Context) error {
	_, err := l.pool.Exec(ctx, `
		WITH outcomes AS (
			DELETE FROM jobledger.esdb_calls WHERE id = ANY (ARRAY(
				SELECT id FROM jobledger.esdb_calls WHERE at < now() - interval '7 days' ORDER BY at LIMIT 200000 FOR UPDATE SKIP LOCKED))
		), turns AS (
			DELETE FROM jobledger.esdb_turns WHERE until < now()
		)
		DELETE FROM jobledger.esdb_keys WHERE hash = ANY (ARRAY(
			SELECT hash FROM jobledger.esdb_keys WHERE at < now() - $1::interval ORDER BY at LIMIT 200000 FOR UPDATE SKIP LOCKED))`,
		ledger.KeyLifetime+time.Hour)
	return err
}
