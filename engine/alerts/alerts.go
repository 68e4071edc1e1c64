// Package alerts tells a webhook when queues stall, jobs wait too long or messages are refused: once per cause, and again on recovery.
//
// It compares the present with a table of what has been announced, and follows no
// events, so neither a new leader nor a rebuild announces anything again. A message
// is stored with the change that it reports, and sent until it is accepted.
package alerts

import (
	"context"
	"embed"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/projections/query/waiting"
)

//go:embed migrations
var migrations embed.FS

const (
	// maxOpen bounds the alerts that are open at once. Further causes are announced when others have recovered.
	maxOpen     = 100
	lookTimeout = time.Minute
)

// Webhook says whom to tell, and when. All but Headers is required.
type Webhook struct {
	URL     string
	Headers map[string]string
	Client  *http.Client

	// StalledFor is how long a stall must last to be announced, and how long any cause must be gone to have recovered.
	StalledFor time.Duration
	WaitingFor time.Duration // zero announces no waits
	Every      time.Duration
}

// Watch is the duty.
type Watch struct {
	Webhook
	Pool   *pgxpool.Pool
	Reads  *query.Reads
	Stalls func(context.Context) ([]waiting.Group, error)
	Logger *slog.Logger
}

// Migrations returns the tables that a Watch needs.
func Migrations() migrate.Set { return migrate.Set{Name: "jobledger alerts", Files: migrations} }

// Run watches until ctx ends. It is safe beside another Run. Run names the caller's lease.
func (w *Watch) Run(ctx context.Context, run string) error {
	begin := pgx.TxOptions{BeginQuery: "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '1min'; " + lease.TagSQL(run)}
	var logged string
	for {
		switch err := errors.Join(w.look(ctx, begin), w.deliver(ctx, begin)); {
		case err == nil:
			logged = ""
		case ctx.Err() == nil && err.Error() != logged:
			logged = err.Error()
			w.Logger.Warn("cannot send alerts; trying again", "error", err)
		}
		if err := retry.Sleep(ctx, w.Every); err != nil {
			return err
		}
	}
}

// The kinds of alert.
const (
	queuesStalled = "queues_stalled"
	jobsWaiting   = "jobs_waiting"
	// messagesRefused has a sender as its cause. It gives no reason, since that may quote a message.
	messagesRefused = "messages_refused"
)

// finding is a cause that is present.
type finding struct {
	Kind    string    `json:"kind"`
	Cause   string    `json:"cause"` // for jobsWaiting the job type, and for messagesRefused the sender
	Since   time.Time `json:"since"`
	Queues  int64     `json:"queues,omitzero"`
	Waiting int64     `json:"waiting,omitzero"`
}

// findings judges only by read models that have taken in all that had happened.
func (w *Watch) findings(ctx context.Context) (found []finding, _ error) {
	if _, err := w.Reads.CatchUp(ctx); err != nil {
		return nil, err
	}
	if w.WaitingFor > 0 {
		waits, err := w.Reads.LongWaits(ctx, w.WaitingFor)
		if err != nil {
			return nil, err
		}
		for _, wait := range waits {
			found = append(found, finding{Kind: jobsWaiting, Cause: wait.Type, Since: wait.Since, Waiting: wait.Jobs})
		}
	}
	stalls, err := w.Stalls(ctx)
	if err != nil {
		return nil, err
	}
	for _, stall := range stalls {
		found = append(found, finding{queuesStalled, stall.Cause, stall.Since, stall.Queues, stall.Waiting})
	}
	refusals, err := w.refusals(ctx)
	return append(found, refusals...), err
}

// open is a row of jobledger.alerts.
type open struct {
	Kind, Cause string
	ID          uuid.UUID
	Since       time.Time
	GoneAt      *time.Time // the first of the looks that have missed the cause since it was last found
}

// look stores a message for each cause that has come or gone.
func (w *Watch) look(ctx context.Context, begin pgx.TxOptions) error {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	var began time.Time
	if err := w.Pool.QueryRow(ctx, `SELECT now()`).Scan(&began); err != nil {
		return err
	}
	found, err := w.findings(ctx)
	if err != nil {
		return err
	}
	return pgx.BeginTxFunc(ctx, w.Pool, begin, func(tx pgx.Tx) error {
		var fresh bool // a deposed leader may have slept on its findings
		err := tx.QueryRow(ctx, `SELECT clock_timestamp() < $1 FROM pg_advisory_xact_lock(hashtext('jobledger'), hashtext('alerts'))`, began.Add(lookTimeout)).Scan(&fresh)
		if err != nil || !fresh {
			return err
		}
		rows, _ := tx.Query(ctx, `SELECT kind, cause, id, since, gone_at FROM jobledger.alerts ORDER BY since, kind, cause`)
		announced, err := pgx.CollectRows(rows, pgx.RowToStructByPos[open])
		if err != nil {
			return err
		}
		return tx.SendBatch(ctx, w.compare(announced, found, began)).Close()
	})
}

func (w *Watch) compare(announced []open, found []finding, now time.Time) *pgx.Batch {
	statements, room := new(pgx.Batch), maxOpen-len(announced)
	for _, a := range announced {
		i := slices.IndexFunc(found, func(f finding) bool { return f.Kind == a.Kind && f.Cause == a.Cause })
		switch {
		case i >= 0:
			found = slices.Delete(found, i, i+1)
			statements.Queue(`UPDATE jobledger.alerts SET gone_at = NULL WHERE id = $1 AND gone_at IS NOT NULL`, a.ID)
		case a.GoneAt == nil:
			statements.Queue(`UPDATE jobledger.alerts SET gone_at = $2 WHERE id = $1`, a.ID, now)
		case now.Sub(*a.GoneAt) > w.StalledFor: // a head that is being tried again has not recovered yet
			statements.Queue(`DELETE FROM jobledger.alerts WHERE id = $1`, a.ID)
			w.announce(statements, message{ID: a.ID, Status: resolved, At: now, finding: finding{Kind: a.Kind, Cause: a.Cause, Since: a.Since}})
		}
	}
	for _, f := range found {
		if room <= 0 || f.Kind == queuesStalled && now.Sub(f.Since) < w.StalledFor {
			continue
		}
		id := uuid.New()
		room--
		statements.Queue(`INSERT INTO jobledger.alerts (kind, cause, id, since) VALUES ($1, $2, $3, $4)`, f.Kind, f.Cause, id, f.Since)
		w.announce(statements, message{ID: id, Status: firing, At: now, finding: f})
	}
	return statements
}

func (w *Watch) refusals(ctx context.Context) (found []finding, _ error) {
	senders, err := refused.Store{Pool: w.Pool}.Senders(ctx, nil)
	for _, sender := range senders {
		found = append(found, finding{Kind: messagesRefused, Cause: sender.Name, Since: sender.Since, Waiting: sender.Waiting})
	}
	return found, err
}
