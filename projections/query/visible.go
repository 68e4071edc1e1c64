package query

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

// Visible is the queries for one caller. For a caller who is limited to job types, the jobs of other types do not exist.
type Visible struct {
	reads  *Reads
	caller auth.Principal
}

// VisibleTo returns the queries for a caller.
func (r *Reads) VisibleTo(caller auth.Principal) Visible { return Visible{r, caller} }

func (v Visible) sees(j *Job) bool { return j != nil && v.caller.Sees(j.Type) }

// Job returns a job as FindJob does, or nil.
func (v Visible) Job(ctx context.Context, id uuid.UUID) (*Job, error) {
	found, err := v.reads.FindJob(ctx, id)
	if !v.sees(found) {
		return nil, err
	}
	return found, nil
}

// Filters splits a filter into disjoint ones that match only what the caller sees.
func (v Visible) Filters(filter domain.JobFilter) (parts []domain.JobFilter) {
	if !v.caller.Limited() {
		return []domain.JobFilter{filter}
	}
	for _, name := range v.caller.Types {
		if filter.Type == "" || filter.Type == name {
			part := filter
			part.Type = name
			parts = append(parts, part)
		}
	}
	return parts
}

// Jobs lists the jobs that match a filter, newest first.
func (v Visible) Jobs(ctx context.Context, filter domain.JobFilter, paging Paging) (Page[*Job], error) {
	var found []*Job
	var more bool
	for _, part := range v.Filters(filter) {
		page, err := v.reads.Jobs(ctx, part, paging)
		if err != nil {
			return page, err
		}
		found = append(found, page.Items...)
		more = more || page.More
	}
	slices.SortFunc(found, func(a, b *Job) int { return cmp.Compare(b.Position, a.Position) })
	if paging.Reverse {
		slices.Reverse(found)
	}
	page := NewPage(found, cmp.Or(paging.First, DefaultPage), jobCursor)
	page.More = page.More || more
	return page, nil
}

// IDs returns the lists without the ids that name no job which the caller sees.
// A job may depend on one of another type, and a caller who is limited to types must not learn its id.
func (v Visible) IDs(ctx context.Context, lists ...[]uuid.UUID) ([][]uuid.UUID, error) {
	all := slices.Concat(lists...)
	if !v.caller.Limited() || len(all) == 0 {
		return lists, nil
	}
	seen, err := v.seenAmong(ctx, all)
	shown := make([][]uuid.UUID, len(lists))
	for i, ids := range lists {
		shown[i] = slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return !seen[id] })
	}
	return shown, err
}

func (v Visible) seenAmong(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]bool, error) {
	slices.SortFunc(ids, func(a, b uuid.UUID) int { return slices.Compare(a[:], b[:]) })
	jobs, err := v.reads.JobsByID(ctx, slices.Compact(ids))
	seen := map[uuid.UUID]bool{}
	for _, j := range jobs {
		if v.sees(j) {
			seen[j.ID] = true
		}
	}
	return seen, err
}

// Stats counts the jobs in every state: those of one type, or of all if it is empty.
func (v Visible) Stats(ctx context.Context, jobType string) (stats []StateCount, _ error) {
	counts, err := v.reads.Counts(ctx)
	byState := map[domain.State]int64{}
	for _, c := range counts {
		if v.caller.Sees(c.Type) && (jobType == "" || jobType == c.Type) {
			byState[c.State] += c.Count
		}
	}
	for _, state := range domain.States() {
		stats = append(stats, StateCount{State: state, Count: byState[state]})
	}
	return stats, err
}

// Activity is Reads.Activity for one job type, or for all if it is empty.
func (v Visible) Activity(ctx context.Context, timeline Timeline, jobType string) ([]Period, error) {
	switch {
	case jobType == "":
		timeline.Types = v.caller.Types
	case v.caller.Sees(jobType):
		timeline.Types = []string{jobType}
	default:
		timeline.Types = []string{""} // which no job has
	}
	return v.reads.Activity(ctx, timeline)
}

// Head returns a queue's head, or nil if it has none that the caller sees.
func (v Visible) Head(q *Queue) *Job {
	if !v.sees(q.Head) {
		return nil
	}
	return q.Head
}

