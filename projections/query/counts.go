package query

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// StateCount is how many jobs are in a state.
type StateCount struct {
	State domain.State
	Count int64
}

// Count is how many jobs of a type are in a state, and were last on a node.
type Count struct {
	Type  string
	State domain.State
	Node  string // empty for jobs that were never dispatched
	Count int64
}

// Counts gives all counts that are not zero.
func (r *Reads) Counts(ctx context.Context) ([]Count, error) {
	return collect(ctx, r, pgx.RowToStructByPos[Count], `SELECT type, state, node, jobs FROM jobledger.job_counts WHERE span = 0 ORDER BY type, state, node`)
}

// CountJobs counts the jobs that match a filter. Its time grows with their number only if CountVisits.
func (r *Reads) CountJobs(ctx context.Context, filter domain.JobFilter) (count int64, err error) {
	s, err := r.searchFor(ctx, filter)
	if err != nil || !s.storable() {
		return 0, err
	}
	err = r.searching(ctx, func(tx pgx.Tx) (err error) {
		if filter.Queue != "" || CountVisits(filter) {
			count, err = s.countMatches(ctx, tx)
		} else {
			count, err = s.countPeriod(ctx, tx)
		}
		return err
	})
	return count, err
}

// CountVisits reports whether counting may have to visit the matches. Counters
// answer for a queue alone, and for any mix of states, types, node and times.
func CountVisits(filter domain.JobFilter) bool {
	besideQueue := filter
	besideQueue.Queue = ""
	byIndex := filter.QueuePrefix != "" || len(filter.Attributes) > 0 || filter.Truncated != ""
	byFlow := filter.Outcome != "" || filter.ParentType != "" || filter.Copies
	byJob := filter.IDs != nil || filter.ChangedSince > 0
	return byJob || byFlow || filter.Cause != "" || filter.Search != "" || byIndex || filter.Queue != "" && !besideQueue.Empty()
}

// countPeriod sums the counters that cover the filter's period, and visits the jobs at its ends.
func (s search) countPeriod(ctx context.Context, tx pgx.Tx) (total int64, err error) {
	for _, piece := range cutPeriod(s.CreatedFrom, s.CreatedTo) {
		var count int64
		if piece.counted {
			count, err = s.sum(ctx, tx, piece.span, piece.from, piece.to)
		} else {
			s.CreatedFrom, s.CreatedTo = piece.from, piece.to
			count, err = s.countMatches(ctx, tx)
		}
		if err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}

func (s search) sum(ctx context.Context, tx pgx.Tx, span time.Duration, from, to time.Time) (count int64, err error) {
	states := slices.DeleteFunc(domain.States(), func(state domain.State) bool {
		return len(s.States) > 0 && !slices.Contains(s.States, state)
	})
	err = tx.QueryRow(ctx, `
		SELECT coalesce(sum(jobs), 0)::bigint FROM jobledger.job_counts
		WHERE span = $1 AND start >= $2 AND start < $3 AND state = ANY ($4) AND $5 IN ('', type) AND $6 IN ('', node)
		  AND ($7::text[] IS NULL OR type = ANY ($7))`,
		int64(span/time.Second), from.Unix(), to.Unix(), states, s.Type, s.Node, s.Types).Scan(&count)
	return count, err
}
