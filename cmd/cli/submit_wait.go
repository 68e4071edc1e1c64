package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

// awaitJobs returns once all have succeeded, or one cannot without an operator.
func (r *remote) awaitJobs(ctx context.Context, jobs []submittedView, dependencies []string) error {
	for _, submitted := range jobs {
		explained, explainedAt := "", time.Now()
		err := poll(ctx, func() (bool, error) {
			job, err := r.findJob(ctx, submitted.ID)
			switch {
			case err != nil:
				return false, err
			case job.State == domain.Succeeded:
				if remark := job.testRemark(); remark != "" {
					r.note("Job %s is %s.", job.ID, remark)
				}
				return true, nil
			case job.State == domain.Archived:
				return false, fmt.Errorf("job %s was archived by an operator", job.ID)
			case job.needsOperator():
				return false, fmt.Errorf("job %s is %s: %s", job.ID, job.State, orZero(job.Error))
			}
			if why := fmt.Sprintf("Job %s is %s. %s", job.ID, job.State, job.remark()); why != explained && time.Since(explainedAt) > explainAfter {
				r.note("%s", why)
				explained, explainedAt = why, time.Now()
			}
			return false, r.checkNotStuck(ctx, job, dependencies)
		})
		if err != nil {
			return fmt.Errorf("%s: %w", input{path: submitted.File}, err)
		}
	}
	r.note("%s succeeded.", terminal.Counted(len(jobs), "job"))
	return nil
}

// checkNotStuck looks at the heads of the job's queues, and of its unfinished dependencies' queues.
func (r *remote) checkNotStuck(ctx context.Context, job jobView, dependencies []string) error {
	awaited := []jobView{job}
	for _, id := range dependencies {
		dependency, err := r.findJob(ctx, id)
		if err != nil {
			return err
		}
		awaited = append(awaited, dependency)
	}
	for _, other := range awaited {
		for _, queue := range other.Queues {
			// Both come from one query, since a later job may fail as soon as this one has finished.
			data, err := query[struct {
				Queue struct{ Head jobView }
				Job   jobView
			}](ctx, r, `query($name: String!, $id: ID!) { queue(name: $name) { head { id state error } } job(id: $id) { state } }`,
				apicall.Variables{"name": queue, "id": other.ID})
			if err != nil {
				return err
			}
			if head := data.Queue.Head; head.needsOperator() && head.ID != job.ID && !data.Job.State.Finished() {
				return fmt.Errorf("job %s is stuck behind job %s of queue %q, which is %s: %s\nIt will run once that job is restarted or archived",
					job.ID, head.ID, queue, head.State, orZero(head.Error))
			}
		}
	}
	return nil
}
