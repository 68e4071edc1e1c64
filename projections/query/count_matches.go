package query

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// countMatches counts what the counters by state do not cover. What is dear in that is
// joining or deduplicating most jobs of the ledger, so it subtracts or adds up instead.
func (s search) countMatches(ctx context.Context, tx pgx.Tx) (int64, error) {
	if slices.Contains(s.States, domain.Succeeded) && s.Node == "" && s.Cause == "" {
		others := slices.DeleteFunc(domain.States(), func(state domain.State) bool { return slices.Contains(s.States, state) })
		s.States = nil
		all, err := s.countMatches(ctx, tx)
		if s.States = others; err != nil || all == 0 || len(others) == 0 {
			return all, err
		}
		rest, err := s.countMatches(ctx, tx)
		return all - rest, err
	}
	if s.Queue != "" && !CountVisits(s.JobFilter) {
		return s.number(ctx, tx, `SELECT coalesce((SELECT jobs FROM jobledger.queues WHERE name = @queue), 0)`)
	}
	besidePrefix := s.JobFilter
	besidePrefix.QueuePrefix = ""
	if s.QueuePrefix != "" && besidePrefix.Empty() { // a unit is in the counter of each of its queues
		return s.number(ctx, tx, `
			SELECT (SELECT coalesce(sum(jobs), 0)::bigint FROM jobledger.queues WHERE name >= @prefix AND name < @prefixEnd)
			     - (SELECT count(*) - count(DISTINCT position) FROM jobledger.job_places WHERE `+hasPrefix+`)`)
	}
	if err := s.narrow(ctx, tx); err != nil {
		return 0, err
	}
	if s.Search == "" {
		return s.countBranches(ctx, tx, s.besideSearch())
	}
	return s.countSearch(ctx, tx)
}

// countSearch counts each way to match by itself. Mostly only one finds anything;
// otherwise the others' matches are looked up in the one that finds the most.
func (s search) countSearch(ctx context.Context, tx pgx.Tx) (int64, error) {
	var most int64
	var largest, others []branch
	for _, ways := range s.bySearch() {
		ways = combine(s.besideSearch(), ways)
		count, err := s.countBranches(ctx, tx, ways)
		switch {
		case err != nil:
			return 0, err
		case count > most:
			most, largest, others = count, ways, slices.Concat(others, largest)
		case count > 0:
			others = slices.Concat(others, ways)
		}
	}
	if len(others) == 0 {
		return most, nil
	}
	sql := "SELECT count(*) FROM (" + s.union(others, " UNION ") + ") other WHERE true"
	for _, b := range largest {
		sql += " AND NOT EXISTS (SELECT FROM (" + b.withoutOrigins().sql(s.bounds()) + ") counted WHERE counted.position = other.position)"
	}
	further, err := s.number(ctx, tx, sql)
	return most + further, err
}

// countBranches takes branches that do not overlap.
func (s search) countBranches(ctx context.Context, tx pgx.Tx, branches []branch) (int64, error) {
	if len(branches) == 0 {
		return 0, nil
	}
	return s.number(ctx, tx, "SELECT count(*) FROM ("+s.union(branches, " UNION ALL ")+") found")
}

func (s search) number(ctx context.Context, tx pgx.Tx, sql string) (n int64, err error) {
	err = tx.QueryRow(ctx, sql, s.arguments(ctx)).Scan(&n)
	return n, err
}

func (s search) union(branches []branch, operator string) string {
	parts := make([]string, len(branches))
	for i, b := range branches {
		parts[i] = b.withoutOrigins().sql(s.bounds())
	}
	return strings.Join(parts, operator)
}

// withoutOrigins spares a branch over unfinished jobs a join, since their rows repeat type and
// queue. A page is better off with the join, whose indexes give a type's jobs in order.
func (b branch) withoutOrigins() branch {
	if !b.reads(unfinished) {
		return b
	}
	b = slices.Clone(b)
	for i, c := range b {
		if c.view == origins && slices.Contains([]string{hasType, hasQueue, inSearchedQueue, hasPrefix, lacksPrefix}, c.sql) {
			b[i].view = unfinished
		}
	}
	return b
}
