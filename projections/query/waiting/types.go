package waiting

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// maxObstacles bounds the causes that are named for one job type.
const maxObstacles = 10

// Backlog is the unfinished jobs of one type, however old, and what holds them.
type Backlog struct {
	Type       string
	Unfinished int64
	Failed     int64 // FAILED or BLACKLISTED
	Retrying   int64
	Obstacles  []Obstacle // oldest first
}

// Obstacle is a stall that holds jobs of a type and is not their own error.
type Obstacle struct {
	Kind  Kind
	Cause string
	Since time.Time
}

func (b *Backlog) addObstacle(cause Cause) {
	text := cause.String()
	i := slices.IndexFunc(b.Obstacles, func(o Obstacle) bool { return o.Cause == text })
	switch {
	case i < 0 && len(b.Obstacles) < maxObstacles:
		b.Obstacles = append(b.Obstacles, Obstacle{Kind: cause.Kind, Cause: text, Since: cause.Since})
	case i >= 0 && cause.Since.Before(b.Obstacles[i].Since):
		b.Obstacles[i].Since = cause.Since
	}
}

// Backlogs returns, by name, the job types that the caller sees and that have an unfinished job or an obstacle.
func (v *View) Backlogs(ctx context.Context) ([]Backlog, error) {
	counts, err := v.reads.Counts(ctx)
	if err != nil {
		return nil, err
	}
	backlogs := map[string]*Backlog{}
	of := func(jobType string) *Backlog {
		if backlogs[jobType] == nil {
			backlogs[jobType] = &Backlog{Type: jobType}
		}
		return backlogs[jobType]
	}
	for _, count := range counts {
		if count.State.Finished() {
			continue
		}
		backlog := of(count.Type)
		backlog.Unfinished += count.Count
		if count.State == domain.Retrying {
			backlog.Retrying += count.Count
		} else if count.State.Blocking() {
			backlog.Failed += count.Count
		}
	}
	v.eachStandingObstacle(func(jobType string, cause Cause) { of(jobType).addObstacle(cause) })
	err = v.eachQueue(ctx, false, func(head query.Head, cause Cause) {
		if !head.Job.State.Blocking() {
			of(head.Job.Type).addObstacle(cause)
		}
	})
	if err != nil {
		return nil, err
	}
	var visible []Backlog
	for _, name := range slices.Sorted(maps.Keys(backlogs)) {
		if backlog := backlogs[name]; v.caller.Sees(name) {
			slices.SortFunc(backlog.Obstacles, func(a, b Obstacle) int {
				return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.Cause, b.Cause))
			})
			visible = append(visible, *backlog)
		}
	}
	return visible, nil
}

// eachStandingObstacle visits the pauses and outages of job types. They are in force even while no job waits.
func (v *View) eachStandingObstacle(each func(jobType string, cause Cause)) {
	for i := range v.Leases {
		node := &v.Leases[i]
		if !node.Alive {
			continue
		}
		for _, jobType := range node.Types {
			for _, cause := range v.obstaclesOfType(jobType, node) {
				if cause.Kind == Paused || cause.Kind == Outage {
					each(jobType, cause)
				}
			}
		}
	}
}
