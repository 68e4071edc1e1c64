package jobs

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// flowCounts is what a batch adds to flow_counts, by the second in which the jobs were created.
type flowCounts map[flowCountKey]int64

type flowCountKey struct {
	second                    int64
	jobType, kind, parentType string
}

// countLinked counts the follow-ups and copies that commits create.
func countLinked(commits []domain.Commit) flowCounts {
	counts := flowCounts{}
	for o := range origins(commits) {
		switch {
		case o.fact.CopyOf != uuid.Nil:
			counts[flowCountKey{o.commit.At.Unix(), o.fact.Type, query.CountedCopy, ""}]++
		case o.fact.Parent != uuid.Nil:
			counts[flowCountKey{o.commit.At.Unix(), o.fact.Type, query.CountedFollowUp, o.fact.ParentType}]++
		}
	}
	return counts
}

// countIgnored takes the jobs that a batch has changed. A job is among those only until it has finished.
func countIgnored(touched []*job) flowCounts {
	counts := flowCounts{}
	for _, j := range touched {
		if j.ignored != "" {
			counts[flowCountKey{j.createdAt.Unix(), j.Type, query.CountedIgnored, ""}]++
		}
	}
	return counts
}

// uncountFlows takes out the jobs that are about to be forgotten.
func uncountFlows(ctx context.Context, tx pgx.Tx, ids [][16]byte) error {
	counts := flowCounts{}
	var key flowCountKey
	var createdAt time.Time
	rows, _ := tx.Query(ctx, `
		SELECT o.created_at, o.type, k.kind, k.parent_type FROM job_origins o, LATERAL (`+query.CountedKindsSQL("")+`) k WHERE o.id = ANY ($1)`, ids)
	_, err := pgx.ForEachRow(rows, []any{&createdAt, &key.jobType, &key.kind, &key.parentType}, func() error {
		key.second = createdAt.Unix()
		counts[key]--
		return nil
	})
	if err != nil {
		return err
	}
	return counts.write(ctx, tx)
}

func (c flowCounts) write(ctx context.Context, tx pgx.Tx) error {
	if len(c) == 0 {
		return nil
	}
	var spans, starts, jobs, emptied []int64
	var types, kinds, parents []string
	for key, n := range c {
		for span, start := range periodsOf(key.second) {
			spans, starts, jobs = append(spans, span), append(starts, start), append(jobs, n)
			types, kinds, parents = append(types, WithoutNUL(key.jobType)), append(kinds, key.kind), append(parents, WithoutNUL(key.parentType))
			if n < 0 {
				emptied = append(emptied, start)
			}
		}
	}
	_, err := tx.Exec(ctx, `
		INSERT INTO flow_counts AS c
		SELECT span, start, sum(jobs), type, kind, parent_type
		FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[], $5::text[], $6::text[]) AS added (span, start, jobs, type, kind, parent_type)
		GROUP BY span, start, type, kind, parent_type
		ON CONFLICT (span, start, type, kind, parent_type) DO UPDATE SET jobs = c.jobs + excluded.jobs`, spans, starts, jobs, types, kinds, parents)
	if err == nil && len(emptied) > 0 {
		_, err = tx.Exec(ctx, `DELETE FROM flow_counts WHERE span = ANY ($1) AND start = ANY ($2) AND jobs = 0`, spans, emptied)
	}
	if err != nil {
		return fmt.Errorf("write flow_counts: %w", err)
	}
	return nil
}

// periodsOf yields the length and the start of each period under which a second is counted.
func periodsOf(second int64) iter.Seq2[int64, int64] {
	return func(yield func(span, start int64) bool) {
		for _, length := range query.CountSpans() {
			span := int64(length / time.Second)
			if !yield(span, second-second%span) {
				return
			}
		}
		yield(0, 0)
	}
}
