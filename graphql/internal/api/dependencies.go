package api

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

const maxChain = 25

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Batch(r, "Job.waitingChain", func(ctx context.Context, jobs []job, args struct{ First int }) ([][]waitLink, error) {
		return s.chains(ctx, jobs, min(cmp.Or(args.First, maxChain), maxChain))
	})
	exec.Object[waitLink](r, "WaitLink")
})

type waitLink struct {
	Job   job
	Queue string
}

// chains follows all the jobs' chains together, with two queries per step. A job
// only ever waits for earlier ones, so a chain has no loop. It stops before a job
// that the caller does not see.
func (s *system) chains(ctx context.Context, jobs []job, length int) ([][]waitLink, error) {
	chains, ends := make([][]waitLink, len(jobs)), slices.Clone(jobs)
	heads, dependencies := map[string]job{}, map[uuid.UUID]job{}
	for step, going := 0, true; going && step < length; step++ {
		if err := s.loadAhead(ctx, ends, heads, dependencies); err != nil {
			return nil, err
		}
		going = false
		for i, j := range ends {
			if ends[i] = nil; j == nil || !waits(j) {
				continue
			}
			if link := nextLink(j, heads, dependencies); link.Job != nil && auth.PrincipalOf(ctx).Sees(link.Job.Type) {
				chains[i], ends[i], going = append(chains[i], link), link.Job, true
			}
		}
	}
	return chains, nil
}

// loadAhead adds the heads of the waiting jobs' queues, and their first dependencies.
func (s *system) loadAhead(ctx context.Context, jobs []job, heads map[string]job, dependencies map[uuid.UUID]job) error {
	names, ids := map[string]bool{}, map[uuid.UUID]bool{}
	for _, j := range jobs {
		if j == nil || !waits(j) {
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
		queues, err := s.Reads.QueuesByName(ctx, slices.Collect(maps.Keys(names)))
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
	found, err := s.Reads.JobsByID(ctx, slices.Collect(maps.Keys(ids)))
	for _, j := range found {
		if j != nil {
			dependencies[j.ID] = j
		}
	}
	return err
}

// nextLink prefers a job that blocks to one that only waits, since that is what needs an operator.
func nextLink(j job, heads map[string]job, dependencies map[uuid.UUID]job) (next waitLink) {
	consider := func(ahead job, queue string) {
		if ahead != nil && ahead.Position < j.Position && !ahead.State.Finished() &&
			(next.Job == nil || (ahead.State.Blocking() && !next.Job.State.Blocking())) {
			next = waitLink{ahead, queue}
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
