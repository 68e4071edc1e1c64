package commands

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// ChangeableStates returns the states that a filter means with Order.Changed, if it names none.
func ChangeableStates() []domain.State {
	return []domain.State{domain.Succeeded, domain.Archived, domain.Failed, domain.Blacklisted}
}

// changedJobs returns the latest copies of the selected messages that the running
// configuration would route or map differently. It refuses those of which that is unknown.
func (c *Commands) changedJobs(ctx context.Context, selection domain.Selection, outcome *Outcome) (changed []domain.Job, _ error) {
	if c.deps.Judge == nil {
		return nil, refuse(Invalid, "only a node that 'serve' has started can tell which jobs have changed. Send the command to one")
	}
	if err := c.warnOfFilter(ctx, selection.Filter, outcome); err != nil {
		return nil, err
	}
	if err := c.refuseAbsent(ctx, selection.IDs, outcome); err != nil {
		return nil, err
	}
	var failed, onlyLost int
	err := c.deps.Judge.EachChange(ctx, selection, func(change intake.Change) error {
		job := change.Job
		switch {
		case slices.ContainsFunc(job.Queues, intake.IsReserved):
			outcome.refuse(job.ID.String(), fmt.Errorf("job %s is a run of a schedule. Run that now instead", job.ID))
		case change.Unknown != "":
			outcome.refuse(job.ID.String(), fmt.Errorf("it is unknown whether job %s would go differently: %s. To send it all the same, leave out --changed", job.ID, change.Unknown))
		case !job.State.Finished():
			failed++
		case change.OnlyLost && !change.Route:
			onlyLost++
		default:
			changed = append(changed, job.Job)
		}
		if len(changed) > maxResubmitted {
			return refuse(TooLarge, "more than the limit of %d jobs have changed. Narrow them down with --queue-prefix or --created-from", maxResubmitted)
		}
		return nil
	})
	if failed > 0 {
		outcome.Warnings = append(outcome.Warnings, fmt.Sprintf("jobs that have failed are not copied, and %d of them would now go differently. Restart those", failed))
	}
	if onlyLost > 0 {
		outcome.Warnings = append(outcome.Warnings, fmt.Sprintf(
			"a follow-up cannot be taken back, so jobs whose one difference is that they would make fewer are not copied. That leaves out %d", onlyLost))
	}
	return changed, err
}

func (c *Commands) refuseAbsent(ctx context.Context, ids []uuid.UUID, outcome *Outcome) error {
	if len(ids) == 0 {
		return nil
	}
	absent, err := c.unknownJobs(ctx, ids)
	outcome.refuseUnknown(absent)
	return err
}

// changes judges jobs that are about to become candidates. Without Order.Changed, each verdict is empty.
func (r *resubmission) changes(ctx context.Context, jobs []*query.Job) ([]intake.Change, error) {
	if !r.order.Changed {
		return make([]intake.Change, len(jobs)), nil
	}
	return r.deps.Judge.Changes(ctx, jobs)
}
