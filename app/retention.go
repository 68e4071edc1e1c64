package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/processors"
)

const (
	recoverTask = "recover"
	// retentionLane keeps the three tasks from overlapping.
	retentionLane = "retention"
)

func (s *System) newHistory() *history.History {
	return history.New(history.Options{Pool: s.DB.Pool(), Identity: s.Identity, Log: s.Log, Blobs: s.Blobs, Store: s.opts.ColdStore})
}

func (s *System) openHistory(ctx context.Context) error {
	s.History = s.newHistory()
	s.Log = haltedLog{s.Log, s}
	return migrate.Apply(ctx, s.DB.Pool(), history.Migrations())
}

func (s *System) addRetentionTasks(context.Context) error {
	var archiveAt, deleteAt string // by hand only, while nothing expires
	for _, t := range s.opts.Types {
		if t.Retention > 0 {
			deleteAt = "0 3 * * *"
		}
		if t.Retention > 0 && (s.opts.ColdStore != nil || !t.Forget) {
			archiveAt = "0 2 * * *"
		}
	}
	return errors.Join(
		s.addTask(task{name: "archive", cron: archiveAt, lane: retentionLane, processor: reporting(s, (*retention.Tasks).Archive)}),
		s.addTask(task{name: "delete", cron: deleteAt, lane: retentionLane, processor: reporting(s, (*retention.Tasks).Delete)}),
		s.addTask(task{name: recoverTask, cron: "0 4 * * *", lane: retentionLane, processor: reporting(s, (*retention.Tasks).Recover)}),
	)
}

// reporting makes a task's report its job's result, or the log's last line if it fails.
func reporting[Report any](s *System, work func(*retention.Tasks, context.Context, housekeeping.Run) (Report, error)) processors.Func {
	return func(ctx context.Context, job *processors.Job) error {
		view, err := s.Leases.View(ctx)
		if err != nil {
			return err
		}
		report, err := work(s.Retention, ctx, housekeeping.Run{
			Request: domain.Request{Actor: "housekeeping", Reason: fmt.Sprintf("run %s, asked for by %s", job.ID, job.CreatedBy)},
			Type:    job.Type, Now: view.Now, Progress: job.Progress,
		})
		if err != nil {
			job.Logf("Done before the failure: %+v", report)
			return err
		}
		return job.SetJSONResult(report)
	}
}

// RetentionOptions gives what the tasks archive, delete and recover work on.
func (s *System) RetentionOptions() retention.Options {
	return retention.Options{
		Identity: s.Identity, History: s.History, Blobs: s.Blobs, SideTables: s.DB.SideTables(), Reads: s.Reads, Leases: s.Leases,
		Types: slices.Collect(maps.Values(s.Catalog.types)), Rebuild: s.Projections.Rebuild,
		Sign: s.Sealer.SignPurge, Limits: s.PurgeLimits, HighWaterMarks: s.HighWaterMarks,
	}
}

func (s *System) openRetention(ctx context.Context) error {
	s.Retention = retention.New(s.RetentionOptions())
	return s.lookForRestore(ctx)
}
