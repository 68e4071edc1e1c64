package jobs

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// lateReport is an agent's report about a job that had finished elsewhere by then.
type lateReport struct {
	job uuid.UUID
	at  domain.Position
}

// noteLateReport notes an event of a job that is finished or unknown, if it is such a report. Those of format 1 change nothing.
func (c *changes) noteLateReport(e *domain.Event, at domain.Position) {
	if fact, ok := e.Fact.(*domain.JobReportedLate); ok && fact.Agent != "" {
		c.late = append(c.late, lateReport{e.Job, at})
	}
}

// addLateReports puts the reports behind their jobs' trails, once those jobs have their rows. So a job that ran twice shows both runs.
func (f *fold) addLateReports(ctx context.Context, tx pgx.Tx, reports []lateReport) error {
	if len(reports) == 0 {
		return nil
	}
	if err := f.index(ctx, tx); err != nil {
		return err
	}
	var statements pgx.Batch
	for _, r := range reports {
		statements.Queue(`
			UPDATE jobs_finished f SET trail = (SELECT trail FROM job_states WHERE position = f.position LIMIT 1) || $2::bigint
			WHERE position = (SELECT position FROM job_origins WHERE id = $1 LIMIT 1)`, r.job, int64(r.at))
	}
	if err := tx.SendBatch(ctx, &statements).Close(); err != nil {
		return fmt.Errorf("add agents' late reports: %w", err)
	}
	return nil
}
