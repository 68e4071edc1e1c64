// Package alerts tells a webhook when queues stall, channels fail, jobs wait too long, or messages are refused or do not come:
// once per cause, and again on recovery.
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
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/projections/query/waiting"
)

//go:embed migrations
var migrations embed.FS

const (
	// maxOpen bounds the alerts that are open at once, beside those for expectations. Further causes are announced when others have recovered.
	maxOpen     = 100
	lookTimeout = time.Minute
	// silencesEvery is how often expectations are looked at, however seldom the rest is. It is their shortest period.
	silencesEvery = time.Second
)

// Webhook says whom to tell, and when. All but Headers is required.
type Webhook struct {
	URL     string
	Headers map[string]string
	Client  *http.Client

	// StalledFor is how long a stall or a channel's failure must last to be announced, and how long any cause but a missing message must be gone to have recovered.
	StalledFor time.Duration
	WaitingFor time.Duration // zero announces no waits
	Every      time.Duration
}

// Watch is the duty.
type Watch struct {
	Webhook
	Pool     *pgxpool.Pool
	Reads    *query.Reads
	Stalls   func(context.Context) ([]waiting.Group, error)
	Channels func(context.Context) ([]channels.Status, error)
	Logger   *slog.Logger
}

// watcher is the duty during one term of a leader.
type watcher struct {
	*Watch
	begin pgx.TxOptions
	// failingSince has, by cause, the channels that failed at the last look. A channel itself knows only when
	// its latest error began, and one whose error keeps changing would never seem to have failed for long.
	failingSince map[string]time.Time
}

// Migrations returns the tables that a Watch needs.
func Migrations() migrate.Set { return migrate.Set{Name: "jobledger alerts", Files: migrations} }

// Run watches until ctx ends. It is safe beside another Run. Run names the caller's lease.
func (w *Watch) Run(ctx context.Context, run string) error {
	begin := pgx.TxOptions{BeginQuery: "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '1min'; " + lease.TagSQL(run)}
	return (&watcher{Watch: w, begin: begin}).run(ctx)
}

func (w *watcher) run(ctx context.Context) error {
	var logged string
	for {
		err := errors.Join(w.look(ctx, otherCauses), w.look(ctx, missingMessages), w.deliver(ctx))
		rest := w.Every
		for ; err == nil && rest > silencesEvery; rest -= silencesEvery {
			err = w.lookForSilence(ctx)
		}
		switch {
		case err == nil:
			logged = ""
		case ctx.Err() == nil && err.Error() != logged:
			logged = err.Error()
			w.Logger.Warn("cannot send alerts; trying again", "error", err)
		}
		if err := retry.Sleep(ctx, rest); err != nil {
			return err
		}
	}
}

// lookForSilence waits a moment, and then announces what has become of the expectations.
func (w *watcher) lookForSilence(ctx context.Context) error {
	if err := retry.Sleep(ctx, silencesEvery); err != nil {
		return err
	}
	expected, err := w.expectations().Any(ctx)
	if err != nil || !expected {
		return err
	}
	return errors.Join(w.look(ctx, missingMessages), w.deliver(ctx))
}

// open is a row of jobledger.alerts.
type open struct {
	Kind, Cause string
	ID          uuid.UUID
	Since       time.Time
	GoneAt      *time.Time // the first of the looks that have missed the cause since it was last found
}

// scope is the causes that one look is about.
type scope uint8

const (
	missingMessages scope = iota
	otherCauses
)

// look stores a message for each cause that has come or gone.
func (w *watcher) look(ctx context.Context, at scope) error {
	forSilence := at == missingMessages
	find, room := w.findings, maxOpen
	if forSilence {
		find, room = w.silences, math.MaxInt // there is at most one for each job type
	}
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	var began time.Time
	if err := w.Pool.QueryRow(ctx, `SELECT now()`).Scan(&began); err != nil {
		return err
	}
	found, err := find(ctx)
	if err != nil {
		return err
	}
	return pgx.BeginTxFunc(ctx, w.Pool, w.begin, func(tx pgx.Tx) error {
		var fresh bool // a deposed leader may have slept on its findings
		err := tx.QueryRow(ctx, `SELECT clock_timestamp() < $1 FROM pg_advisory_xact_lock(hashtext('jobledger'), hashtext('alerts'))`, began.Add(lookTimeout)).Scan(&fresh)
		if err != nil || !fresh {
			return err
		}
		rows, _ := tx.Query(ctx, `
			SELECT kind, cause, id, since, gone_at FROM jobledger.alerts WHERE (kind = $1) = $2 ORDER BY since, kind, cause`, messagesMissing, forSilence)
		announced, err := pgx.CollectRows(rows, pgx.RowToStructByPos[open])
		if err != nil {
			return err
		}
		return tx.SendBatch(ctx, w.compare(announced, found, room-len(announced), began)).Close()
	})
}

func (w *Watch) compare(announced []open, found []finding, room int, now time.Time) *pgx.Batch {
	statements := new(pgx.Batch)
	for _, a := range announced {
		i := slices.IndexFunc(found, func(f finding) bool { return f.Kind == a.Kind && f.Cause == a.Cause })
		switch {
		case i >= 0:
			found = slices.Delete(found, i, i+1)
			statements.Queue(`UPDATE jobledger.alerts SET gone_at = NULL WHERE id = $1 AND gone_at IS NOT NULL`, a.ID)
		case a.Kind != messagesMissing && a.GoneAt == nil:
			statements.Queue(`UPDATE jobledger.alerts SET gone_at = $2 WHERE id = $1`, a.ID, now)
		case a.Kind == messagesMissing || now.Sub(*a.GoneAt) > w.StalledFor: // a head that is being tried again has not recovered yet
			statements.Queue(`DELETE FROM jobledger.alerts WHERE id = $1`, a.ID)
			w.announce(statements, message{ID: a.ID, Status: resolved, At: now, finding: finding{Kind: a.Kind, Cause: a.Cause, Since: a.Since}})
		}
	}
	for _, f := range found {
		mustLast := f.Kind == queuesStalled || f.Kind == channelFailing
		if room <= 0 || mustLast && now.Sub(f.Since) < w.StalledFor {
			continue
		}
		id := uuid.New()
		room--
		statements.Queue(`INSERT INTO jobledger.alerts (kind, cause, id, since) VALUES ($1, $2, $3, $4)`, f.Kind, f.Cause, id, f.Since)
		w.announce(statements, message{ID: id, Status: firing, At: now, finding: f})
	}
	return statements
}
