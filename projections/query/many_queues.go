package query

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// JobsOfQueues lists all jobs of each queue in its order. CountJobs counts them.
func (r *Reads) JobsOfQueues(ctx context.Context, queues []string, paging Paging) ([]Page[*Job], error) {
	length, from, o, err := paging.openIn(ascending)
	if err != nil {
		return nil, err
	}
	// Written as ranges, the conditions can be served only by the indexes on the queue.
	lists, err := r.jobLists(ctx, len(queues), fmt.Sprintf(`
		SELECT n, position FROM unnest($1::text[]) WITH ORDINALITY AS wanted (name, n), LATERAL (
			(SELECT position FROM jobledger.job_origins WHERE (queue, position) %[1]s (name, $2) AND name %[1]s= queue
			 ORDER BY queue %[2]s, position %[2]s LIMIT $3)
			UNION ALL
			(SELECT position FROM jobledger.job_places WHERE queue = name AND position %[1]s $2 AND further ORDER BY position %[2]s LIMIT $3)
			ORDER BY position %[2]s LIMIT $3
		) found ORDER BY n, position %[2]s`, o.beyond, o.direction), storableOrEmpty(queues), int64(from.Position), length+1)
	return pagesOf(lists, length), err
}

// jobLists fills a number of lists from a statement whose rows are a list's number, counted from 1, and a job's position.
func (r *Reads) jobLists(ctx context.Context, count int, sql string, args ...any) ([][]*Job, error) {
	lists := make([][]*Job, count)
	err := r.snapshot(ctx, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, sql, args...)
		var n, position int64
		var owners, positions []int64
		_, err := pgx.ForEachRow(rows, []any{&n, &position}, func() error {
			owners, positions = append(owners, n-1), append(positions, position)
			return nil
		})
		if err != nil {
			return err
		}
		jobs, err := jobsAt(ctx, tx, positions)
		at := make(map[int64]*Job, len(jobs))
		for _, job := range jobs {
			at[int64(job.Position)] = job
		}
		for i, owner := range owners {
			if job := at[positions[i]]; job != nil {
				lists[owner] = append(lists[owner], job)
			}
		}
		return err
	})
	return lists, err
}

func pagesOf(lists [][]*Job, length int) []Page[*Job] {
	pages := make([]Page[*Job], len(lists))
	for i, jobs := range lists {
		pages[i] = NewPage(jobs, length, jobCursor)
	}
	return pages
}

// storableOrEmpty replaces each name that no row can hold by one that no row does.
func storableOrEmpty(names []string) []string {
	names = slices.Clone(names)
	for i, name := range names {
		if !storable(name) {
			names[i] = ""
		}
	}
	return names
}

// Histories is History for many queues at once. The ledger reads one stream at a time, so each
// queue still takes a read of its own stream, and one that has had units a query for those.
func (r *Reads) Histories(ctx context.Context, queues []string, paging Paging) ([]Page[Event], error) {
	length, after, err := paging.open()
	if err != nil {
		return nil, err
	}
	head, err := r.CatchUp(ctx)
	if err != nil {
		return nil, err
	}
	queues = storableOrEmpty(queues)
	withUnits, err := collect(ctx, r, pgx.RowTo[string], `
		SELECT name FROM unnest($1::text[]) name, LATERAL (SELECT FROM jobledger.job_places WHERE queue = name LIMIT 1) place`, queues)
	if err != nil {
		return nil, err
	}
	switches := cached(ledger.Range(ctx, r.log, domain.ControlStream, after.Resume(), head, MaxPage))
	holds := cached(ledger.Range(ctx, r.log, domain.HoldStream, after.Resume(), head, MaxPage))
	pages := make([]Page[Event], len(queues))
	for i, queue := range queues {
		if queue == "" {
			continue
		}
		g := gathering{queue: queue, after: after, through: head, limit: length + 1}
		sources := []commits{ledger.Range(ctx, r.log, domain.QueueStream(queue), after.Resume(), head, g.limit+1)}
		if slices.Contains(withUnits, queue) {
			units, err := r.unitsAfter(ctx, queue, after.Resume(), g.limit+1)
			if err != nil {
				return nil, err
			}
			ofUnits, err := r.commitsOf(ctx, units, after.Resume(), g.limit+1)
			if err != nil {
				return nil, err
			}
			sources = append(sources, ofUnits...)
		}
		for _, source := range sources {
			if err := g.add(source, func(domain.Event) bool { return true }); err != nil {
				return nil, err
			}
		}
		for _, source := range []commits{switches, holds} {
			if err := g.add(source, concerns(queue)); err != nil {
				return nil, err
			}
		}
		pages[i] = g.page()
	}
	return pages, nil
}

// cached lets a source be gone through many times. One that is short enough to keep is read only once.
func cached(source commits) commits {
	const maxKept = 10 * MaxPage
	load := sync.OnceValues(func() (kept []domain.Commit, whole bool) {
		for commit, err := range source {
			if err != nil || len(kept) == maxKept {
				return nil, false
			}
			kept = append(kept, commit)
		}
		return kept, true
	})
	return func(yield func(domain.Commit, error) bool) {
		kept, whole := load()
		if !whole {
			source(yield)
			return
		}
		for _, commit := range kept {
			if !yield(commit, nil) {
				return
			}
		}
	}
}
