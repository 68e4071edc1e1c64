package readmodel

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// WaitingHead is the head of a queue that neither runs nor blocks.
type WaitingHead struct {
	Queue      string
	Unfinished int64 // in the queue, the head included
	Position   domain.Position
	Type       string
	Queues     []string // all that the head stands in
	DependsOn  []uuid.UUID
	CreatedAt  time.Time
}

// Tied reports whether the head may be waiting for a job of another queue.
func (h *WaitingHead) Tied() bool { return len(h.Queues) > 1 || len(h.DependsOn) > 0 }

// HeadFilter chooses waiting heads beside those that are Tied.
type HeadFilter struct {
	Types, Queues []string
}

// WaitingHeads hands over the waiting heads that are Tied, of one of the types or in one of the
// queues, in no order. It looks up one job per queue, and in all queues only if types are given.
func (r *Reads) WaitingHeads(ctx context.Context, filter HeadFilter, each func(WaitingHead)) error {
	const tied = `(queues IS NOT NULL OR ` + hasDependencies + `)`
	queues := `jobledger.queues`
	if len(filter.Types) == 0 {
		queues = `(SELECT unnest($2::text[]) COLLATE "C" AS name
		           UNION SELECT unnest(coalesce(queues, ARRAY[queue])) COLLATE "C" FROM jobledger.jobs_unfinished WHERE ` + tied + `) wanted,
		          LATERAL (SELECT * FROM jobledger.queues WHERE name = wanted.name LIMIT 1)`
	}
	return r.snapshot(ctx, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `
			SELECT q.name, q.unfinished, head.position, head.type, coalesce(head.queues, ARRAY[head.queue]),
			       CASE WHEN `+hasDependencies+` THEN ARRAY(SELECT jsonb_array_elements_text(detail::jsonb -> 'dependsOn')::uuid) END,
			       head.created_at
			FROM `+queues+` q, LATERAL (SELECT * FROM jobledger.jobs_unfinished WHERE position = `+headOfQueue+` LIMIT 1) head
			WHERE q.unfinished > 0 AND q.cause IS NULL AND head.state IN ('CREATED', 'QUEUED', 'DISPATCHED')
			  AND (head.type = ANY ($1) OR q.name = ANY ($2) OR `+tied+`)`, filter.Types, storableOrEmpty(filter.Queues))
		var h WaitingHead
		_, err := pgx.ForEachRow(rows, []any{&h.Queue, &h.Unfinished, &h.Position, &h.Type, &h.Queues, &h.DependsOn, &h.CreatedAt}, func() error {
			each(h)
			return nil
		})
		return err
	})
}
