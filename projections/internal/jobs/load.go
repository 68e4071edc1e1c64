package jobs

import (
	"context"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/domain"
)

// The limits keep the joins to index lookups, whatever the statistics say.
const loadSQL = `
	SELECT wanted.id, o.created_at, u.* FROM unnest($1::uuid[]) AS wanted (id),
	LATERAL (SELECT position, created_at FROM job_origins WHERE id = wanted.id LIMIT 1) o,
	LATERAL (
		SELECT position, type, queue, queues, state, payload_size, trail, last_position, log_position, started_at, blocked_at, detail
		FROM jobs_unfinished WHERE position = o.position LIMIT 1
	) u`

// load reads those of the jobs that are unfinished.
func (f *fold) load(ctx context.Context, tx pgx.Tx, ids [][16]byte) error {
	if len(ids) == 0 {
		return nil
	}
	wanted := make(pgtype.FlatArray[pgtype.UUID], len(ids))
	for i, id := range ids {
		wanted[i] = pgtype.UUID{Bytes: id, Valid: true}
	}
	var (
		id                        pgtype.UUID
		created                   time.Time
		started, blocked          pgtype.Timestamptz
		position, size, last, log int64
		jobType, queue, state     string
		queues                    pgtype.FlatArray[string]
		trail                     pgtype.FlatArray[int64]
		detail                    []byte
	)
	rows, _ := tx.Query(ctx, loadSQL, wanted)
	targets := []any{&id, &created, &position, &jobType, &queue, &queues, &state, &size, &trail, &last, &log, &started, &blocked, &detail}
	_, err := pgx.ForEachRow(rows, targets, func() error {
		j := &job{
			Job:       domain.Job{ID: id.Bytes, Position: domain.Position(position), Type: jobType, Queues: queues, State: domain.State(state), PayloadSize: size},
			createdAt: created, startedAt: started.Time, blockedAt: blocked.Time,
			trail: trail, last: domain.Position(last), log: domain.Position(log),
		}
		if queues == nil {
			j.Queues = []string{queue}
		}
		if f.jobs[j.ID] = j; detail == nil {
			return nil
		}
		return json.Unmarshal(detail, &j.Job)
	})
	if err != nil {
		return fmt.Errorf("load jobs: %w", err)
	}
	return nil
}
