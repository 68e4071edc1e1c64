package readmodel

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/domain"
)

// Backlog hands over every unfinished job that has a queue in one of the slots,
// oldest first, as they all stood at the position asOf. The jobs are the caller's
// to keep. After an error, those handed over so far are not the whole.
func (r *Reads) Backlog(ctx context.Context, slots []domain.Slot, each func(*domain.Job)) (asOf domain.Position, err error) {
	wanted := make([]byte, domain.Slots)
	for _, slot := range slots {
		wanted[slot] = 1
	}
	err = r.snapshot(ctx, func(tx pgx.Tx) (err error) {
		if asOf, _, err = checkpoint(ctx, tx); err != nil || len(slots) == 0 {
			return err
		}
		// The primary key gives the order; sorting a long backlog would spill to disk.
		if _, err := tx.Exec(ctx, `SET LOCAL enable_sort = off`); err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, `
			SELECT id, position, type, queue, queues, state, payload_size, detail FROM jobledger.jobs_unfinished
			WHERE queues IS NOT NULL OR get_byte($1, slot) > 0 ORDER BY position`, wanted)
		var id pgtype.UUID
		var position, size int64
		var jobType, queue, state string
		var queues []string
		var detail []byte
		_, err = pgx.ForEachRow(rows, []any{&id, &position, &jobType, &queue, &queues, &state, &size, &detail}, func() error {
			job := &domain.Job{
				ID: id.Bytes, Position: domain.Position(position), Type: jobType, Queues: queues, State: domain.State(state), PayloadSize: size,
			}
			if queues == nil {
				job.Queues = []string{queue}
			} else if !anyInSlots(queues, wanted) {
				return nil
			}
			if detail != nil {
				if err := json.Unmarshal(detail, job); err != nil {
					return fmt.Errorf("job %s: %w", job.ID, err)
				}
			}
			each(job)
			return nil
		})
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("read the backlog: %w", err)
	}
	return asOf, nil
}

func anyInSlots(queues []string, wanted []byte) bool {
	for _, queue := range queues {
		if wanted[domain.QueueSlot(queue)] > 0 {
			return true
		}
	}
	return false
}
