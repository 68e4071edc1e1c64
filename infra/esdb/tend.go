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
	tendEvery  = time.Second
	sweepEvery = time.Minute
	// abandonedAfter is the age at which a row of the outbox is anyone's to append.
	abandonedAfter = 2 * time.Second
	tendStreams    = 1000 // at a time
)

// tend completes what other processes have left half done, until the log is closed.
func (l *eventLog) tend() {
	swept := time.Now()
	for retry.Sleep(l.open, tendEvery) == nil {
		ctx, cancel := context.WithTimeout(l.open, callTimeout)
		err := errors.Join(l.saveProgress(ctx), l.relayAbandoned(ctx), l.completeCuts(ctx))
		level := slog.LevelDebug
		if time.Since(swept) > sweepEvery {
			swept, level, err = time.Now(), slog.LevelWarn, errors.Join(err, l.sweep(ctx))
		}
		cancel()
		if err != nil && l.open.Err() == nil {
			l.logger.Log(l.open, level, "cannot tend the ledger's tables", "error", err)
		}
	}
}

func (l *eventLog) relayAbandoned(ctx context.Context) error {
	for {
		rows, _ := l.pool.Query(ctx, `
			SELECT stream, max(number) FROM jobledger.esdb_outbox WHERE at < now() - $1::interval
			GROUP BY stream ORDER BY random() LIMIT $2`, abandonedAfter, tendStreams)
		pieces, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (*piece, error) {
			p := new(piece)
			return p, row.Scan(&p.stream, &p.through)
		})
		if err == nil {
			err = l.relay(ctx, pieces)
		}
		if err != nil || len(pieces) < tendStreams {
			return err
		}
	}
}

func (l *eventLog) completeCuts(ctx context.Context) error {
	pending, err := l.queryCuts(ctx, `SELECT stream, revision FROM jobledger.esdb_cuts WHERE NOT truncated ORDER BY random() LIMIT $1`, tendStreams)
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
