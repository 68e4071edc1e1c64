package query

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// MaxTraced is how many jobs one call reads of a flow, or of all the flows that it lists.
const MaxTraced = 100_000

// firstJobsSQL selects the jobs that the members of the flow $1 may name as their origin. That is more than
// one only for the copies that format 1 made, which name no origin and yet belong with their originals.
const firstJobsSQL = `
	WITH first AS (SELECT coalesce((SELECT original FROM jobledger.job_links WHERE id = $1 AND original IS NOT NULL), $1) AS id)
	SELECT id FROM first
	UNION ALL
	SELECT id FROM jobledger.job_links WHERE original = (SELECT id FROM first) AND origin IS NULL`

// Trace returns the flow of a job that the caller sees, from one snapshot, or nil if all of it has been forgotten since.
func (v Visible) Trace(ctx context.Context, job *Job) (*Flow, error) {
	var jobs []FlowJob
	asOf, err := v.reads.snapshotAsOf(ctx, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, firstJobsSQL, [16]byte(job.Flow()))
		firsts, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
		if err != nil {
			return err
		}
		return eachInFlows(ctx, tx, firsts, MaxTraced+1, func(j FlowJob) { jobs = append(jobs, j) })
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(jobs, func(a, b FlowJob) int { return cmp.Compare(a.Position, b.Position) })
	flow := judgeFlow(jobs[:min(len(jobs), MaxTraced)], len(jobs) > MaxTraced, v.caller)
	if flow.ID == uuid.Nil && !flow.Truncated {
		return nil, nil
	}
	flow.ID, flow.AsOf = cmp.Or(flow.ID, job.ID), asOf
	return flow, nil
}

// Traces returns up to limit flows of the newest jobs that match a filter, the one that began last first.
// More says that there may be further ones. It returns fewer once it has read MaxTraced jobs.
func (v Visible) Traces(ctx context.Context, filter domain.JobFilter, limit int) (flows []*Flow, more bool, err error) {
	flows, more, err = v.traceMatches(ctx, filter, limit)
	slices.SortStableFunc(flows, func(a, b *Flow) int { return cmp.Compare(b.began, a.began) })
	return flows, more, err
}

func (v Visible) traceMatches(ctx context.Context, filter domain.JobFilter, limit int) (flows []*Flow, more bool, _ error) {
	traced, listed := map[uuid.UUID]bool{}, map[uuid.UUID]bool{}
	read := 0
	for paging := (Paging{First: min(4*limit+1, MaxPage)}); ; paging.First = MaxPage {
		page, err := v.Jobs(ctx, filter, paging)
		if err != nil {
			return nil, false, err
		}
		for _, job := range page.Items {
			if traced[job.Flow()] {
				continue
			}
			if read >= MaxTraced {
				return flows, true, nil
			}
			traced[job.Flow()] = true
			flow, err := v.Trace(ctx, job)
			switch {
			case err != nil:
				return nil, false, err
			case flow == nil || listed[flow.ID]:
				continue
			case len(flows) == limit:
				return flows, true, nil
			case flow.Truncated:
				return append(flows, flow), true, nil
			}
			flows, listed[flow.ID] = append(flows, flow), true
			read += flow.read
		}
		if !page.More {
			return flows, false, nil
		}
		paging.After = page.End
	}
}
