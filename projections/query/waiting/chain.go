package waiting

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"
)

// MaxChain is how many steps a chain has at most.
const MaxChain = 25

// Link is one step from a waiting job to a job that it waits for.
type Link struct {
	Job   job
	Queue string // in which that job is ahead; empty for a dependency
}

// Chains follows all the jobs' chains together, with two queries per step. A job
// only ever waits for earlier ones, so a chain has no loop. It stops before a job
// that the caller does not see.
func (v *View) Chains(ctx context.Context, jobs []job, length int) ([][]Link, error) {
	return v.chains(ctx, jobs, min(length, MaxChain), map[string]job{}, map[uuid.UUID]job{})
}

// chains keeps the jobs that it reads in heads and dependencies.
func (v *View) chains(ctx context.Context, jobs []job, length int, heads map[string]job, dependencies map[uuid.UUID]job) ([][]Link, error) {
	chains, ends := make([][]Link, len(jobs)), slices.Clone(jobs)
	for step, going := 0, true; going && step < length; step++ {
		if err := v.loadAhead(ctx, ends, heads, dependencies); err != nil {
			return nil, err
		}
		going = false
		for i, j := range ends {
			ends[i] = nil
			if j == nil || !Waits(j.State) {
				continue
			}
			if link := nextLink(j, heads, dependencies); link.Job != nil && v.caller.Sees(link.Job.Type) {
				chains[i], ends[i], going = append(chains[i], link), link.Job, true
			}
		}
	}
	return chains, nil
}

// loadAhead adds the heads of the waiting jobs' queues, and their first dependencies.
func (v *View) loadAhead(ctx context.Context, jobs []job, heads map[string]job, dependencies map[uuid.UUID]job) error {
	names, ids := map[string]bool{}, map[uuid.UUID]bool{}
	for _, j := range jobs {
		if j == nil || !Waits(j.State) {
			continue
		}
		for _, name := range j.Queues {
			if _, loaded := heads[name]; !loaded {
				heads[name], names[name] = nil, true
			}
		}
		if len(j.DependsOn) > 0 && dependencies[j.DependsOn[0]] == nil {
			ids[j.DependsOn[0]] = true
		}
	}
	if len(names) > 0 {
		queues, err := v.reads.QueuesByName(ctx, slices.Collect(maps.Keys(names)))
		if err != nil {
			return err
		}
		for _, q := range queues {
			if q != nil {
				heads[q.Name] = q.Head
			}
		}
	}
	if len(ids) == 0 {
		return nil
	}
	found, err := v.reads.JobsByID(ctx, slices.Collect(maps.Keys(ids)))
	for _, j := range found {
		if j != nil {
			dependencies[j.ID] = j
		}
	}
	return err
}

// nextLink prefers a job that blocks to one that only waits, since that is what needs an operator.
func nextLink(j job, heads map[string]job, dependencies map[uuid.UUID]job) (next Link) {
	consider := func(ahead job, queue string) {
		if ahead != nil && ahead.Position < j.Position && !ahead.State.Finished() &&
			(next.Job == nil || (ahead.State.Blocking() && !next.Job.State.Blocking())) {
			next = Link{ahead, queue}
		}
	}
	for _, name := range j.Queues {
		consider(heads[name], name)
	}
	if len(j.DependsOn) > 0 {
		consider(dependencies[j.DependsOn[0]], "")
	}
	return next
}
