package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// commitLog is the ledger.Log in the table jobledger.commits.
type commitLog struct {
	pool      *pgxpool.Pool
	logger    *slog.Logger
	tail      *tail
	appender  *appender
	listening atomic.Bool
	pollDue   *time.Timer

	open    context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
	pools   []*pgxpool.Pool
}

// OpenLog starts the log that lies in this database.
func (db *DB) OpenLog(ctx context.Context) (ledger.Log, error) {
	reached, known, err := db.firstLook(ctx)
	if err != nil {
		return nil, err
	}
	l := &commitLog{pool: db.pool, logger: db.logger, tail: newTail(known), pollDue: time.NewTimer(pollEvery)}
	l.appender = &appender{id: uuid.New(), tail: l.tail, reached: reached, logger: db.logger, wake: make(chan struct{}, 1)}
	l.appender.append.prepared = db.config.ConnConfig.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement
	l.open, l.stop = context.WithCancel(context.WithoutCancel(ctx))
	if l.appender.pool, err = db.newPool(1, l.appender.notice); err != nil {
		return nil, err
	}
	hints, err := db.newPool(1, nil)
	if err != nil {
		return nil, err
	}
	l.pools = []*pgxpool.Pool{l.appender.pool, hints}
	l.workers.Go(func() { l.appender.run(l.open) })
	l.workers.Go(func() { l.listen(l.open, hints) })
	l.workers.Go(func() { l.poll(l.open) })
	l.workers.Go(func() { l.sweep(l.open) })
	db.log.Store(l)
	return l, nil
}

// firstLook checks the log against what earlier processes have noted, and then returns its end.
func (db *DB) firstLook(ctx context.Context) (file reachedFile, known logEnd, _ error) {
	var id uuid.UUID
	if err := db.pool.QueryRow(ctx, `SELECT id FROM jobledger.identity`).Scan(&id); err != nil {
		return file, known, fmt.Errorf("read the ledger's identity: %w", err)
	}
	if db.memoryDir != "" {
		file = reachedFile{path: filepath.Join(db.memoryDir, "reached-"+id.String()), logger: db.logger}
	}
	if err := file.check(ctx, db.pool); err != nil {
		return file, known, err
	}
	if err := known.scan(db.pool.QueryRow(ctx, logEndSQL)); err != nil {
		return file, known, fmt.Errorf("read the ledger's head: %w", err)
	}
	return file, known, nil
}

// Keys is ledger.KeyKeeper.
func (l *commitLog) Keys() ledger.KeyTable {
	return ledger.KeyTable{Pool: l.pool, Name: "jobledger.idempotency_keys"}
}

func (l *commitLog) Close() {
	l.stop()
	l.workers.Wait()
	for _, pool := range l.pools {
		pool.Close()
	}
}

func (l *commitLog) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	if l.open.Err() != nil {
		return nil, ledger.ErrClosed
	}
	if len(entries) == 0 {
		return nil, nil
	}
	c, err := newCall(ctx, entries)
	if err != nil {
		return nil, err
	}
	l.appender.enqueue(c)
	select {
	case <-c.done:
		return c.receipts, c.err
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-l.open.Done():
		return nil, ledger.ErrClosed
	}
}

func (l *commitLog) Head(ctx context.Context) (domain.Position, error) {
	if l.open.Err() != nil {
		return 0, ledger.ErrClosed
	}
	var found logEnd
	err := l.readAtEnd(ctx, &found, func() error {
		if err := found.scan(l.pool.QueryRow(ctx, logEndSQL)); err != nil {
			return fmt.Errorf("read the ledger's head: %w", err)
		}
		return nil
	})
	return found.Head, err
}

// readAtEnd runs a read that also fills in found. If that end does not continue the log as this
// process knows it, the server has changed: it reconciles with the new one and reads again.
func (l *commitLog) readAtEnd(ctx context.Context, found *logEnd, read func() error) error {
	for {
		known := l.tail.head()
		if err := read(); err != nil {
			return err
		}
		if err := l.tail.observe(known, *found); !errors.Is(err, errOtherEra) {
			return err
		}
		if err := l.tail.reconcile(ctx, l.pool, toRead); err != nil {
			return err
		}
	}
}

// byIndexSQL goes first in a batch. Its statements are then planned once, and so as to suit a full table.
const byIndexSQL = `SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true),
	set_config('enable_bitmapscan', 'off', true), set_config('jit', 'off', true)`

