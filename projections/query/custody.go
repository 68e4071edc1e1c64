package query

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

const inCustody = `state IN ('DISPATCHED', 'RUNNING', 'RETRYING')`

// HandedTo gives the oldest jobs that an agent has.
func (r *Reads) HandedTo(ctx context.Context, agent string, limit int) ([]*Job, error) {
	return r.jobsWhere(ctx, `SELECT position FROM jobledger.jobs_unfinished WHERE node = $1 AND `+inCustody+` ORDER BY position LIMIT $2`,
		domain.AgentActor(agent), limit)
}

// HandedCounts gives how many jobs each agent has, by its name as an actor.
func (r *Reads) HandedCounts(ctx context.Context) (map[string]int64, error) {
	type handed struct {
		Node string
		Jobs int64
	}
	found, err := collect(ctx, r, pgx.RowToStructByPos[handed], `
		SELECT node, sum(jobs)::bigint FROM jobledger.job_counts WHERE span = 0 AND starts_with(node, $1) AND `+inCustody+` GROUP BY node`,
		domain.AgentActor(""))
	counts := make(map[string]int64, len(found))
	for _, h := range found {
		counts[h.Node] = h.Jobs
	}
	return counts, err
}
