package query

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Projection is how a projection is doing.
type Projection struct {
	Name       string
	Version    int
	Generation int // rises with each rebuild that is swapped in
	Position   domain.Position
	Lag        time.Duration // the age of the oldest commit that it has yet to apply
	Error      string        // why it has stopped

	Rebuilding      bool // a rebuild is requested or under way
	RebuildPosition domain.Position
	RebuildProgress float64 // from 0 to 1
	RebuildError    string  // why the rebuild has stopped
}

// Projections lists all projections that the database holds, the built-in ones first.
func (r *Reads) Projections(ctx context.Context) ([]Projection, error) {
	head, err := r.log.Head(ctx)
	if err != nil {
		return nil, err
	}
	var now time.Time
	rows, _ := r.pool.Query(ctx, `
		SELECT live.projection, live.version, live.number, live.position, live.error,
		       live.rebuild_requested OR next.number IS NOT NULL, coalesce(next.position, 0),
		       CASE WHEN live.rebuild_requested THEN '' ELSE coalesce(next.error, '') END, now()
		FROM jobledger.generations live
		LEFT JOIN jobledger.generations next ON next.projection = live.projection AND next.stage = 'building'
		WHERE live.stage = 'live' ORDER BY live.projection <> $1, live.projection`, JobsProjection)
	stored, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (p Projection, err error) {
		err = row.Scan(&p.Name, &p.Version, &p.Generation, &p.Position, &p.Error, &p.Rebuilding, &p.RebuildPosition, &p.RebuildError, &now)
		return p, err
	})
	if err != nil {
		return nil, err
	}
	var all []Projection
	for _, p := range stored {
		if p.Position < head {
			if p.Lag, err = r.lag(ctx, p.Position, now); err != nil {
				return nil, err
			}
		}
		p.RebuildProgress = min(float64(p.RebuildPosition)/float64(max(head, 1)), 1)
		all = append(all, p)
		if p.Name == JobsProjection {
			p.Name = QueuesProjection
			all = append(all, p)
		}
	}
	return all, nil
}

func (r *Reads) lag(ctx context.Context, at domain.Position, now time.Time) (lag time.Duration, err error) {
	err = ledger.FollowThrough(ctx, r.log, at, at, func(batch ledger.Batch) error {
		if len(batch.Commits) > 0 {
			lag = max(now.Sub(batch.Commits[0].At), 0)
		}
		return nil
	})
	return lag, err
}

// Checkpoint is how far a projection or its rebuild has read.
type Checkpoint struct {
	Projection string
	Position   domain.Position
}

// Checkpoints lists those in use, lowest first.
func (r *Reads) Checkpoints(ctx context.Context) ([]Checkpoint, error) {
	rows, _ := r.pool.Query(ctx, `SELECT projection, position FROM jobledger.generations WHERE stage <> 'retired' ORDER BY position`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Checkpoint])
}

// ToRebuild returns the projection of that name, provided that the caller may have it rebuilt.
func (v Visible) ToRebuild(ctx context.Context, name string) (Projection, error) {
	if err := v.caller.RequireAllTypes("rebuild read models"); err != nil {
		return Projection{}, err
	}
	all, err := v.reads.Projections(ctx)
	if err != nil {
		return Projection{}, err
	}
	var names []string
	for _, p := range all {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Projection{}, refuse(ErrNotFound, "there is no projection %.60q. The projections are: %s", name, strings.Join(names, ", "))
}
