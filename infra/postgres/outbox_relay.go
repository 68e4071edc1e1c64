package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/internal/tracing"
)

const (
	outboxRows  = 1000
	outboxBytes = 16 << 20
	// After a row or a call the relay looks again soon, and then ever more rarely.
	outboxSoon, outboxIdle = 2 * time.Millisecond, time.Second
	// unknownTypeTimeout is how long a row of a type that only other nodes know holds up
	// those behind it, in case a rolling deploy is about to bring the type.
	unknownTypeTimeout = time.Minute
)

type outboxRow struct {
	intake.Staged
	number int64
	age    time.Duration
}

// Relay makes jobs of committed rows until ctx ends. It always takes the first rows that it can see,
// and deletes them once their jobs are durable. So it misses no late commit, and after a crash,
// or beside another relay, it only repeats what the ledger then knows as duplicates.
func (o *Outbox) Relay(ctx context.Context, node string) error {
	ctx, stop := context.WithCancel(ctx)
	var listening sync.WaitGroup
	defer listening.Wait()
	defer stop()
	called := make(chan struct{}, 1)
	listening.Go(func() { o.listen(ctx, called) })

	// An installation that has never used the outbox does not list it.
	var report *channels.Reporter
	var used bool
	err := o.db.pool.QueryRow(ctx, `SELECT is_called FROM jobledger.outbox_number_seq`).Scan(&used)
	for pause := outboxSoon; err == nil; pause = min(2*pause, outboxIdle) {
		rows, trouble := o.firstRows(ctx)
		if report == nil && (used || len(rows) > 0) {
			report = o.opts.Channels.Report(channels.Info{Name: "outbox", Kind: "outbox", Node: node})
			defer report.Close()
		}
		moved := false
		if trouble == nil && len(rows) > 0 {
			moved, trouble = o.consume(ctx, rows, report)
		}
		switch {
		case ctx.Err() != nil, trouble != nil && report == nil, errors.Is(trouble, ledger.ErrRewound):
			return trouble
		case trouble != nil:
			report.Failing(trouble)
			if !moved {
				err = retry.Sleep(ctx, outboxIdle)
			}
			continue
		case len(rows) > 0:
			report.Active()
			pause = outboxSoon / 2
			continue
		case report != nil:
			report.Healthy()
		}
		select {
		case <-called:
			pause = outboxSoon / 2
		case <-time.After(pause):
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

func (o *Outbox) listen(ctx context.Context, called chan<- struct{}) {
	for ctx.Err() == nil && !o.db.pooled {
		if pooled, err := o.db.pool.Acquire(ctx); err == nil {
			conn := pooled.Hijack()
			for _, err = conn.Exec(ctx, "LISTEN jobledger_outbox"); err == nil; _, err = conn.WaitForNotification(ctx) {
				select {
				case called <- struct{}{}:
				default:
				}
			}
			closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
			_ = conn.Close(closing) // it is broken, or no longer needed
			cancel()
		}
		_ = retry.Sleep(ctx, outboxIdle) // the loop's condition sees ctx end
	}
}

func (o *Outbox) firstRows(ctx context.Context) ([]outboxRow, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	rows, _ := o.db.pool.Query(ctx, `
		SELECT number, clock_timestamp() - staged_at, ids, actor, type, content_type, queues, depends_on, run_at, key, payload, parts,
		       coalesce(traceparent, ''), coalesce(tracestate, ''), priority
		FROM (
			SELECT *, sum(octet_length(payload)::bigint + coalesce(octet_length(parts), 0))
			          OVER (ORDER BY number ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS bytes_before
			FROM (SELECT * FROM jobledger.outbox ORDER BY number LIMIT $1) first
		) sized
		WHERE coalesce(bytes_before, 0) < $2::bigint ORDER BY number`, outboxRows, outboxBytes)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (r outboxRow, _ error) {
		var parts []byte
		var traceParent, traceState string
		var priority *string
		err := row.Scan(&r.number, &r.age, &r.IDs, &r.Actor, &r.Type, &r.Payload.ContentType, &r.Queues, &r.DependsOn,
			(*zeronull.Timestamptz)(&r.RunAt), &r.Key, &r.Payload.Data, &parts, &traceParent, &traceState, &priority)
		if err == nil && priority != nil {
			r.Priority, err = domain.ParsePriority(*priority)
		}
		r.Trace = tracing.Parse(traceParent, traceState)
		r.Source, r.Parts = "outbox", decodeParts(parts, r.Payload.Data)
		return r, err
	})
}

const deleteOutboxRows = `DELETE FROM jobledger.outbox WHERE number = ANY ($1)`

// consume makes jobs of rows and deletes those. It reports whether there were any, also if others have to wait.
func (o *Outbox) consume(ctx context.Context, rows []outboxRow, report *channels.Reporter) (moved bool, _ error) {
	staged := make([]intake.Staged, len(rows))
	for i := range rows {
		staged[i] = rows[i].Staged
	}
	made, trouble := o.opts.Intake.SubmitStaged(ctx, staged, func(index int, reason error) error {
		r := &rows[index]
		if refusal, ok := errors.AsType[*commands.Error](reason); ok && refusal.Code == commands.Unavailable && r.age < unknownTypeTimeout {
			return fmt.Errorf("job %s waits: %w", r.IDs[0], reason)
		}
		why := fmt.Errorf("job %s: %w", r.IDs[0], reason)
		report.Rejected(why)
		return o.refuse(ctx, r, why)
	})
	if len(made) == 0 {
		return false, trouble
	}
	numbers := make([]int64, len(made))
	for i, index := range made {
		numbers[i] = rows[index].number
	}
	_, err := o.db.pool.Exec(ctx, deleteOutboxRows, numbers)
	return err == nil, cmp.Or(err, trouble)
}

// refuse turns a row into a refused message in one transaction, unless another relay was faster.
func (o *Outbox) refuse(ctx context.Context, r *outboxRow, why error) error {
	const begin = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '10s'`
	return pgx.BeginTxFunc(ctx, o.db.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
		deleted, err := tx.Exec(ctx, deleteOutboxRows, []int64{r.number})
		if err != nil || deleted.RowsAffected() == 0 {
			return err
		}
		m := r.Refused(domain.Request{Actor: r.Actor}, r.Source, why)
		m.Key = cmp.Or(m.Key, r.IDs[0].String()) // keeps two rows that are alike from being taken for one
		m.Acknowledged = true
		return o.opts.Refused.KeepIn(ctx, tx, m)
	})
}
