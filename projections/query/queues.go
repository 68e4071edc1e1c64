package query

import (
	"cmp"
	"context"
	"encoding/base64"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/jobledger/jobledger/domain"
)

// Queue is a queue that has had a job. Whether it is paused is the cluster's to say.
type Queue struct {
	Name       string
	Jobs       int64 // finished ones included
	Unfinished int64
	Waiting    int64 // the unfinished jobs, less a head that runs or blocks
	Head       *Job  // nil if all jobs are finished

	Blocked bool
	Cause   string    // of the block
	Since   time.Time // the head's first failure with its present cause
}

// QueueFilter chooses queues. Every field that is set must match.
type QueueFilter struct {
	Blocked *bool
	Cause   string
}

// where gives the filter's condition, in which $1 is the cause.
func (f QueueFilter) where() string {
	where := "($1 = '' OR cause = $1)"
	switch {
	case f.Blocked == nil:
		return where
	case *f.Blocked:
		return where + " AND cause IS NOT NULL"
	}
	return where + " AND cause IS NULL"
}

// headOfQueue is the position of the first unfinished job in the queue q.
const headOfQueue = `least(
	(SELECT position FROM jobledger.jobs_unfinished WHERE queue >= q.name AND queue <= q.name ORDER BY queue, position LIMIT 1),
	(SELECT position FROM jobledger.job_places WHERE queue = q.name AND ended = 9223372036854775807 ORDER BY position LIMIT 1))`

const queuesSQL = `
	SELECT name, jobs, unfinished, coalesce(cause, ''), caused_at, CASE WHEN unfinished > 0 THEN ` + headOfQueue + ` END
	FROM jobledger.queues q WHERE `

func (r *Reads) queues(ctx context.Context, where string, args ...any) (queues []*Queue, err error) {
	err = r.snapshot(ctx, func(tx pgx.Tx) error {
		var positions []int64
		headed := map[domain.Position][]*Queue{}
		rows, _ := tx.Query(ctx, queuesSQL+where, args...)
		queues, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (*Queue, error) {
			var q Queue
			var since zeronull.Timestamptz
			var head zeronull.Int8
			err := row.Scan(&q.Name, &q.Jobs, &q.Unfinished, &q.Cause, &since, &head)
			q.Blocked, q.Since, q.Waiting = q.Cause != "", time.Time(since).UTC(), q.Unfinished
			if at := domain.Position(head); at != 0 {
				positions, headed[at] = append(positions, int64(head)), append(headed[at], &q)
			}
			return &q, err
		})
		if err != nil {
			return err
		}
		heads, err := jobsAt(ctx, tx, positions)
		for _, head := range heads {
			for _, q := range headed[head.Position] {
				q.Head = head
				if head.State == domain.Running || head.State.Blocking() {
					q.Waiting = q.Unfinished - 1
				}
			}
		}
		return err
	})
	return queues, err
}

// QueuesByName gives one queue for each name, or nil where there is none.
func (r *Reads) QueuesByName(ctx context.Context, names []string) ([]*Queue, error) {
	found, err := r.queues(ctx, "name = ANY ($1)", slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !storable(name) }))
	if err != nil {
		return nil, err
	}
	byName := make(map[string]*Queue, len(found))
	for _, q := range found {
		byName[q.Name] = q
	}
	queues := make([]*Queue, len(names))
	for i, name := range names {
		queues[i] = byName[name]
	}
	return queues, nil
}

// pastAllNames sorts after any name.
const pastAllNames = "\U0010FFFF\U0010FFFF"

// Queues lists the queues that match a filter, by the bytes of their names.
func (r *Reads) Queues(ctx context.Context, filter QueueFilter, paging Paging) (Page[*Queue], error) {
	length, err := paging.length()
	if err != nil || !storable(filter.Cause) {
		return Page[*Queue]{}, err
	}
	after, err := base64.RawURLEncoding.DecodeString(paging.After)
	if err != nil || !storable(string(after)) {
		return Page[*Queue]{}, refuse(ErrBadInput, "%.60q is not a cursor that Jobledger gave out", paging.After)
	}
	o := paging.order(ascending)
	if o == descending && len(after) == 0 {
		after = []byte(pastAllNames)
	}
	queues, err := r.queues(ctx, filter.where()+" AND name "+o.beyond+" $2 ORDER BY name "+o.direction+" LIMIT $3", filter.Cause, string(after), length+1)
	return NewPage(queues, length, queueCursor), err
}

// CountQueues counts the queues that match a filter.
func (r *Reads) CountQueues(ctx context.Context, filter QueueFilter) (int64, error) {
	if !storable(filter.Cause) {
		return 0, nil
	}
	return only(collect(ctx, r, pgx.RowTo[int64], `SELECT count(*) FROM jobledger.queues WHERE `+filter.where(), filter.Cause))
}

// Stall is the blocked queues that share a cause.
type Stall struct {
	Cause   string
	Queues  int64
	Waiting int64     // the jobs behind their heads
	Since   time.Time // of the first failure with this cause
	// FailingSince is that of the first failure with any cause.
	FailingSince time.Time
}

// Stalls groups the blocked queues by cause: the MaxPage causes with the most queues, largest first.
func (r *Reads) Stalls(ctx context.Context) ([]Stall, error) {
	stalls, err := collect(ctx, r, pgx.RowToStructByPos[Stall], `
		SELECT cause, count(*), sum(unfinished - 1)::bigint, min(caused_at), min(blocked_at) FROM jobledger.queues
		WHERE cause IS NOT NULL GROUP BY cause ORDER BY count(*) DESC, cause LIMIT $1`, MaxPage)
	for i := range stalls {
		stalls[i].Since = stalls[i].Since.UTC()
		stalls[i].FailingSince = stalls[i].FailingSince.UTC()
	}
	return stalls, err
}

func queueCursor(q *Queue) string   { return nameCursor(q.Name) }
func nameCursor(name string) string { return base64.RawURLEncoding.EncodeToString([]byte(name)) }

// QueuesAmong lists the named queues as Queues would. It sorts the names.
func (r *Reads) QueuesAmong(ctx context.Context, names []string, paging Paging) (Page[*Queue], error) {
	after, err := base64.RawURLEncoding.DecodeString(paging.After)
	if err != nil {
		return Page[*Queue]{}, refuse(ErrBadInput, "%.60q is not a cursor that Jobledger gave out", paging.After)
	}
	slices.Sort(names)
	start, _ := slices.BinarySearch(names, string(after)+"\x00")
	rest := names[start:]
	if paging.Reverse {
		end, _ := slices.BinarySearch(names, cmp.Or(string(after), pastAllNames))
		rest = slices.Clone(names[:end])
		slices.Reverse(rest)
	}
	chosen := NewPage(rest, cmp.Or(paging.First, DefaultPage), nameCursor)
	found, err := r.QueuesByName(ctx, chosen.Items)
	found = slices.DeleteFunc(found, func(q *Queue) bool { return q == nil })
	return Page[*Queue]{Items: found, More: chosen.More, Start: chosen.Start, End: chosen.End}, err
}
