package query

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// ActionFilter chooses operators' actions. Every field that is set must match.
type ActionFilter struct {
	Actor      string
	EventTypes []string
}

// Action is an event that a person caused.
type Action struct {
	Event
	Origin Origin // of its job, if it has one
}

// Actions lists what operators have done in all queues, newest first. The actions on
// jobs that have been forgotten are left out, so a page may be short and still have a next one.
func (r *Reads) Actions(ctx context.Context, filter ActionFilter, paging Paging) (Page[Action], error) {
	length, from, o, err := paging.openIn(descending)
	if err != nil || !storable(filter.Actor) || !storable(filter.EventTypes...) {
		return Page[Action]{}, err
	}
	type row struct {
		Action
		stream string
	}
	var found []row
	err = r.snapshot(ctx, func(tx pgx.Tx) (err error) {
		rows, _ := tx.Query(ctx, fmt.Sprintf(`
			SELECT a.position, a.event, a.at, a.stream, coalesce(o.type, ''), coalesce(o.queues, array_remove(ARRAY[o.queue], NULL))
			FROM (
				SELECT * FROM jobledger.operator_actions
				WHERE (position, event) %[1]s ($1, $2) AND ($3 = '' OR actor = $3) AND (coalesce(cardinality($4::text[]), 0) = 0 OR type = ANY ($4))
				ORDER BY position %[2]s, event %[2]s LIMIT $5
			) a LEFT JOIN LATERAL (SELECT * FROM jobledger.job_origins WHERE id = a.job_id LIMIT 1) o ON true
			ORDER BY a.position %[2]s, a.event %[2]s`, o.beyond, o.direction),
			int64(from.Position), from.Event, filter.Actor, filter.EventTypes, length+1)
		found, err = pgx.CollectRows(rows, func(scanned pgx.CollectableRow) (a row, err error) {
			err = scanned.Scan(&a.Mark.Position, &a.Mark.Event, &a.At, &a.stream, &a.Origin.Type, &a.Origin.Queues)
			return a, err
		})
		return err
	})
	if err != nil {
		return Page[Action]{}, err
	}
	rows := NewPage(found, length, func(a row) string { return a.Mark.String() })
	refs := make([]ledger.Ref, len(rows.Items))
	for i, a := range rows.Items {
		refs[i] = ledger.Ref{Stream: a.stream, Position: a.Mark.Position}
	}
	loaded, err := ledger.LoadDecoded(ctx, r.log, refs)
	if err != nil {
		return Page[Action]{}, err
	}
	page := Page[Action]{More: rows.More, End: rows.End}
	for i, a := range rows.Items {
		if a.Mark.Event > len(loaded[i].Events) {
			continue
		}
		a.Event.Event, a.At = loaded[i].Events[a.Mark.Event-1], a.At.In(time.UTC)
		a.Queue, _ = domain.StreamQueue(a.stream)
		if a.Job != uuid.Nil && len(a.Origin.Queues) > 0 {
			a.Queue = a.Origin.Queues[0]
		}
		page.Items = append(page.Items, a.Action)
	}
	return page, nil
}
