package api

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/lease"
	"github.com/jobledger/jobledger/internal/readmodel"
)

// stall is why a queue cannot move.
type stall struct {
	hold
	since   time.Time
	jobType string // of the job at which it begins
	failed  bool   // that job blocks with an error of this cause
	afar    bool   // that job is not the queue's own head
}

// words gives the cause as the query stalls has it.
func (s stall) words() string {
	if s.afar {
		return "waiting for a job in another queue: " + s.cause
	}
	return s.cause
}

func (s stall) notBefore(t time.Time) stall {
	if t.After(s.since) {
		s.since = t
	}
	return s
}

// stallOf says what holds a head that has not started, if anything does.
func (c *cluster) stallOf(jobType string, queues []string, created time.Time) (_ stall, held bool) {
	holds := c.holds(jobType, queues)
	if len(holds) == 0 {
		return stall{}, false
	}
	found := stall{hold: holds[0], since: created, jobType: jobType}
	if found.pause != nil {
		found = found.notBefore(found.pause.Since)
	}
	return found, true
}

// eachHeld visits the queues that are not blocked, yet whose head cannot start, with what holds each.
func (s *system) eachHeld(ctx context.Context, each func(readmodel.WaitingHead, stall)) error {
	c, err := s.cluster(ctx)
	if err != nil {
		return err
	}
	counts, err := s.Reads.Counts(ctx)
	if err != nil {
		return err
	}
	filter, possible := c.mayHold(counts)
	if !possible {
		return nil
	}
	caller := auth.PrincipalOf(ctx)
	visit := func(head readmodel.WaitingHead, why stall) {
		if !caller.Sees(why.jobType) {
			why.hold, why.failed = hold{cause: "it is of another type, and stuck"}, false
		}
		if caller.Sees(head.Type) {
			each(head, why)
		}
	}
	var tied []readmodel.WaitingHead
	err = s.Reads.WaitingHeads(ctx, filter, func(head readmodel.WaitingHead) {
		if why, held := c.stallOf(head.Type, head.Queues, head.CreatedAt); held {
			visit(head, why)
		} else if head.Tied() {
			tied = append(tied, head)
		}
	})
	if err != nil {
		return err
	}
	return s.eachStuckAfar(ctx, c, tied, visit)
}

// mayHold gives the heads that may be held directly, and reports whether any head can be held at all.
func (c *cluster) mayHold(counts []readmodel.Count) (filter readmodel.HeadFilter, possible bool) {
	for _, pause := range c.pauses {
		if pause.What == domain.PausedQueue {
			filter.Queues = append(filter.Queues, pause.Name)
		}
	}
	owners := map[*lease.Lease]bool{}
	for _, owner := range c.owners {
		owners[owner] = true
	}
	var waiting, blocking bool
	for _, count := range counts {
		waiting, blocking = waiting || unstarted(count.State), blocking || count.State.Blocking()
		for owner := range owners {
			if unstarted(count.State) && !slices.Contains(filter.Types, count.Type) && len(c.holdsOn(count.Type, owner)) > 0 {
				filter.Types = append(filter.Types, count.Type)
			}
		}
	}
	return filter, waiting && (blocking || len(filter.Types)+len(filter.Queues) > 0)
}

// eachStuckAfar visits the heads that wait, as units or by a dependency, for a queue that cannot move.
// A job only ever waits for earlier ones, so one pass in the log's order follows chains of any length.
func (s *system) eachStuckAfar(ctx context.Context, c *cluster, heads []readmodel.WaitingHead, each func(readmodel.WaitingHead, stall)) error {
	slices.SortFunc(heads, func(a, b readmodel.WaitingHead) int { return cmp.Compare(a.Position, b.Position) })
	stuck := map[domain.Position]stall{} // by head
	for some := range slices.Chunk(heads, readmodel.MaxPage) {
		awaited, err := s.awaitedQueues(ctx, some)
		if err != nil {
			return err
		}
		for i, head := range some {
			for _, q := range awaited[i] {
				why, found := stuck[q.Head.Position]
				if q.Blocked {
					why, found = stall{hold: hold{cause: q.Cause}, since: q.Since, jobType: q.Head.Type, failed: true}, true
				} else if !found && unstarted(q.Head.State) {
					why, found = c.stallOf(q.Head.Type, q.Head.Queues, q.Head.CreatedAt)
				}
				if found {
					why.afar = true
					stuck[head.Position] = why.notBefore(head.CreatedAt)
					each(head, stuck[head.Position])
					break
				}
			}
		}
	}
	return nil
}

// awaitedQueues gives for each head the queues that must move before it can: its own further ones, and those of its dependencies.
func (s *system) awaitedQueues(ctx context.Context, heads []readmodel.WaitingHead) ([][]queue, error) {
	var ids []uuid.UUID
	for _, head := range heads {
		ids = append(ids, head.DependsOn...)
	}
	dependencies, err := s.Reads.JobsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	var names []string
	var askers []int
	for i, head := range heads {
		names = append(names, slices.DeleteFunc(slices.Clone(head.Queues), func(name string) bool { return name == head.Queue })...)
		for _, j := range dependencies[:len(head.DependsOn)] {
			if j != nil && !j.State.Finished() {
				names = append(names, j.Queues...)
			}
		}
		dependencies = dependencies[len(head.DependsOn):]
		askers = append(askers, slices.Repeat([]int{i}, len(names)-len(askers))...)
	}
	queues, err := s.Reads.QueuesByName(ctx, names)
	awaited := make([][]queue, len(heads))
	for n, q := range queues {
		if i := askers[n]; q != nil && q.Head != nil && q.Head.Position < heads[i].Position {
			awaited[i] = append(awaited[i], q)
		}
	}
	return awaited, err
}

func unstarted(state domain.State) bool {
	return state == domain.Created || state == domain.Queued || state == domain.Dispatched
}
