// Package aleaud is the leader's duty that tells SAP what has become of its IDocs.
//
// When an IDoc arrives, package commands records a domain.Acknowledgement with each of its jobs. The duty
// follows the ledger, and keeps those jobs, their follow-ups and their copies in tables of its own. It never
// asks a read model, so neither lag nor a rebuild can change a status.
//
// Once a period, one transaction turns the statuses that have changed into documents and notes them as told.
// The documents are then submitted in order, each under its own idempotency key, and deleted. So each becomes
// exactly one job, whichever leader dies or wakes up in between.
package aleaud

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/processors"
)

//go:embed migrations
var migrations embed.FS

// Migrations returns the duty's tables.
func Migrations() migrate.Set { return migrate.Set{Name: "aleaud", Files: migrations} }

const (
	defaultPeriod = time.Minute
	minPeriod     = 100 * time.Millisecond
	maxPeriod     = 24 * time.Hour
	// followEvery is short whatever the periods are, since retention waits for the duty.
	followEvery = time.Second
	pruneEvery  = time.Minute
)

// slowRound is how long a round may take before the duty shows as failing.
var slowRound = 30 * time.Second

var errSlow = redact.Own(errors.New("acknowledgements are late: the leader is far behind the ledger, or is waiting for the database"))

// Check says what is wrong with a job type's Acknowledge, beside these job types.
func Check(t processors.Type, types []processors.Type) error {
	a := t.Acknowledge
	switch {
	case a == nil:
		return nil
	case a.Every != 0 && (a.Every < minPeriod || a.Every > maxPeriod):
		return fmt.Errorf("the job type %q acknowledges every %v; that must lie between %v and %v", t.Name, a.Every, minPeriod, maxPeriod)
	case a.Type == t.Name:
		return fmt.Errorf("the job type %q cannot send its own acknowledgements. Name another, which posts them to SAP", t.Name)
	case !slices.ContainsFunc(types, func(other processors.Type) bool { return other.Name == a.Type }):
		return fmt.Errorf("there is no job type %.100q to send the acknowledgements of %q. Add one that posts them to SAP", a.Type, t.Name)
	}
	return nil
}

// Options is what the duty works on.
type Options struct {
	Types    []processors.Type
	Pool     *pgxpool.Pool
	Log      ledger.Log // with cold storage
	Intake   intake.Receiver
	Channels channels.Board
}

// Duty acknowledges the IDocs of all job types that ask for it.
type Duty struct{ opts Options }

// Open returns nil if no job type acknowledges. Call it before anything is submitted:
// the first call marks where reading begins, so that nothing is missed until there is a leader.
func Open(ctx context.Context, opts Options) (*Duty, error) {
	opts.Types = slices.DeleteFunc(slices.Clone(opts.Types), func(t processors.Type) bool { return t.Acknowledge == nil })
	if len(opts.Types) == 0 {
		return nil, nil
	}
	head, err := opts.Log.Head(ctx)
	if err != nil {
		return nil, err
	}
	_, err = opts.Pool.Exec(ctx, `INSERT INTO jobledger.aleaud_cursor (position) VALUES ($1) ON CONFLICT DO NOTHING`, int64(head))
	return &Duty{opts}, err
}

// Position returns how far the duty has read the ledger.
func (d *Duty) Position(ctx context.Context) (at domain.Position, _ error) {
	err := d.opts.Pool.QueryRow(ctx, `SELECT position FROM jobledger.aleaud_cursor`).Scan(&at)
	return at, err
}

// leader is the duty during one term.
type leader struct {
	*Duty
	run     string
	outlets []*outlet
	pruneAt time.Time
}

// outlet is one job type's acknowledging, which operators see as a channel.
type outlet struct {
	jobType, sendAs string
	period          time.Duration
	sendAt          time.Time
	report          *channels.Reporter
}

// Run works until ctx ends. It reports its failures as channels, and keeps trying.
func (d *Duty) Run(ctx context.Context, term engine.Term) error {
	l := leader{Duty: d, run: term.Run}
	pause := followEvery
	for _, t := range d.opts.Types {
		o := &outlet{jobType: t.Name, sendAs: t.Acknowledge.Type, period: cmp.Or(t.Acknowledge.Every, defaultPeriod)}
		o.report = d.opts.Channels.Report(channels.Info{Name: t.Name, Kind: "aleaud", Node: term.Node, JobType: o.sendAs})
		defer o.report.Close()
		l.outlets = append(l.outlets, o)
		pause = min(pause, o.period)
	}
	for {
		slow := time.AfterFunc(slowRound, func() { l.failAll(ctx, errSlow) })
		l.round(ctx, time.Now())
		slow.Stop()
		if err := retry.Sleep(ctx, pause); err != nil {
			return err
		}
	}
}

func (l *leader) round(ctx context.Context, now time.Time) {
	if err := l.catchUp(ctx); err != nil {
		l.failAll(ctx, redact.Prefix("cannot read what has become of the IDocs", err))
		return
	}
	if !now.Before(l.pruneAt) {
		if err := l.prune(ctx); err != nil {
			l.failAll(ctx, redact.Prefix("cannot remove old IDocs", err))
			return
		}
		l.pruneAt = now.Add(pruneEvery)
	}
	for _, o := range l.outlets {
		if !now.Before(o.sendAt) {
			if err := l.send(ctx, o); err != nil {
				o.fail(ctx, redact.Prefix("cannot submit an acknowledgement", err))
				continue
			}
			o.sendAt = now.Add(o.period)
		}
		o.report.Healthy()
	}
}

func (l *leader) failAll(ctx context.Context, err error) {
	for _, o := range l.outlets {
		o.fail(ctx, err)
	}
}

func (o *outlet) fail(ctx context.Context, err error) {
	if ctx.Err() == nil { // the end of a term is no failure
		o.report.Failing(err)
	}
}

// locked runs work in a transaction that no other leader's overlaps. It passes on how far the tables have followed the ledger.
func (l *leader) locked(ctx context.Context, work func(tx pgx.Tx, at domain.Position) error) error {
	return pg.Durably(ctx, l.opts.Pool, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, lease.TagSQL(l.run)); err != nil {
			return err
		}
		var at domain.Position
		if err := tx.QueryRow(ctx, `SELECT position FROM jobledger.aleaud_cursor FOR UPDATE`).Scan(&at); err != nil {
			return err
		}
		return work(tx, at)
	})
}