func (l *commitLog) ReadStream(ctx context.Context, stream string, after domain.Position, limit int) ([]ledger.Commit, error) {
	if l.open.Err() != nil {
		return nil, ledger.ErrClosed
	}
	// Written as a range so that only commits_by_stream can serve it.
	rows, _ := l.pool.Query(ctx, `
		SELECT `+commitColumns+` FROM jobledger.commits
		WHERE (stream, position) > ($1, $2) AND stream <= $1
		ORDER BY stream, position LIMIT $3`, stream, int64(after), min(limit, ledger.MaxBatchCommits))
	commits, _, err := scanCommits(rows)
	if err != nil {
		return nil, fmt.Errorf("read the stream %q: %w", stream, err)
	}
	return commits, nil
}

func (l *commitLog) Load(ctx context.Context, refs []ledger.Ref) ([]ledger.Loaded, error) {
	if l.open.Err() != nil {
		return nil, ledger.ErrClosed
	}
	loaded := make([]ledger.Loaded, len(refs))
	missing := make([]int, 0, len(refs)) // indexes of refs
	for i, ref := range refs {
		if !l.tail.load(ref, &loaded[i]) {
			missing = append(missing, i)
		}
	}
	if len(missing) == 0 {
		return loaded, nil
	}
	slices.SortFunc(missing, func(a, b int) int { return cmp.Compare(refs[a].Position, refs[b].Position) })
	positions := make(pgtype.FlatArray[int64], len(missing))
	for n, i := range missing {
		positions[n] = int64(refs[i].Position)
	}
	var statements pgx.Batch
	statements.Queue(byIndexSQL)
	statements.Queue(`
		SELECT `+commitColumns+`, payload, position > (SELECT plain_through FROM jobledger.identity WHERE one)
		FROM jobledger.commits WHERE position = ANY ($1) ORDER BY position`, positions).
		Query(func(rows pgx.Rows) error {
			var payload pgtype.DriverBytes
			var mayBeFrame bool
			_, err := pgx.ForEachRow(rows, []any{nil, nil, nil, nil, nil, &payload, &mayBeFrame}, func() error {
				commit, err := scanCommit(rows)
				for ; len(missing) > 0 && refs[missing[0]].Position <= commit.Position; missing = missing[1:] {
					if i := missing[0]; refs[i] == (ledger.Ref{Stream: commit.Stream, Position: commit.Position}) {
						loaded[i] = ledger.Loaded{Commit: commit, Payload: plainPayload(payload, mayBeFrame)}
					}
				}
				return err
			})
			return err
		})
	if err := l.pool.SendBatch(ctx, &statements).Close(); err != nil {
		return nil, fmt.Errorf("load payloads: %w", err)
	}
	return loaded, nil
}

func (l *commitLog) Drop(ctx context.Context, cuts []ledger.Cut) error {
	if l.open.Err() != nil {
		return ledger.ErrClosed
	}
	streams, befores := make([]string, len(cuts)), make([]int64, len(cuts))
	for i, cut := range cuts {
		streams[i], befores[i] = cut.Stream, int64(cut.Before)
	}
	defer l.tail.forget()
	if _, err := l.pool.Exec(ctx, `SELECT jobledger.drop_prefixes($1, $2)`, streams, befores); err != nil {
		return fmt.Errorf("drop prefixes of streams: %w", err)
	}
	return nil
}

// ReadStreams is ledger.StreamsReader.
func (l *commitLog) ReadStreams(ctx context.Context, after []ledger.Ref, limit int) ([][]ledger.Commit, error) {
	if l.open.Err() != nil {
		return nil, ledger.ErrClosed
	}
	streams, positions, places := make([]string, len(after)), make([]int64, len(after)), make(map[string]int, len(after))
	for i, ref := range after {
		streams[i], positions[i], places[ref.Stream] = ref.Stream, int64(ref.Position), i
	}
	var commits []ledger.Commit
	var full bool
	var statements pgx.Batch
	statements.Queue(byIndexSQL)
	statements.Queue(`
		SELECT c.* FROM unnest($1::text[], $2::bigint[]) AS wanted (s, p), LATERAL (
			SELECT `+commitColumns+` FROM jobledger.commits
			WHERE (stream, position) > (wanted.s, wanted.p) AND stream <= wanted.s ORDER BY stream, position LIMIT $3
		) c`, streams, positions, limit).Query(func(rows pgx.Rows) (err error) {
		commits, full, err = scanCommits(rows)
		return err
	})
	if err := l.pool.SendBatch(ctx, &statements).Close(); err != nil {
		return nil, fmt.Errorf("read %d streams: %w", len(after), err)
	}
	if full {
		return nil, nil
	}
	slices.SortFunc(commits, func(a, b ledger.Commit) int { return cmp.Compare(a.Position, b.Position) })
	pages := make([][]ledger.Commit, len(after))
	for _, c := range commits {
		pages[places[c.Stream]] = append(pages[places[c.Stream]], c)
	}
	return pages, nil
}
