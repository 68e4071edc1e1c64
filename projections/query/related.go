package query

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// MaxRelated is how many queues the flows of one object may reach, those that are left out included.
const MaxRelated = 1000

// Related is the other queues in which the flows of a queue's jobs have a job, by name.
type Related struct {
	Queue   string
	Queues  []string // those that hold only jobs of the queue's object
	LeftOut []string // those that other objects share
}

// Related finds the queues of one object, once the read models have taken in all that has been acknowledged.
//
// The object's flows are those of the queue's jobs. A queue that they reach and that has other jobs too is shared.
// But a message may stop short of the queue, as a test IDoc does in its route. So where such a queue is named after
// the object, and its other flows show no sign of another object, those are the object's as well.
func (v Visible) Related(ctx context.Context, queue string) (related Related, _ error) {
	if err := v.caller.RequireAllTypes("follow a queue's flows into other queues"); err != nil {
		return related, err
	}
	if _, err := v.reads.CatchUp(ctx); err != nil {
		return related, err
	}
	err := v.reads.snapshot(ctx, func(tx pgx.Tx) (err error) {
		o := object{tx: tx, queue: queue, flows: map[uuid.UUID]bool{}, jobs: map[string]int64{}, types: map[string]bool{}}
		visited := map[string]bool{}
		for next := queue; next != ""; next = o.nextNamedQueue(visited) {
			visited[next] = true
			if err := o.adopt(ctx, next); err != nil {
				return err
			}
		}
		related, err = o.related(ctx)
		return err
	})
	return related, err
}

// object gathers the flows that are about the same thing as a queue.
type object struct {
	tx    pgx.Tx
	queue string
	flows map[uuid.UUID]bool
	total int              // the jobs of those flows
	jobs  map[string]int64 // how many of them each queue has
	types map[string]bool  // the types of those that stand in a queue which is named after the object
}

// isNamedIn reports whether a queue's name ends as the object's does, after the last colon.
func (o *object) isNamedIn(queue string) bool {
	end := func(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }
	return end(queue) == end(o.queue)
}

// nextNamedQueue returns a queue that the flows reach and that is named after the object, or "" if all have been visited.
func (o *object) nextNamedQueue(visited map[string]bool) string {
	for _, queue := range slices.Sorted(maps.Keys(o.jobs)) {
		if !visited[queue] && o.isNamedIn(queue) {
			return queue
		}
	}
	return ""
}

// isOfAnotherObject reports whether a job's type has a queue for the object, and the job stands in another.
func (o *object) isOfAnotherObject(j FlowJob) bool {
	return o.types[j.Type] && o.jobs[j.Queues[0]] == 0 && !o.isNamedIn(j.Queues[0])
}

// adopt adds the flows of a queue's jobs, unless one of them is about another object.
func (o *object) adopt(ctx context.Context, queue string) error {
	rows, _ := o.tx.Query(ctx, `
		SELECT DISTINCT coalesce((SELECT origin FROM jobledger.job_links WHERE position = own.position), id) FROM (
			SELECT position, id FROM jobledger.job_origins WHERE queue = $1
			UNION ALL
			SELECT position, (SELECT id FROM jobledger.job_origins WHERE position = p.position) FROM jobledger.job_places p WHERE queue = $1 AND further
			LIMIT $2
		) own`, queue, MaxTraced+1)
	flows, err := pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
	if err != nil {
		return err
	}
	flows = slices.DeleteFunc(flows, func(flow uuid.UUID) bool { return o.flows[flow] })
	var found []FlowJob
	for some := range slices.Chunk(flows, MaxPage) {
		known := len(found)
		if err := eachInFlows(ctx, o.tx, some, MaxTraced+1, func(j FlowJob) { found = append(found, j) }); err != nil {
			return err
		}
		if slices.ContainsFunc(found[known:], o.isOfAnotherObject) {
			return nil
		}
		if o.total+len(found) > MaxTraced {
			return o.tooLarge(MaxTraced, "jobs")
		}
	}
	o.total += len(found)
	for _, j := range found {
		o.flows[j.Flow] = true
		o.types[j.Type] = o.types[j.Type] || slices.ContainsFunc(j.Queues, o.isNamedIn)
		for _, name := range j.Queues {
			o.jobs[name]++
		}
	}
	if len(o.jobs) > MaxRelated {
		return o.tooLarge(MaxRelated, "queues")
	}
	return nil
}

func (o *object) tooLarge(limit int, what string) error {
	return refuse(ErrBadInput, "the flows of queue %q have more than %d %s, which is the limit for related queues. Take its queues one at a time", o.queue, limit, what)
}

// related tells the queues that have only the object's jobs from those that have more.
func (o *object) related(ctx context.Context) (Related, error) {
	related := Related{Queue: o.queue}
	rows, _ := o.tx.Query(ctx, `SELECT name, jobs FROM jobledger.queues WHERE name = ANY ($1) AND name <> $2 ORDER BY name`,
		slices.Collect(maps.Keys(o.jobs)), o.queue)
	var name string
	var jobs int64
	_, err := pgx.ForEachRow(rows, []any{&name, &jobs}, func() error {
		if jobs == o.jobs[name] {
			related.Queues = append(related.Queues, name)
		} else {
			related.LeftOut = append(related.LeftOut, name)
		}
		return nil
	})
	return related, err
}
