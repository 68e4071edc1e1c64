package query

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// finding is a disagreement. It ends the search as an error would.
type finding string

func (f finding) Error() string { return string(f) }

func differs(format string, args ...any) error { return finding(fmt.Sprintf(format, args...)) }

// Disagreement compares the jobs and queues with the live log, with the catalog of cold
// storage and with each other, and gives the first difference, or "". It compares which
// jobs there are, their types, queues and states, and the counters. No purge may run beside it.
func (r *Reads) Disagreement(ctx context.Context, live ledger.Log) (string, error) {
	asOf, _, err := checkpoint(ctx, r.pool)
	if err != nil {
		return "", err
	}
	var created int64 // in the live log alone
	err = ledger.FollowThrough(ctx, live, 0, asOf, func(batch ledger.Batch) error {
		for some := range slices.Chunk(batch.Commits, 1000) {
			n, err := r.compare(ctx, some, asOf)
			if created += n; err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		err = r.snapshot(ctx, func(tx pgx.Tx) error { return crossCheck(ctx, tx, asOf, created) })
	}
	if found, ok := errors.AsType[finding](err); ok {
		return string(found), nil
	}
	return "", err
}

// compare checks the jobs that some commits are about, and counts the creations that are not yet cold.
func (r *Reads) compare(ctx context.Context, stored []ledger.Commit, asOf domain.Position) (created int64, err error) {
	type loggedFact struct {
		domain.Fact
		at domain.Position
	}
	var ids []uuid.UUID
	var facts []loggedFact
	var creations []int64
	for i := 0; i < len(stored) && stored[i].Position <= asOf; i++ {
		commit, err := stored[i].Decode()
		if err != nil {
			return 0, err
		}
		for n, e := range commit.Events {
			_, waits := e.Fact.(*domain.JobQueued)
			overtaken := n+1 < len(commit.Events) && commit.Events[n+1].Job == e.Job
			if _, creates := e.Fact.(*domain.JobCreated); creates {
				creations = append(creations, int64(commit.Position))
			} else if e.Job == uuid.Nil || waits || overtaken {
				continue
			}
			ids, facts = append(ids, e.Job), append(facts, loggedFact{e.Fact, commit.Position})
		}
	}
	jobs, err := r.JobsByID(ctx, ids)
	if err != nil {
		return 0, err
	}
	for i, f := range facts {
		if err := agree(ids[i], jobs[i], f.Fact, f.at); err != nil {
			return 0, err
		}
	}
	err = r.pool.QueryRow(ctx, `SELECT count(*) FROM unnest($1::bigint[]) p WHERE `+history.NotCatalogued("p"), creations).Scan(&created)
	return created, err
}

func agree(id uuid.UUID, job *Job, fact domain.Fact, at domain.Position) error {
	created, creates := fact.(*domain.JobCreated)
	switch {
	case creates && job == nil:
		return differs("job %s is missing", id)
	case job == nil: // what is left of a forgotten one
		return nil
	case creates && (job.Position != at || job.Type != created.Type || !slices.Equal(job.Queues, created.Queues)):
		return differs("job %s has another place, type or queue than it was created with", id)
	case creates && (job.Parent != created.Parent || job.Origin != created.Origin || job.CopyOf != created.CopyOf):
		return differs("job %s has another parent, flow or original than it was created with", id)
	case at > job.last && !job.State.Finished():
		return differs("job %s lacks its %s at position %d", id, fact.EventType(), at)
	}
	var after domain.Job // has a state only if the event fixes one
	after.Evolve(domain.Event{Job: id, Fact: fact}, at)
	latest := at == job.last
	if (after.State.Finished() || latest && (after.State != "" || job.State.Finished())) && after.State != job.State {
		return differs("job %s shows as %s after its %s at position %d", id, job.State, fact.EventType(), at)
	}
	return nil
}

func crossCheck(ctx context.Context, tx pgx.Tx, asOf domain.Position, created int64) error {
	for _, check := range []struct {
		what, sql string
		args      []any
	}{
		{"there are jobs that the log never created", `
			SELECT count(*) <> $2 FROM jobledger.job_origins o
			WHERE position <= $1 AND (SELECT block FROM jobledger.cold_commit(o.position)) IS NULL`,
			[]any{int64(asOf), created}},
		{"a job in cold storage is missing", `
			SELECT EXISTS (SELECT FROM jobledger.cold_commits(0, $1) c WHERE job IS NOT NULL
				AND NOT EXISTS (SELECT FROM jobledger.job_origins WHERE position = c.position AND id = c.job))`, []any{int64(asOf)}},
		{"a job has no state, or two", `
			SELECT (SELECT count(*) FROM jobledger.job_origins) <> (SELECT count(*) FROM jobledger.job_states)`, nil},
		{"the counts by type and state are wrong", `
			SELECT EXISTS (SELECT FROM (
				SELECT type, state, coalesce(node, '') AS node, 1 AS jobs FROM jobledger.job_origins JOIN jobledger.job_states USING (position)
				UNION ALL SELECT type, state, node, -jobs FROM jobledger.job_counts WHERE span = 0
			) c GROUP BY type, state, node HAVING sum(jobs) <> 0)`, nil},
		{"a queue's counters are wrong", `
			SELECT EXISTS (SELECT FROM (
				SELECT unnest(coalesce(queues, ARRAY[queue])) COLLATE "C" AS name, 1 AS jobs, 0 AS unfinished, 0 AS blocked FROM jobledger.job_origins
				UNION ALL SELECT unnest(coalesce(queues, ARRAY[queue])) COLLATE "C", 0, 1, (cause IS NOT NULL)::integer FROM jobledger.jobs_unfinished
				UNION ALL SELECT name, -jobs, -unfinished, -(cause IS NOT NULL)::integer FROM jobledger.queues
			) q GROUP BY name HAVING sum(jobs) <> 0 OR sum(unfinished) <> 0 OR sum(blocked) <> 0)`, nil},
	} {
		var wrong bool
		if err := tx.QueryRow(ctx, check.sql, check.args...).Scan(&wrong); err != nil {
			return err
		}
		if wrong {
			return finding(check.what)
		}
	}
	return nil
}