// Queue returns the queue that a name means, or nil unless it has had a job that the caller sees.
func (v Visible) Queue(ctx context.Context, name string) (*Queue, error) {
	name, err := v.reads.ResolveQueue(ctx, name)
	if err != nil {
		return nil, err
	}
	found, err := only(v.reads.QueuesByName(ctx, []string{name}))
	if found == nil {
		return nil, err
	}
	if v.caller.Limited() {
		own, err := v.Jobs(ctx, domain.JobFilter{Queue: name}, Paging{First: 1})
		if len(own.Items) == 0 {
			return nil, err
		}
	}
	return found, nil
}

// Queues lists the queues that match a filter. A limited caller gets those whose heads they see.
func (v Visible) Queues(ctx context.Context, filter QueueFilter, paging Paging) (Page[*Queue], error) {
	if !v.caller.Limited() {
		return v.reads.Queues(ctx, filter, paging)
	}
	return fill(paging, queueCursor, func(paging Paging) (Page[*Queue], error) {
		page, err := v.reads.Queues(ctx, filter, paging)
		page.Items = slices.DeleteFunc(page.Items, func(q *Queue) bool { return !v.sees(q.Head) })
		return page, err
	})
}

// CountQueues counts what Queues lists.
func (v Visible) CountQueues(ctx context.Context, filter QueueFilter) (count int64, err error) {
	if !v.caller.Limited() {
		return v.reads.CountQueues(ctx, filter)
	}
	err = v.EachQueue(ctx, filter, func(*Queue) { count++ })
	return count, err
}

// EachQueue visits the queues that match a filter and whose heads the caller sees.
func (v Visible) EachQueue(ctx context.Context, filter QueueFilter, each func(*Queue)) (err error) {
	for page := (Page[*Queue]{More: true}); page.More; {
		page, err = v.reads.Queues(ctx, filter, Paging{First: MaxPage, After: page.End})
		if err != nil {
			return err
		}
		for _, q := range page.Items {
			if v.sees(q.Head) {
				each(q)
			}
		}
	}
	return nil
}

// JobsOfQueues returns a page of each queue's jobs.
func (v Visible) JobsOfQueues(ctx context.Context, queues []string, paging Paging) ([]Page[*Job], error) {
	return fillEach(ctx, v, queues, paging, v.reads.JobsOfQueues, jobCursor, func(jobs []*Job) ([]*Job, error) {
		return slices.DeleteFunc(jobs, func(j *Job) bool { return !v.sees(j) }), nil
	})
}

// fillEach reads a page for each queue at once. For a limited caller it then fills each with the items that keep leaves.
func fillEach[T any](ctx context.Context, v Visible, queues []string, paging Paging,
	list func(context.Context, []string, Paging) ([]Page[T], error), cursor func(T) string, keep func([]T) ([]T, error),
) ([]Page[T], error) {
	pages, err := list(ctx, queues, paging)
	for i := 0; i < len(pages) && err == nil && v.caller.Limited(); i++ {
		pages[i], err = fill(paging, cursor, func(next Paging) (page Page[T], err error) {
			page = pages[i]
			if next.After != paging.After { // the first page has been read already
				page, err = only(list(ctx, queues[i:i+1], next))
			}
			if err == nil {
				page.Items, err = keep(page.Items)
			}
			return page, err
		})
	}
	return pages, err
}

// fill makes a full page from a list whose own pages may come out short.
func fill[T any](paging Paging, cursor func(T) string, list func(Paging) (Page[T], error)) (Page[T], error) {
	var kept []T
	length := cmp.Or(paging.First, DefaultPage)
	next := Paging{First: min(length+1, MaxPage), After: paging.After, Reverse: paging.Reverse}
	for more := true; more && len(kept) <= length; {
		page, err := list(next)
		if err != nil {
			return Page[T]{}, err
		}
		kept = append(kept, page.Items...)
		more = page.More
		next.First, next.After = min(2*next.First, MaxPage), page.End
	}
	return NewPage(kept, length, cursor), nil
}
