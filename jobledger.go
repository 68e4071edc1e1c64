// Package jobledger runs background jobs in strict order per queue, and keeps a
// history of every transition that can be proved.
//
// [Open] it on a PostgreSQL database with your job types, [Client.Submit] jobs, and
// [Client.Run] a node in as many processes as you like. Any of them may die. Package
// processors has the contract for the code that does a job's work.
package jobledger

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
)

// Options says what to open. Give DatabaseURL or Pool; the rest is optional.
type Options struct {
	DatabaseURL string
	// Pool serves the jobs' transactions, and stays yours to close. So that jobs cannot starve it,
	// Jobledger opens connections of its own with the same settings; docs/operators/deploying.md counts them.
	// If it names several hosts, the jobs get a pool like it that keeps to the primary.
	Pool *pgxpool.Pool

	Types       []processors.Type
	Projections []projections.Projection
	Schedules   []Schedule
	Audit       Audit
	// ColdStorage is where housekeeping copies finished jobs before it deletes them.
	ColdStorage ColdStorage
	// Resources is the cluster-wide limits that job types may name.
	Resources map[string]domain.Limit

	// Ledger keeps the log outside PostgreSQL; see package infra/esdb.
	Ledger Ledger
	// Bridges connect the ledger to message brokers; see package infra/broker.
	Bridges []Bridge
	// Actor is who the history names for this client's submissions; "application" by default.
	Actor      string
	MaxPayload int64        // in bytes; 64 MiB by default, at most 1 GiB
	Logger     *slog.Logger // slog.Default() by default
}

// Ledger is a place for the log, as an adapter's constructor gives it.
type Ledger interface{ ledger.Opener }

// ColdStorage is a place for the jobs that are past their retention, as package infra/coldstore opens it.
type ColdStorage interface{ ledger.ColdStore }

// Bridge is a link to a message broker, as an adapter's constructor gives it.
type Bridge interface{ bridge.Bridge }

// Client is an open Jobledger. Its methods are safe for concurrent use.
type Client struct {
	system *app.System
	actor  string
}

// Open connects, and creates or upgrades the schema "jobledger" and the processors' own tables.
func Open(ctx context.Context, opts Options) (*Client, error) {
	if err := auth.CheckProgramActor(opts.Actor); err != nil {
		return nil, err
	}
	var bridges []bridge.Bridge
	for _, b := range opts.Bridges {
		bridges = append(bridges, b)
	}
	system, err := app.Open(ctx, app.Options{
		URL: opts.DatabaseURL, Pool: opts.Pool, Ledger: opts.Ledger, Bridges: bridges,
		Types: opts.Types, Projections: opts.Projections, MaxPayload: opts.MaxPayload, Logger: opts.Logger,
		Schedules: schedulesOf(opts.Schedules), AuditKey: opts.Audit.key(), ColdStore: opts.ColdStorage, Resources: opts.Resources,
	})
	if err != nil {
		return nil, err
	}
	return &Client{system: system, actor: cmp.Or(opts.Actor, "application")}, nil
}

// Commands is the operators' verbs: restart, archive, cancel, pause and the rest.
// Those that name jobs wait for the read models, so some node must be running.
func (c *Client) Commands() *commands.Commands { return c.system.Commands }

// Close ends the connections. Every call of Run must have returned.
func (c *Client) Close() { c.system.Close() }
