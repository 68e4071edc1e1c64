package app

import (
	"cmp"
	"slices"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/engine/aleaud"
	"github.com/jobledger/jobledger/engine/alerts"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/engine/expectations"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/settings"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
)

// Migrations returns the tables that every database has, in the order in which they are applied.
func Migrations() []migrate.Set {
	return append([]migrate.Set{
		postgres.Migrations(), // first, since it refuses while nodes of an older release live
		postgres.OutboxMigrations(),
		history.Migrations(),
		channels.Migrations(),
		refused.Migrations(),
		settings.Migrations(),
		audit.Migrations(),
		intake.Migrations(),
		agents.Migrations(),
		auth.Migrations(), // after the agents, whose table it reads
		bridge.Migrations(),
		schedules.Migrations(),
		alerts.Migrations(),
		aleaud.Migrations(),
		expectations.Migrations(),
	}, projections.Migrations()...)
}

// configuredMigrations returns the tables that depend on the options: the ledger's, and the processors' by their types' names.
func configuredMigrations(opts Options) (sets []migrate.Set) {
	if opts.Ledger != nil {
		sets = append(sets, opts.Ledger.Migrations())
	}
	byName := func(a, b processors.Type) int { return cmp.Compare(a.Name, b.Name) }
	for _, t := range slices.SortedFunc(slices.Values(opts.Types), byName) {
		if migrator, ok := t.Processor.(processors.Migrator); ok {
			owner, files := migrator.Migrations()
			sets = append(sets, migrate.Set{Name: "processor " + owner, Files: files})
		}
	}
	return sets
}
