package submit

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
)

// awaitJobs returns once all have succeeded, or one cannot without an operator.
func awaitJobs(ctx context.Context, r *remote.Client, jobs []submittedView, dependencies []string) error {
	for _, submitted := range jobs {
		explain := r.WaitExplainer()
		err := remote.Poll(ctx, func() (bool, error) {
			job, err := r.FindJob(ctx, submitted.ID)
			switch {
			case err != nil:
				return false, err
			case job.State == domain.Succeeded:
				if remark := job.TestRemark(); remark != "" {
					r.Note("Job %s is %s.", job.ID, remark)
				}
				return true, nil
			case job.State == domain.Archived:
				return false, fmt.Errorf("job %s was archived by an operator", job.ID)
			case job.NeedsOperator():
				return false, fmt.Errorf("job %s is %s: %s", job.ID, job.State, remote.OrZero(job.Error))
			}
			explain(job)
			return false, checkNotStuck(ctx, r, job, dependencies)
		})
		if err != nil {
			return fmt.Errorf("%s: %w", input{path: submitted.File}, err)
		}
	}
	r.Note("%s succeeded.", terminal.Counted(len(jobs), "job"))
	return nil
}

// checkNotStuck looks at the heads of the job's queues, and of its unfinished dependencies' queues.
func checkNotStuck(ctx context.Context, r *remote.Client, job remote.Job, dependencies []string) error {
	awaited := []remote.Job{job}
	for _, id := range dependencies {
		dependency, err := r.FindJob(ctx, id)
		if err != nil {
			return err
		}
		awaited = append(awaited, dependency)
	}
	for _, other := range awaited {
		for _, queue := range other.Queues {
			// Both come from one query, since a later job may fail as soon as this one has finished.
			data, err := remote.Query[struct {
				Queue struct{ Head remote.Job }
				Job   remote.Job
			}](ctx, r, `query($name: String!, $id: ID!) { queue(name: $name) { head { id state error } } job(id: $id) { state } }`,
				apiclient.Variables{"name": queue, "id": other.ID})
			if err != nil {
				return err
			}
			if head := data.Queue.Head; head.NeedsOperator() && head.ID != job.ID && !data.Job.State.Finished() {
				return fmt.Errorf("job %s is stuck behind job %s of queue %q, which is %s: %s\nIt will run once that job is restarted or archived",
					job.ID, head.ID, queue, head.State, remote.OrZero(head.Error))
			}
		}
	}
	return nil
}
