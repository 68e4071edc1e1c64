package rehearsal

import (
	"cmp"
	"context"
	"slices"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/projections/query"
)

// beginRunning begins a rehearsal of this node's own configuration.
func (r *Rehearser) beginRunning(ctx context.Context) (*run, error) {
	run, err := r.begin(ctx)
	if err != nil {
		return nil, err
	}
	run.seesAllFollowUps = true
	run.rehearsed, err = run.version(ctx, run.running)
	return run, err
}

// EachChange is that of [intake.Judge].
func (r *Rehearser) EachChange(ctx context.Context, selection domain.Selection, visit func(intake.Change) error) error {
	run, err := r.beginRunning(ctx)
	if err != nil {
		return err
	}
	filter := selection.Filter
	if len(selection.IDs) > 0 {
		filter.IDs = selection.IDs
	}
	return run.each(ctx, filter, "", func(v *verdict, _ string) error {
		if v.unknown == nil && !v.differs() {
			return nil
		}
		return visit(v.change())
	})
}

func (v *verdict) change() intake.Change {
	c := intake.Change{Job: v.job, Route: v.after.processor == routeProcessor, Incomplete: v.unknown != nil || v.after.noOutput != nil}
	switch {
	case v.unknown != nil:
		c.Unknown = v.unknown.Error()
	case v.after.failure != nil:
		c.Fails = cmp.Or(redact.Summary(v.after.failure), "its rules give an error")
	default:
		c.OnlyLost = v.before.failure == nil && v.sameSending() && len(v.gained) == 0
	}
	return c
}

// Changes is that of [intake.Judge].
func (r *Rehearser) Changes(ctx context.Context, jobs []*query.Job) ([]intake.Change, error) {
	run, err := r.beginRunning(ctx)
	if err != nil {
		return nil, err
	}
	chains, err := r.Reads.Chains(ctx, jobs)
	if err != nil {
		return nil, err
	}
	heirs, err := run.heirs(ctx, jobs)
	if err != nil {
		return nil, err
	}
	changes := make([]intake.Change, len(jobs))
	err = run.judgeAll(ctx, jobs, func(i int, v *verdict) (err error) {
		changes[i] = v.change()
		if own := heirs[v.job.ID]; len(own) > 0 {
			changes[i].Heir = own[len(own)-1].ID
		}
		if v.unknown == nil && v.after.failure == nil {
			changes[i].FollowUps, err = run.plannedFollowUps(ctx, v, chains[i])
		}
		return err
	})
	return changes, err
}

// plannedFollowUps says where the follow-ups of a job's copy would stand, and which of them its message has had.
func (r *run) plannedFollowUps(ctx context.Context, v *verdict, chain []*query.Job) (planned []intake.FollowUp, _ error) {
	// A receiver that is sent something else may answer something else. And what was only worked out for a job that stopped was never made.
	keeps := v.sameSending() && (v.job.State == domain.Succeeded || !v.job.State.Finished() && !hasEnded(v.job))
	earlier, err := r.madeEarlier(ctx, v, chain)
	if err != nil {
		return nil, err
	}
	for i, next := range slices.Concat(v.kept, v.gained) {
		f := intake.FollowUp{MadeFollowUp: domain.MadeFollowUp{Type: next.jobType, Output: next.output}, Had: keeps && i < len(v.kept)}
		replaces := slices.ContainsFunc(v.lost, func(lost followUp) bool { return lost.jobType == next.jobType })
		if !f.Had && !replaces && v.after.processor == routeProcessor {
			if rest, had, _ := r.without(earlier, next); had { // an error shows when the copy runs
				earlier, f.Had = rest, true
			}
		}
		parts, _ := r.split(next)
		for _, part := range parts {
			f.Queues = append(f.Queues, cmp.Or(part.Queue, domain.FollowUpQueue(next.jobType, v.job.Queues[0])))
		}
		planned = append(planned, f)
	}
	return planned, nil
}

// madeEarlier returns the follow-ups of the other jobs that carry a route's message, as far as they are on record.
func (r *run) madeEarlier(ctx context.Context, v *verdict, chain []*query.Job) (made []followUp, _ error) {
	others := slices.DeleteFunc(chain, func(other *query.Job) bool { return other.ID == v.job.ID })
	if len(others) == 0 || v.after.processor != routeProcessor {
		return nil, nil
	}
	attempts, err := loadEach(others, func(some []*query.Job) ([]query.Attempt, error) { return r.Reads.LatestAttempts(ctx, some) })
	if err != nil {
		return nil, err
	}
	for i, attempt := range attempts {
		if attempt.missing != nil {
			continue
		}
		own, err := (&message{Job: others[i], Attempt: attempt.value, blobs: r.Blobs}).followUps(ctx)
		if err != nil && !isUnknown(err) {
			return nil, err
		}
		made = append(made, own...)
	}
	return made, nil
}
