// Package agents is the cluster's side of its remote agents: who they are, what
// they hold, and how their reports become events.
//
// A job that an agent holds moves only by that agent's reports, or by an
// operator's force. A report that comes twice is recorded once.
package agents

import (
	"context"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/projections/query"
)

//go:embed migrations
var migrations embed.FS

// Migrations is the tables that a Registry needs.
func Migrations() migrate.Set { return migrate.Set{Name: "agents", Files: migrations} }

// silence is for how long an agent may go unheard before its link counts as down.
const silence = 10 * time.Second

// Registry deals with the agents.
type Registry struct {
	Pool  *pgxpool.Pool
	Log   ledger.Log
	Blobs ledger.Blobs
	Reads *query.Reads
}

// Backlog is what an agent says lies in its spool.
type Backlog struct {
	Submissions int64 `json:"submissions"`
	Reports     int64 `json:"reports"`
	Running     int64 `json:"running"`
	Bytes       int64 `json:"bytes"`
	Limit       int64 `json:"limit"`
}

// Agent is an agent as the cluster knows it.
type Agent struct {
	Name      string
	Connected bool
	SeenAt    time.Time // zero if it has never called
	Backlog   Backlog
	Handed    int64
	// OtherSpool says that an agent calls by this name from a spool that does not hold it, and so gets no jobs.
	OtherSpool bool
}

// CheckIn notes an agent's call, and reports whether its spool is the one that gets
// the agent's jobs. Another spool takes that place only when the last one is silent
// and holds nothing, since two would each run the same jobs.
func (reg Registry) CheckIn(ctx context.Context, name, spool string, backlog Backlog, sources []channels.Snapshot, holdsJobs bool) (own bool, err error) {
	err = reg.Pool.QueryRow(ctx, `
		WITH noted AS (
			INSERT INTO jobledger.agents AS a (name, spool, backlog, seen_at, channels) VALUES ($1, $2, $3, now(), $6)
			ON CONFLICT (name) DO UPDATE SET spool = excluded.spool, backlog = excluded.backlog, seen_at = now(), channels = excluded.channels,
				other_seen_at = CASE WHEN a.spool = $2 THEN a.other_seen_at END
			WHERE CASE WHEN a.spool = $2 THEN a.backlog <> $3 OR a.seen_at < now() - $4::interval / 4
			           ELSE a.spool IS NULL OR (NOT $5 AND a.seen_at < now() - $4::interval) END
			RETURNING 1
		)
		SELECT EXISTS (SELECT FROM noted) OR EXISTS (SELECT FROM jobledger.agents WHERE name = $1 AND spool = $2)`,
		name, spool, backlog, silence, holdsJobs, sources).Scan(&own)
	if err == nil && !own {
		_, err = reg.Pool.Exec(ctx, `UPDATE jobledger.agents SET other_seen_at = now() WHERE name = $1`, name)
	}
	if err != nil {
		return false, fmt.Errorf("note the agent's call: %w", err)
	}
	return own, nil
}

// List returns, by name, the agents that have called, hold jobs, or are expected.
func (reg Registry) List(ctx context.Context, expected []string) ([]Agent, error) {
	rows, _ := reg.Pool.Query(ctx, `
		SELECT name, seen_at > now() - $1::interval, seen_at, backlog, 0, (other_seen_at > now() - $1::interval) IS TRUE
		FROM jobledger.agents`, silence)
	called, err := pgx.CollectRows(rows, pgx.RowToStructByPos[Agent])
	if err != nil {
		return nil, fmt.Errorf("list the agents: %w", err)
	}
	handed, err := reg.Reads.HandedCounts(ctx)
	if err != nil {
		return nil, err
	}
	all := map[string]Agent{}
	for actor := range handed {
		expected = append(slices.Clip(expected), strings.TrimPrefix(actor, domain.AgentActor("")))
	}
	for _, name := range expected {
		all[name] = Agent{Name: name}
	}
	for _, agent := range called {
		all[agent.Name] = agent
	}
	var list []Agent
	for _, name := range slices.Sorted(maps.Keys(all)) {
		agent := all[name]
		agent.Handed = handed[domain.AgentActor(name)]
		list = append(list, agent)
	}
	return list, nil
}

// Silent returns when each agent that does not call was last heard of, which is zero if it never was.
func (reg Registry) Silent(ctx context.Context) (map[string]time.Time, error) {
	all, err := reg.List(ctx, nil)
	silent := map[string]time.Time{}
	for _, agent := range all {
		if !agent.Connected {
			silent[agent.Name] = agent.SeenAt
		}
	}
	return silent, err
}

// Path is where agents call a node. The name of the call follows.
const Path = "/api/agent/"

// Program is what an agent runs for a job type. Relative paths start where the agent works.
type Program struct {
	Command []string
	Dir     string
	Env     map[string]string
	Workers int
	// Secrets is the parts of Command that are to be masked in logs and errors.
	Secrets []string
	// Script, if it has a name, is sent to the agent, and its path there is added to Command.
	Script     []byte
	ScriptName string
}
