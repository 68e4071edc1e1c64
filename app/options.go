package app

import (
	"cmp"
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/commands/catalog"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/aleaud"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
)

const (
	defaultMaxPayload = 64 << 20
	maxMaxPayload     = 1 << 30
)

// Options says what to open. Give URL or Pool.
type Options struct {
	URL         string
	Pool        *pgxpool.Pool
	Ledger      ledger.Opener // nil keeps the log in PostgreSQL
	Types       []processors.Type
	Projections []projections.Projection
	MaxPayload  int64
	Logger      *slog.Logger

	Resources   map[string]domain.Limit // that job types may name
	Bridges     []bridge.Bridge
	ColdStore   ledger.ColdStore // nil if there is none
	AuditKey    audit.KeyOptions
	Checkpoints audit.Publisher // nil if they are not published
	// OneOff marks a command that may be pointed at a copy of the database next time. It keeps no note of how far the
	// ledger has come, which would make the one look as if it had lost what was written to the other.
	OneOff bool

	// QueueRules has, by job type, a text that changes whenever its configured queue does.
	QueueRules map[string]string

	Schedules []schedules.Schedule
	// TaskCrons replaces housekeeping tasks' own cron expressions, by the task's name.
	TaskCrons map[string]string
	TaskZone  string
	// AutomaticRestart is the rule of the task restart. Its Max is 3 by default.
	AutomaticRestart intake.RestartRule

	// OnOpen is told of the system before anything runs, for job types that read it.
	OnOpen []func(*System)
}

// Check says why Open would refuse the options, as far as that shows without a database.
func Check(opts Options) error {
	if opts.MaxPayload < 0 || opts.MaxPayload > maxMaxPayload {
		return fmt.Errorf("the largest payload is set to %d bytes; it must lie between 1 and %d", opts.MaxPayload, maxMaxPayload)
	}
	types, err := catalog.New(opts.Types, nil, nil)
	if err != nil {
		return err
	}
	for _, t := range opts.Types {
		if err := aleaud.Check(t, opts.Types); err != nil {
			return err
		}
	}
	deps := &intake.Dependencies{Catalog: types, MaxPayload: cmp.Or(opts.MaxPayload, defaultMaxPayload)}
	return cmp.Or(types.CheckResources(opts.Resources), schedules.CheckAll(opts.Schedules, deps))
}

// CheckSchedule says why Open would refuse a schedule beside these job types.
func CheckSchedule(schedule schedules.Schedule, types []processors.Type) error {
	known, err := catalog.New(types, nil, nil)
	if err != nil {
		return err
	}
	return schedules.Check(schedule, known)
}

// ledgerKind names where the log lies.
func (o *Options) ledgerKind() string {
	if o.Ledger == nil {
		return "PostgreSQL"
	}
	return o.Ledger.Kind()
}

// memoryDir is where this process notes how far the ledger has come. It is where it notes the seals.
func (o *Options) memoryDir() string {
	if o.OneOff {
		return ""
	}
	if o.AuditKey.MemoryDir == "" && o.AuditKey.File != "" {
		return filepath.Dir(o.AuditKey.File)
	}
	return o.AuditKey.MemoryDir
}
