package query

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// The kinds of job that flow_counts counts.
const (
	CountedFollowUp = "follow-up"
	CountedCopy     = "copy"
	CountedIgnored  = "ignored"
)

// CountedKindsSQL selects the kind and parent_type under which flow_counts counts the job o. Schema is empty or ends in a dot.
func CountedKindsSQL(schema string) string {
	return `
		SELECT CASE WHEN copy_of IS NULL THEN '` + CountedFollowUp + `' ELSE '` + CountedCopy + `' END AS kind, coalesce(parent_type, '') AS parent_type
		FROM ` + schema + `job_links WHERE position = o.position
		UNION ALL
		SELECT '` + CountedIgnored + `', '' FROM ` + schema + `jobs_finished WHERE position = o.position AND ignored IS NOT NULL`
}

// OutcomeCounts is how many jobs have each outcome.
type OutcomeCounts struct{ Succeeded, Ignored, GivenUp, Failed, Open int64 }

func (c *OutcomeCounts) add(outcome domain.Outcome, n int64) {
	switch outcome {
	case domain.OutcomeSucceeded:
		c.Succeeded += n
	case domain.OutcomeIgnored:
		c.Ignored += n
	case domain.OutcomeGivenUp:
		c.GivenUp += n
	case domain.OutcomeFailed:
		c.Failed += n
	case domain.OutcomeOpen:
		c.Open += n
	}
}

// TypeAccount is what has become of the jobs of one type that were created in a period.
type TypeAccount struct {
	Type     string
	Received int64 // the sum of the outcomes
	OutcomeCounts
	Retrying int64 // among the open ones
	Copies   int64 // among those received
	// PassedOn counts, by their type, the follow-ups that jobs of this type made and that were created in the period.
	PassedOn map[string]int64
}

// Account is the jobs of a period, from one snapshot.
type Account struct {
	AsOf  AsOf
	types map[string]*TypeAccount
}

// Of returns the account of a job type, and adds an empty one if there is none.
func (a *Account) Of(jobType string) *TypeAccount {
	if a.types[jobType] == nil {
		a.types[jobType] = &TypeAccount{Type: jobType, PassedOn: map[string]int64{}}
	}
	return a.types[jobType]
}

// Types lists the job types by name.
func (a *Account) Types() []string { return slices.Sorted(maps.Keys(a.types)) }

// Account counts the jobs that were created from one time and before another, and that the caller sees. A zero time is no bound.
// It reads counters, and visits only the jobs in the parts of a second at the period's ends, and the parents whose follow-ups are due.
func (v Visible) Account(ctx context.Context, from, to time.Time) (*Account, error) {
	if !from.IsZero() && !to.IsZero() && !from.Before(to) {
		return nil, refuse(ErrBadInput, "the period begins at %s and ends at %s. Its beginning must lie before its end",
			from.UTC().Format(time.RFC3339Nano), to.UTC().Format(time.RFC3339Nano))
	}
	account := &Account{types: map[string]*TypeAccount{}}
	var err error
	account.AsOf, err = v.reads.snapshotAsOf(ctx, func(tx pgx.Tx) error {
		for _, piece := range cutPeriod(from, to) {
			if err := account.addPiece(ctx, tx, piece); err != nil {
				return err
			}
		}
		return account.reopenParents(ctx, tx, cmp.Or(from, earliestTime), cmp.Or(to, latestTime))
	})
	maps.DeleteFunc(account.types, func(name string, _ *TypeAccount) bool { return !v.caller.Sees(name) })
	for _, t := range account.types {
		maps.DeleteFunc(t.PassedOn, func(name string, _ int64) bool { return !v.caller.Sees(name) })
	}
	return account, err
}

// Both statements give a type, and either a state, or a kind and a parent's type; and then a number of jobs.
const countedSQL = `
	SELECT type, state, '', '', sum(jobs)::bigint FROM jobledger.job_counts WHERE span = $1 AND start >= $2 AND start < $3 GROUP BY type, state
	UNION ALL
	SELECT type, '', kind, parent_type, sum(jobs)::bigint FROM jobledger.flow_counts WHERE span = $1 AND start >= $2 AND start < $3
	GROUP BY type, kind, parent_type`

var visitedSQL = `
	SELECT o.type, k.state, k.kind, k.parent_type, count(*) FROM jobledger.job_origins o, LATERAL (
		(SELECT state, '' AS kind, '' AS parent_type FROM jobledger.job_states WHERE position = o.position LIMIT 1)
		UNION ALL SELECT '', * FROM (` + CountedKindsSQL("jobledger.") + ` OFFSET 0) kinds
	) k WHERE o.position > $1 AND o.position <= $2 GROUP BY 1, 2, 3, 4`

func (a *Account) addPiece(ctx context.Context, tx pgx.Tx, p periodPiece) error {
	var rows pgx.Rows
	if p.counted {
		rows, _ = tx.Query(ctx, countedSQL, int64(p.span/time.Second), p.from.Unix(), p.to.Unix())
	} else {
		s := search{JobFilter: domain.JobFilter{CreatedFrom: p.from, CreatedTo: p.to}, through: math.MaxInt64}
		if err := s.narrow(ctx, tx); err != nil {
			return err
		}
		rows, _ = tx.Query(ctx, visitedSQL, s.after, s.through)
	}
	var jobType, kind, parentType string
	var state domain.State
	var n int64
	_, err := pgx.ForEachRow(rows, []any{&jobType, &state, &kind, &parentType, &n}, func() error {
		t := a.Of(jobType)
		switch kind {
		case CountedFollowUp:
			a.Of(parentType).PassedOn[jobType] += n
		case CountedCopy:
			t.Copies += n
		case CountedIgnored:
			t.Succeeded -= n
			t.Ignored += n
		default:
			t.Received += n
			t.add(domain.OutcomeOf(state, false, false), n)
		}
		if state == domain.Retrying {
			t.Retrying += n
		}
		return nil
	})
	return err
}

// reopenParents counts as open the jobs that have succeeded with follow-ups which do not all exist yet.
func (a *Account) reopenParents(ctx context.Context, tx pgx.Tx, from, to time.Time) error {
	rows, _ := tx.Query(ctx, `
		SELECT o.type, f.ignored IS NOT NULL, count(*)
		FROM (SELECT DISTINCT parent_position FROM jobledger.awaited_follow_ups) a,
		LATERAL (SELECT * FROM jobledger.job_origins WHERE position = a.parent_position LIMIT 1) o,
		LATERAL (SELECT * FROM jobledger.jobs_finished WHERE position = o.position LIMIT 1) f
		WHERE o.created_at >= $1 AND o.created_at < $2 GROUP BY 1, 2`, roundUp(from, time.Microsecond), roundUp(to, time.Microsecond))
	var jobType string
	var ignored bool
	var n int64
	_, err := pgx.ForEachRow(rows, []any{&jobType, &ignored, &n}, func() error {
		a.Of(jobType).add(domain.OutcomeOf(domain.Succeeded, ignored, false), -n)
		a.Of(jobType).Open += n
		return nil
	})
	return err
}
