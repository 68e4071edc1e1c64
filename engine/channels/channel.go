// Package channels shares the health of the ways in and out: sources, relays and the like.
//
// Nothing is written while nothing changes. A report holds only for as long as the
// lease of the node that made it, so a dead node's channel never looks healthy.
package channels

import (
	"context"
	"embed"
	"log/slog"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

//go:embed migrations
var migrations embed.FS

// Migrations is the table that a Board needs.
func Migrations() migrate.Set { return migrate.Set{Name: "channels", Files: migrations} }

// Health is how a channel is doing.
type Health string

// The degrees of health.
const (
	Starting Health = "STARTING"
	Healthy  Health = "HEALTHY"
	Failing  Health = "FAILING"
	Stopped  Health = "STOPPED" // no live node runs it
	Unknown  Health = "UNKNOWN" // its agent is silent
)

// Info says which channel runs where.
type Info struct {
	Name    string
	Kind    string // such as file, sftp, amqp or relay
	Node    string
	Address string // a URL, whose secrets are shown neither there nor in errors; may be empty
	JobType string // of the jobs that it makes, if there is just one
}

// Status is a channel as the cluster sees it.
type Status struct {
	Info
	State
}

// Board is the channels of one cluster.
type Board struct {
	Pool   *pgxpool.Pool
	Leases lease.Store
	Logger *slog.Logger
}

// remembered is for how long a channel that nobody runs is still listed.
const remembered = 7 * 24 * time.Hour

// List returns the channels by name: each on every node that runs it, or else where it last ran.
func (b Board) List(ctx context.Context) ([]Status, error) {
	view, err := b.Leases.View(ctx)
	if err != nil {
		return nil, err
	}
	live := []string{}
	for _, l := range view.Leases {
		if l.Alive {
			live = append(live, l.Run)
		}
	}
	rows, _ := b.Pool.Query(ctx, `
		SELECT name, kind, node, address, job_type, CASE WHEN runs THEN health ELSE 'STOPPED' END,
		       last_error, error_summary, last_error_at, max(last_activity_at) OVER (PARTITION BY kind, name)
		FROM jobledger.channels, LATERAL (SELECT run = ANY($1) AND health <> 'STOPPED' AS runs) r
		WHERE runs OR reported_at > now() - $2::float8 * interval '1 second'
		ORDER BY name, kind, runs DESC, CASE WHEN runs THEN node END, reported_at DESC`, live, remembered.Seconds())
	all, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (s Status, _ error) {
		err := row.Scan(&s.Name, &s.Kind, &s.Node, &s.Address, &s.JobType, &s.Health, &s.LastError, &s.ErrorSummary,
			(*zeronull.Timestamptz)(&s.LastErrorAt), (*zeronull.Timestamptz)(&s.LastActivityAt))
		return s, err
	})
	return slices.CompactFunc(all, func(later, earlier Status) bool {
		return later.Name == earlier.Name && later.Kind == earlier.Kind && (later.Health == Stopped || earlier.Health == Stopped)
	}), err
}

// Expect lists a channel as stopped until its node reports, so that one whose node is missing shows.
func (b Board) Expect(ctx context.Context, info Info) error {
	_, err := b.Pool.Exec(ctx, `
		INSERT INTO jobledger.channels (kind, name, node, address, job_type, health) VALUES ($1, $2, $3, $4, $5, 'STOPPED')
		ON CONFLICT (kind, name, node) DO UPDATE SET reported_at = now()`,
		info.Kind, info.Name, info.Node, Shown(info.Address), info.JobType)
	return err
}
