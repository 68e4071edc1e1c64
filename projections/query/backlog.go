package query

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Backlog hands over every unfinished job that has a queue in one of the slots,
// oldest first, as they all stood at the position asOf. A job that is Plain is
// valid only during the call; any other is the caller's to keep. After an error, those handed over so far are not the whole.
//
// If aside is not nil, long blocked queues may be named to that first and left out.
func (r *Reads) Backlog(ctx context.Context, slots []domain.Slot, aside func(queue string), each func(*domain.Job)) (asOf domain.Position, err error) {
	wanted := ledger.Cursor{Slots: slots}.Mask()
	inSlots := func(queue string) bool { return wanted[domain.QueueSlot(queue)] > 0 }
	err = snapshotOn(ctx, r.pool, "", func(tx pgx.Tx) (err error) {
		if asOf, _, err = checkpoint(ctx, tx); err != nil || len(slots) == 0 {
			return err
		}
		var leftOut []string
		if aside != nil {
			blocked, err := longBlocked(ctx, tx)
			if err != nil {
				return err
			}
			for _, queue := range blocked {
				if inSlots(queue) {
					aside(queue)
					leftOut = append(leftOut, queue)
				}
			}
		}
		rows, err := backlogRows(ctx, tx, wanted, leftOut)
		if err != nil {
			return err
		}
		defer rows.Close()
		var reader backlogReader
		for rows.Next() {
			job, err := reader.job(rows.RawValues())
			if err != nil {
				return err
			}
			if !job.IsUnit() || slices.ContainsFunc(job.Queues, inSlots) {
				each(job)
			}
		}
		return rows.Err()
	})
	if err != nil {
		return 0, fmt.Errorf("read the backlog: %w", err)
	}
	return asOf, nil
}

func backlogRows(ctx context.Context, tx pgx.Tx, wanted []byte, leftOut []string) (pgx.Rows, error) {
	const (
		columns = `SELECT id, position, payload_size, type, queue, state, detail, to_json(queues), priority FROM `
		ours    = ` WHERE queues IS NOT NULL OR get_byte($1, slot) > 0 ORDER BY position`
	)
	raw := pgx.QueryResultFormats{pgx.BinaryFormatCode}
	if len(leftOut) == 0 {
		// The primary key gives the order; sorting a long backlog would spill to disk.
		if _, err := tx.Exec(ctx, `SET LOCAL enable_sort = off; SET LOCAL jit = off`); err != nil {
			return nil, err
		}
		return tx.Query(ctx, columns+`jobledger.jobs_unfinished`+ours, raw, wanted)
	}
	// It reads the gaps between the names, and so never visits their jobs.
	if _, err := tx.Exec(ctx, `SET LOCAL enable_seqscan = off; SET LOCAL jit = off`); err != nil {
		return nil, err
	}
	slices.Sort(leftOut)
	last := len(leftOut) - 1
	return tx.Query(ctx, columns+`(
		SELECT u.* FROM unnest($2::text[], $3::text[]) AS gap (above, below),
		LATERAL (SELECT * FROM jobledger.jobs_unfinished WHERE queue > gap.above AND queue < gap.below OFFSET 0) u
		UNION ALL SELECT * FROM jobledger.jobs_unfinished WHERE queue > $4
	) rest`+ours, raw, wanted, append([]string{""}, leftOut[:last]...), leftOut, leftOut[last])
}

// backlogReader makes jobs of binary rows. A million may wait, so plain ones cost no allocation.
type backlogReader struct {
	plain domain.Job
	queue [1]string
	known map[string]string
}

func (b *backlogReader) job(row [][]byte) (*domain.Job, error) {
	b.queue[0] = b.text(row[4])
	b.plain = domain.Job{
		ID: uuid.UUID(row[0]), Position: domain.Position(binary.BigEndian.Uint64(row[1])), PayloadSize: int64(binary.BigEndian.Uint64(row[2])),
		Type: b.text(row[3]), Queues: b.queue[:], State: domain.State(b.text(row[5])), Priority: RawPriority(row[8]),
	}
	detail, queues := row[6], row[7]
	if detail == nil {
		return &b.plain, nil
	}
	job := new(b.plain)
	job.Queues = []string{b.queue[0]}
	err := json.Unmarshal(detail, job)
	if err == nil && queues != nil {
		err = json.Unmarshal(queues, &job.Queues)
	}
	if err != nil {
		return nil, fmt.Errorf("job %s: %w", job.ID, err)
	}
	return job, nil
}

// RawPriority reads a column priority in the binary format.
func RawPriority(value []byte) domain.Priority {
	if value == nil {
		return 0
	}
	return domain.Priority(binary.BigEndian.Uint16(value))
}

func (b *backlogReader) text(raw []byte) string {
	const maxKnown = 1 << 16
	text, known := b.known[string(raw)]
	if !known {
		text = string(raw)
		if b.known == nil || len(b.known) == maxKnown {
			b.known = map[string]string{}
		}
		b.known[text] = text
	}
	return text
}

// Leaving queues out of a backlog means reading it a second time later. That pays
// only if they hold this many jobs, and at least half of all.
const worthSettingAside = 10_000

// longBlocked names the queues that a backlog can do without for now: long ones without
// units, whose heads stay as they are until an operator acts.
func longBlocked(ctx context.Context, tx pgx.Tx) (queues []string, err error) {
	err = tx.QueryRow(ctx, `
		SELECT CASE WHEN sum(unfinished) >= greatest($1, (
			SELECT sum(jobs) / 2 FROM jobledger.job_counts WHERE span = 0 AND state NOT IN ('SUCCEEDED', 'ARCHIVED')
		)) THEN array_agg(name) END FROM (
			SELECT q.name, q.unfinished FROM jobledger.queues q, LATERAL (
				SELECT state, archive_requested FROM jobledger.jobs_unfinished
				WHERE (queue, position) > (q.name, 0) AND queue <= q.name ORDER BY queue, position LIMIT 1
			) head
			WHERE q.cause IS NOT NULL AND q.unfinished >= 100
			  AND head.state IN ('FAILED', 'BLACKLISTED') AND NOT head.archive_requested
			  AND NOT EXISTS (SELECT FROM jobledger.job_places WHERE queue = q.name AND ended = $2)
			LIMIT 10000
		) blocked`, worthSettingAside, int64(NotEnded)).Scan(&queues)
	return queues, err
}
