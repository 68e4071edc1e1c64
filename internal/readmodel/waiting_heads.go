package readmodel

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// WaitingHead is the head of a queue that neither runs nor blocks.
type WaitingHead struct {
	Queue      string
	Unfinished int64 // in the queue, the head included
	Type       string
	Queues     []string // all that the head stands in
	CreatedAt  time.Time
}

// WaitingHeads hands over every queue's waiting head, by the bytes of the queues'
// names. It visits all unfinished jobs.
func (r *Reads) WaitingHeads(ctx context.Context, each func(WaitingHead)) error {
	return r.snapshot(ctx, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `
			SELECT q.name, q.unfinished, head.type, coalesce(head.queues, ARRAY[head.queue]), origin.created_at
			FROM (
				SELECT name COLLATE "C" AS name, count(*) AS unfinished, min(position) AS position
				FROM jobledger.jobs_unfinished, unnest(coalesce(queues, ARRAY[queue])) name GROUP BY 1
			) q
			JOIN jobledger.jobs_unfinished head USING (position)
			JOIN jobledger.job_origins origin USING (position)
			WHERE head.state IN ('CREATED', 'QUEUED', 'DISPATCHED') ORDER BY q.name`)
		var h WaitingHead
		_, err := pgx.ForEachRow(rows, []any{&h.Queue, &h.Unfinished, &h.Type, &h.Queues, &h.CreatedAt}, func() error {
			each(h)
			return nil
		})
		return err
	})
}
