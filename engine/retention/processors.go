package retention

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/processors"
)

// Crons returns when archive and delete run by default. A task that has nothing to do runs only by hand.
func Crons(types []processors.Type, hasColdStore bool) (archive, remove string) {
	for _, t := range types {
		if t.Retention > 0 {
			remove = "0 3 * * *"
		}
		if t.Retention > 0 && (hasColdStore || !t.Forget) {
			archive = "0 2 * * *"
		}
	}
	return archive, remove
}

// Processor runs a task as a job. The task's report becomes the job's result, or the log's last line if it fails.
func Processor[Report any](leases lease.Store, work func(context.Context, housekeeping.Run) (Report, error)) processors.Func {
	return func(ctx context.Context, job *processors.Job) error {
		view, err := leases.View(ctx)
		if err != nil {
			return err
		}
		report, err := work(ctx, housekeeping.Run{
			Request: domain.Request{Actor: "housekeeping", Reason: fmt.Sprintf("run %s, asked for by %s", job.ID, job.CreatedBy)},
			Type:    job.Type, Now: view.Now, Progress: job.Progress,
		})
		if err != nil {
			job.Logf("Done before the failure: %+v", report)
			return err
		}
		return job.SetJSONResult(report)
	}
}
