package jobs

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/internal/generations"
	"github.com/jobledger/jobledger/tests/pgtest"
)

type noExtension struct{}

func (noExtension) Begin(context.Context, pgx.Tx, []domain.Commit) error { return nil }
func (noExtension) Observe(time.Time, *domain.Event, Known)              {}
func (noExtension) Write(context.Context, pgx.Tx, []domain.Commit) error { return nil }

func plainSpec() generations.Spec { return Spec("", func() Extension { return noExtension{} }) }

// mixedLog creates plain jobs, delayed ones and units, and then takes each a different part of its way.
func mixedLog(jobs int) (commits []domain.Commit) {
	streams := map[uuid.UUID]string{}
	add := func(id uuid.UUID, fact domain.Fact) {
		if created, ok := fact.(*domain.JobCreated); ok {
			streams[id] = (&domain.Job{ID: id, Queues: created.Queues}).Stream()
		}
		n := len(commits) + 1
		commits = append(commits, domain.Commit{
			Position: domain.Position(n), Stream: streams[id], At: time.Unix(1.9e9+int64(n), 0), Events: []domain.Event{{Job: id, Fact: fact}},
		})
	}
	start := &domain.JobStarted{Attempt: 1, Node: "a", Run: "r"}
	lives := [][]domain.Fact{
		nil, {&domain.JobQueued{}}, {start}, {&domain.JobQueued{}, start, &domain.JobFailed{Attempt: 1, Error: "locked"}},
		{start, &domain.JobSucceeded{Attempt: 1}, &domain.JobArchiveRequested{}},
	}
	ids := make([]uuid.UUID, jobs)
	for i := range ids {
		created := &domain.JobCreated{Type: "t", Queues: []string{fmt.Sprint("q", i%7)}, Attributes: map[string]string{"n": fmt.Sprint(i)}}
		created.Priority = domain.Priority(i % 4)
		switch i % 3 {
		case 1:
			created.RunAt = time.Unix(2e9, 0).UTC()
		case 2:
			created.Queues = append(created.Queues, "shared")
		}
		ids[i] = uuid.Must(uuid.NewV7())
		add(ids[i], created)
	}
	for step := range 3 {
		for i, id := range ids {
			if life := lives[i%len(lives)]; step < len(life) {
				add(id, life[step])
			}
		}
	}
	// Jobs in every state get new attributes, which only the failed ones get again by an edit. The last event is for version 2.
	for _, id := range ids[:10] {
		add(id, &domain.JobReindexed{PayloadVersion: 1, Index: domain.Index{
			Attributes: map[string]string{"plant": "1000"}, MoreValues: map[string][]string{"plant": {"2000"}}, Truncated: []string{"plant"},
		}})
	}
	for _, id := range ids[:5] {
		add(id, &domain.JobEdited{Version: 2, Index: &domain.Index{Attributes: map[string]string{"plant": "2000"}}})
	}
	add(ids[4], &domain.JobReindexed{PayloadVersion: 2})
	// A parent with one of its two follow-ups, which has two copies.
	parent, made := uuid.Must(uuid.NewV7()), &domain.FollowUps{First: uuid.Must(uuid.NewV7()), Count: 2}
	add(parent, &domain.JobCreated{Type: "t", Queues: []string{"in"}})
	add(parent, start)
	add(parent, &domain.JobFailed{Attempt: 1, Error: "refused", Sent: new(domain.Content)})
	add(parent, &domain.JobSucceeded{Attempt: 2, FollowUps: made})
	var previous uuid.UUID
	for _, id := range []uuid.UUID{made.ID(1), uuid.New(), uuid.New()} {
		add(id, &domain.JobCreated{Type: "t", Queues: []string{"out"}, Parent: parent, Origin: parent, Depth: 1, CopyOf: previous})
		previous = id
	}
	return commits
}

// build runs steps on new tables, each in a transaction, and returns all rows.
func build(t *testing.T, steps ...func(pgx.Tx) error) map[string][]string {
	ctx := t.Context()
	conn, err := pgx.Connect(ctx, pgtest.URL(t))
	require.NoError(t, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, plainSpec().Tables)
	require.NoError(t, err)
	for _, step := range steps {
		require.NoError(t, pgx.BeginFunc(ctx, conn, step))
	}
	tables := map[string][]string{}
	for _, table := range []string{"job_origins", "jobs_finished", "jobs_unfinished", "job_places", "job_terms", "job_counts", "queues", "job_links", "awaited_follow_ups"} {
		rows, _ := conn.Query(ctx, "SELECT t::text FROM "+table+" t ORDER BY 1")
		tables[table], err = pgx.CollectRows(rows, pgx.RowTo[string])
		require.NoError(t, err)
		require.NotEmpty(t, tables[table], table)
	}
	return tables
}

func TestACompletedBulkLoadHasTheOrdinaryRowsHoweverOftenItIsResumed(t *testing.T) {
	ctx, spec, commits := t.Context(), plainSpec(), mixedLog(30)
	want := build(t, func(tx pgx.Tx) error { return spec.NewFold()(ctx, tx, commits, false) })
	for _, resumed := range []bool{false, true} {
		var steps []func(pgx.Tx) error
		fold := spec.BulkLoad.NewFold(true)
		for batch := range slices.Chunk(commits, 7) {
			steps = append(steps, func(tx pgx.Tx) error {
				if resumed {
					fold = spec.BulkLoad.NewFold(false)
				}
				return fold(ctx, tx, batch, false)
			})
		}
		require.Equal(t, want, build(t, append(steps, func(tx pgx.Tx) error { return spec.BulkLoad.Complete(ctx, tx) })...))
	}
}
