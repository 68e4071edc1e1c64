package query

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
)

// Period is a tally with its time.
type Period struct {
	Start   time.Time
	Seconds int64
	Tally
}

// Timeline asks for periods of equal length. Each field has a default.
type Timeline struct {
	From, To    time.Time // the last hour
	StepSeconds int64     // a round one that gives at most 120 periods
	Types       []string  // all
}

const usualPeriods = 120

var roundSteps = []int64{1, 2, 5, 10, 30, 60, 120, 300, 900, 1800, 3600, 2 * 3600, 6 * 3600, 24 * 3600, 7 * 24 * 3600, 30 * 24 * 3600, 365 * 24 * 3600}

// spanFor gives the longest span that a step can be summed from, and whether that takes at most 60 rows of the shorter spans.
func spanFor(step int64) (_ ActivitySpan, fit bool) {
	spans := ActivitySpans()
	i := slices.IndexFunc(spans, func(span ActivitySpan) bool { return step%span.Seconds == 0 })
	return spans[i], i == 0 || step < spans[i-1].Seconds
}

func (t *Timeline) complete(now time.Time) (ActivitySpan, error) {
	t.To = cmp.Or(t.To, now)
	t.From = cmp.Or(t.From, t.To.Add(-time.Hour))
	if !t.From.Before(t.To) || t.From.Before(earliestTime) {
		return ActivitySpan{}, refuse(ErrBadInput, "from must lie before to, and not before 1970")
	}
	kept := func(span ActivitySpan) bool {
		return span.Kept == 0 || !t.From.Before(now.Truncate(time.Hour).Add(-span.Kept))
	}
	for i := 0; t.StepSeconds == 0; i++ {
		if span, _ := spanFor(roundSteps[i]); i == len(roundSteps)-1 || kept(span) && t.To.Unix()-t.From.Unix() <= usualPeriods*roundSteps[i] {
			t.StepSeconds = roundSteps[i]
		}
	}
	span, fit := spanFor(t.StepSeconds)
	switch {
	case t.StepSeconds < 0 || !fit:
		return span, refuse(ErrBadInput, "a step of %d seconds cannot be had. Use up to 60 seconds, whole minutes up to 60, or whole hours", t.StepSeconds)
	case !kept(span):
		return span, refuse(ErrBadInput, "steps of %d seconds reach back %v hours. Use a longer step or a later from", t.StepSeconds, span.Kept.Hours())
	}
	return span, nil
}

// Activity gives every period that overlaps a time, oldest first. Periods begin at multiples of their length since 1970.
func (r *Reads) Activity(ctx context.Context, t Timeline) ([]Period, error) {
	span, err := t.complete(time.Now())
	if err != nil {
		return nil, err
	}
	step := t.StepSeconds
	first := t.From.Unix() - t.From.Unix()%step
	count := (t.To.Add(-1).Unix()-first)/step + 1
	if count > MaxPage {
		return nil, refuse(ErrBadInput, "that is %d periods; the limit is %d. Use a longer step", count, MaxPage)
	}
	periods := make([]Period, count)
	for i := range periods {
		periods[i].Start, periods[i].Seconds = time.Unix(first+int64(i)*step, 0).UTC(), step
	}
	if !storable(t.Types...) {
		return periods, nil
	}
	return periods, r.tallies(ctx, span.Seconds, first, first+count*step, t.Types, func(start int64, _ string, tally *Tally) {
		periods[(start-first)/step].Add(tally)
	})
}

// Totals gives the tally of all time for each job type.
func (r *Reads) Totals(ctx context.Context) (map[string]Tally, error) {
	totals := map[string]Tally{}
	return totals, r.tallies(ctx, 0, 0, 1, nil, func(_ int64, jobType string, tally *Tally) { totals[jobType] = *tally })
}

func (r *Reads) tallies(ctx context.Context, span, from, to int64, types []string, each func(start int64, jobType string, tally *Tally)) error {
	return r.snapshot(ctx, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `
			SELECT start, type, created, succeeded, failed, archived,
			       wait_sum::float8, wait_max, wait_buckets, run_sum::float8, run_max, run_buckets
			FROM jobledger.job_activity
			WHERE span = $1 AND start >= $2 AND start < $3 AND (coalesce(cardinality($4::text[]), 0) = 0 OR type = ANY ($4))`, span, from, to, types)
		var start int64
		var jobType string
		var t Tally
		var waits, runs []int64
		columns := []any{&start, &jobType, &t.Created, &t.Succeeded, &t.Failed, &t.Archived, &t.Wait.Sum, &t.Wait.Max, &waits, &t.Run.Sum, &t.Run.Max, &runs}
		_, err := pgx.ForEachRow(rows, columns, func() error {
			copy(t.Wait.Buckets[:], waits)
			copy(t.Run.Buckets[:], runs)
			each(start, jobType, &t)
			return nil
		})
		return err
	})
}

// OldestWait gives for how long the longest-waiting job has been due without running or blocking, or zero if none is.
func (r *Reads) OldestWait(ctx context.Context) (time.Duration, error) {
	return only(collect(ctx, r, pgx.RowTo[time.Duration], `
		SELECT greatest(now() - min(due), '0') FROM (
			SELECT min(run_at) AS due FROM jobledger.job_delays
			UNION ALL
			SELECT (
				SELECT created_at FROM jobledger.jobs_unfinished u
				WHERE state = waiting.state AND (SELECT true FROM jobledger.job_delays WHERE id = u.id) IS NULL ORDER BY position LIMIT 1
			) FROM unnest(ARRAY['CREATED', 'QUEUED', 'DISPATCHED']) AS waiting (state)
		) oldest`))
}

// LongWait is the jobs of a type that have waited too long.
type LongWait struct {
	Type  string
	Jobs  int64
	Since time.Time // when the first of them was due
}

// LongWaits finds the jobs that have been due for longer than a limit without running or blocking.
// It visits the waiting jobs only if there is one such.
func (r *Reads) LongWaits(ctx context.Context, limit time.Duration) ([]LongWait, error) {
	if oldest, err := r.OldestWait(ctx); err != nil || oldest <= limit {
		return nil, err
	}
	return collect(ctx, r, pgx.RowToStructByPos[LongWait], `
		SELECT u.type, count(*), min(coalesce(d.run_at, u.created_at))
		FROM jobledger.jobs_unfinished u LEFT JOIN jobledger.job_delays d ON d.id = u.id
		WHERE u.state IN ('CREATED', 'QUEUED', 'DISPATCHED') AND coalesce(d.run_at, u.created_at) < now() - $1::interval
		GROUP BY 1 ORDER BY 1`, limit)
}
