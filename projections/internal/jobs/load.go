package jobs

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// The limits keep the joins to index lookups, whatever the statistics say. A job that is
// in neither table of states is a fresh one of a bulk load.
const loadSQL = `
	SELECT wanted.id, o.position, o.created_at, o.type, o.queue, o.payload_size, o.priority, u.* FROM unnest($1::uuid[]) AS wanted (id)
	CROSS JOIN LATERAL (SELECT position, created_at, type, queue, payload_size, priority FROM job_origins WHERE id = wanted.id LIMIT 1) o
	LEFT JOIN LATERAL (
		SELECT state, payload_size, queues, trail, last_position, log_position, coalesce(sent_position, 0), started_at, blocked_at, caused_at, detail
		FROM jobs_unfinished WHERE position = o.position LIMIT 1
	) u ON true
	WHERE u.state IS NOT NULL OR (SELECT true FROM jobs_finished WHERE position = o.position LIMIT 1) IS NULL`

// The columns of loadSQL that are read without the driver's help.
const (
	idColumn = iota
	positionColumn
	createdColumn
	typeColumn
	queueColumn
	sizeColumn
	priorityColumn
	stateColumn
)

// recall brings the unfinished jobs that commits are about into memory.
func (f *fold) recall(ctx context.Context, tx pgx.Tx, commits []domain.Commit) error {
	if f.whole {
		return nil
	}
	ids := f.missing(commits)
	if !f.bulk && len(ids) >= worthReadingAhead {
		if len(f.parked.jobs)+aheadPerMissing*len(ids) > f.parked.limit { // full of jobs whose turn has not come
			clear(f.parked.jobs)
			ids = f.missing(commits)
		}
		if err := f.readAhead(ctx, tx, ids); err != nil {
			return err
		}
		ids = slices.DeleteFunc(ids, func(id [16]byte) bool { return f.parked.has(id) })
	}
	return f.load(ctx, tx, ids)
}

// missing returns the jobs that the commits are about, and that they do not create nor the fold remember.
func (f *fold) missing(commits []domain.Commit) (ids [][16]byte) {
	seen := map[uuid.UUID]struct{}{}
	for i := range commits {
		previous := uuid.Nil
		for _, e := range commits[i].Events {
			if e.Job == previous || e.Job == uuid.Nil {
				continue
			}
			previous = e.Job
			if _, again := seen[e.Job]; again || f.jobs[e.Job] != nil || f.parked.has(e.Job) {
				continue
			}
			seen[e.Job] = struct{}{}
			if _, creates := e.Fact.(*domain.JobCreated); !creates {
				ids = append(ids, e.Job)
			}
		}
	}
	return ids
}

// load reads those of the jobs that are unfinished.
func (f *fold) load(ctx context.Context, tx pgx.Tx, ids [][16]byte) error {
	if len(ids) == 0 {
		return nil
	}
	if err := f.index(ctx, tx); err != nil {
		return err
	}
	wanted := make(pgtype.FlatArray[pgtype.UUID], len(ids))
	for i, id := range ids {
		wanted[i] = pgtype.UUID{Bytes: id, Valid: true}
	}
	rows, _ := tx.Query(ctx, loadSQL, pgx.QueryResultFormats{pgx.BinaryFormatCode}, wanted)
	defer rows.Close()
	scan := newStateScan()
	for rows.Next() {
		row := rows.RawValues()
		number := func(column int) int64 { return int64(binary.BigEndian.Uint64(row[column])) }
		j := f.remember(uuid.UUID(row[idColumn]), string(row[typeColumn]), time.UnixMicro(epochMicros+number(createdColumn)))
		j.makeFresh(domain.Position(number(positionColumn)), string(row[queueColumn]), number(sizeColumn))
		j.Priority = query.RawPriority(row[priorityColumn])
		j.hasRow = row[stateColumn] != nil
		if j.hasRow {
			if err := scan.into(j, rows); err != nil {
				return fmt.Errorf("load job %s: %w", j.ID, err)
			}
		}
	}
	if err := rows.Err(); err != nil {
		return fmt.Errorf("load jobs: %w", err)
	}
	return nil
}

// stateScan reads the columns from jobs_unfinished.
type stateScan struct {
	targets         []any
	state           string
	size, last      int64
	log, sent       int64
	queues          pgtype.FlatArray[string]
	trail           pgtype.FlatArray[int64]
	started         pgtype.Timestamptz
	blocked, caused pgtype.Timestamptz
	detail          []byte
}

func newStateScan() *stateScan {
	s := new(stateScan)
	s.targets = append(make([]any, stateColumn), &s.state, &s.size, &s.queues, &s.trail, &s.last, &s.log, &s.sent, &s.started, &s.blocked, &s.caused, &s.detail)
	return s
}

func (s *stateScan) into(j *job, row pgx.Rows) error {
	if err := row.Scan(s.targets...); err != nil {
		return err
	}
	j.State = domain.State(s.state)
	j.PayloadSize = s.size
	j.trail = append(j.trail[:0], s.trail...)
	j.last = domain.Position(s.last)
	j.log = domain.Position(s.log)
	j.sent = domain.Position(s.sent)
	j.startedAt = s.started.Time
	j.blockedAt = s.blocked.Time
	j.causedAt = s.caused.Time
	if s.queues != nil {
		j.Queues = s.queues
	}
	if s.detail == nil {
		return nil
	}
	return json.Unmarshal(s.detail, &j.Job)
}
