package waiting

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// follow visits heads that may wait for other queues, as units or by a dependency. Each gets the cause of a stall that
// it waits for, over any number of steps. A job only ever waits for earlier ones, so one pass in the log's order finds them.
func (v *View) follow(ctx context.Context, heads []query.Head, each func(query.Head, Cause)) error {
	causes := map[domain.Position]Cause{}
	awaited := map[domain.Position][]domain.Position{} // by the heads whose cause may lie elsewhere
	var next []job
	meet := func(head job, causedAt time.Time) {
		if _, met := causes[head.Position]; met {
			return
		}
		causes[head.Position] = v.causeOf(head, causedAt)
		if waitsForOthers(head, causes[head.Position]) {
			next = append(next, head)
		}
	}
	for _, head := range heads {
		meet(head.Job, head.CausedAt)
	}
	for len(next) > 0 {
		some := next[:min(len(next), query.MaxPage)]
		next = next[len(some):]
		queues, err := v.awaitedQueues(ctx, some)
		if err != nil {
			return err
		}
		for i, head := range some {
			for _, q := range queues[i] {
				meet(q.Head, q.Since)
				awaited[head.Position] = append(awaited[head.Position], q.Head.Position)
			}
		}
	}
	for _, position := range slices.Sorted(maps.Keys(awaited)) {
		if cause, found := worstStall(awaited[position], causes); found {
			cause.Elsewhere = true
			causes[position] = cause.notBefore(causes[position].Since)
		}
	}
	for _, head := range heads {
		each(head, causes[head.Job.Position])
	}
	return nil
}

// worstStall picks among the stalls of some heads, and prefers one that will not end by itself at a set time.
func worstStall(heads []domain.Position, causes map[domain.Position]Cause) (worst Cause, found bool) {
	for _, position := range heads {
		if cause := causes[position]; cause.Stalled && (!found || worst.Kind == Delayed && cause.Kind != Delayed) {
			worst, found = cause, true
		}
	}
	return worst, found
}

// awaitedQueues returns for each head the queues that must move before it can: its own further ones, and those of its dependencies.
func (v *View) awaitedQueues(ctx context.Context, heads []job) ([][]*query.Queue, error) {
	var ids []uuid.UUID
	for _, head := range heads {
		ids = append(ids, head.DependsOn...)
	}
	dependencies, err := v.reads.JobsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	var names []string
	var askers []int
	for i, head := range heads {
		names = append(names, head.Queues...)
		for _, j := range dependencies[:len(head.DependsOn)] {
			if j != nil && !j.State.Finished() {
				names = append(names, j.Queues...)
			}
		}
		dependencies = dependencies[len(head.DependsOn):]
		askers = append(askers, slices.Repeat([]int{i}, len(names)-len(askers))...)
	}
	queues, err := v.reads.QueuesByName(ctx, names)
	awaited := make([][]*query.Queue, len(heads))
	for n, q := range queues {
		if i := askers[n]; q != nil && q.Head != nil && q.Head.Position < heads[i].Position {
			awaited[i] = append(awaited[i], q)
		}
	}
	return awaited, err
}
