package projections

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/projections/internal/activity"
	"github.com/jobledger/jobledger/projections/internal/generations"
	"github.com/jobledger/jobledger/projections/query"
)

//go:embed migrations
var migrations embed.FS

// Migrations is for Jobledger's own wiring. It returns the tables that a runner needs.
func Migrations() []migrate.Set {
	return []migrate.Set{{Name: "jobledger views", Files: migrations}, generations.Migrations()}
}

// userPace is the least time between two batches of a user's projection that has caught up.
const userPace = 100 * time.Millisecond

type runner struct{ *generations.Keeper }

// NewRunner is for Jobledger's own wiring; a program passes its projections to jobledger.Open
// or cli.Main. They are kept beside the built-in ones. It checks them, and does not touch the database.
func NewRunner(opts query.RunnerOptions, own ...Projection) (query.Runner, error) {
	if opts.Pool == nil || opts.Log == nil || opts.Blobs == nil {
		return nil, errors.New("projections need a pool, a log and blobs")
	}
	specs := []generations.Spec{activity.WithJobs()}
	taken := map[string]bool{query.JobsProjection: true, query.QueuesProjection: true}
	for _, p := range own {
		if err := p.check(); err != nil {
			return nil, err
		}
		if taken[p.Name] {
			return nil, fmt.Errorf("there is already a projection named %s. Choose another name", p.Name)
		}
		taken[p.Name] = true
		fold := func(ctx context.Context, tx pgx.Tx, commits []domain.Commit, _ bool) error {
			if !p.WithReads && slices.ContainsFunc(commits, isRead) {
				commits = slices.DeleteFunc(slices.Clone(commits), isRead)
			}
			if len(commits) == 0 {
				return nil
			}
			return p.Apply(ctx, &Batch{Commits: commits, Tx: struct{ Tx }{tx}, payloads: payloads{log: opts.Log, blobs: opts.Blobs}})
		}
		specs = append(specs, generations.Spec{
			Name: p.Name, Version: p.Version, Tables: p.Tables, Pace: userPace, NewFold: func() generations.Fold { return fold },
		})
	}
	return &runner{generations.New(opts.Pool, opts.Log, cmp.Or(opts.Logger, slog.Default()), specs)}, nil
}

func isRead(commit domain.Commit) bool { return commit.Stream == domain.ReadsStream }

func (r *runner) Rebuild(ctx context.Context, name string) error {
	if name == query.QueuesProjection {
		name = query.JobsProjection
	}
	if !namePattern.MatchString(name) {
		return fmt.Errorf("%w named %.60q", generations.ErrUnknown, name)
	}
	return r.Request(ctx, name)
}
