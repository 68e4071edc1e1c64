package jobledgertest

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/domain"
)

// RunUntilIdle submits jobs, all or none, and waits until nothing more will happen without you. It returns
// an outcome for each job that was made, with its follow-ups and theirs. With no jobs it only waits.
//
// Then every job of the rig has finished, or is FAILED or BLACKLISTED, has no processor here, is delayed
// by over a minute, or waits for such a job. One that finds a system unavailable is waited for.
// If the rig is not idle within a minute, the test fails.
func (r *Rig) RunUntilIdle(jobs ...jobledger.Job) (outcomes []Outcome) {
	r.t.Helper()
	submitted := r.submit(jobs...)
	deadline := time.Now().Add(waitTimeout)
	for {
		activity, err := r.activity(r.t.Context(), deadline)
		r.must("look for unfinished jobs", err)
		if activity == "" {
			break
		}
		if time.Now().After(deadline) {
			r.t.Fatalf("the rig is not idle after %v: %s", waitTimeout, activity)
		}
		time.Sleep(10 * time.Millisecond)
	}
	for _, s := range submitted {
		outcomes = append(outcomes, r.Look(s.ID))
	}
	return outcomes
}

// activity names something that is still to happen by the deadline, or returns "".
func (r *Rig) activity(ctx context.Context, deadline time.Time) (activity string, _ error) {
	if _, err := r.reads.CatchUp(ctx); err != nil {
		return "", err
	}
	slots := make([]domain.Slot, domain.Slots)
	for i := range slots {
		slots[i] = domain.Slot(i)
	}
	stuck := stuckJobs{queues: map[string]bool{}, ids: map[uuid.UUID]bool{}}
	jobsAt, err := r.reads.Backlog(ctx, slots, nil, func(job *domain.Job) {
		if stuck.holdUp(job) || r.cannotRun(job, deadline) {
			stuck.add(job)
		} else if activity == "" {
			activity = fmt.Sprintf("a job of %s is %s in queue %q. %s", job.Type, job.State, job.Queues[0], job.Error)
		}
	})
	if err != nil || activity != "" {
		return activity, err
	}
	// Follow-ups that were created between the two looks would show in neither.
	parents, parentsAt, err := r.reads.OpenParents(ctx)
	if len(parents) > 0 || parentsAt != jobsAt {
		return "follow-ups are being created", err
	}
	return "", err
}

// cannotRun reports whether a job would stay as it is even at the head of its queues.
func (r *Rig) cannotRun(job *domain.Job, deadline time.Time) bool {
	if job.ArchiveRequest != nil {
		return false
	}
	runs, known := r.runs[job.Type] // Jobledger's own types are not listed
	return known && !runs || job.State == domain.Failed || job.State == domain.Blacklisted || job.NotBefore.After(deadline)
}

// stuckJobs is the jobs that will not finish by themselves, and their queues.
type stuckJobs struct {
	queues map[string]bool
	ids    map[uuid.UUID]bool
}

func (s stuckJobs) add(job *domain.Job) {
	s.ids[job.ID] = true
	for _, queue := range job.Queues {
		s.queues[queue] = true
	}
}

// holdUp reports whether a later job waits for one of them.
func (s stuckJobs) holdUp(job *domain.Job) bool {
	return slices.ContainsFunc(job.Queues, func(queue string) bool { return s.queues[queue] }) ||
		slices.ContainsFunc(job.DependsOn, func(id uuid.UUID) bool { return s.ids[id] })
}
