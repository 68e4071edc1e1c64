package query

import (
	"context"
	"math"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// ResolveQueue returns the queue that an operator means by a name. That is the name itself if a queue
// of exactly that name has a history, and otherwise the name without a material number's leading zeros.
// Every command and query that takes a queue's name asks here. A submission never does.
func (r *Reads) ResolveQueue(ctx context.Context, name string) (string, error) {
	unpadded := domain.Unpadded(name)
	if unpadded == name {
		return name, nil
	}
	exists, err := r.HasHistory(ctx, name)
	if err != nil || exists {
		return name, err
	}
	return unpadded, nil
}

// HasHistory reports whether a job has stood in the queue of exactly this name, and is not forgotten.
// It does not wait for the read models, so it may miss a job in several queues that has only just come.
func (r *Reads) HasHistory(ctx context.Context, queue string) (bool, error) {
	if !storable(queue) {
		return false, nil
	}
	first, err := r.log.ReadStream(ctx, domain.QueueStream(queue), 0, 1)
	if err != nil || len(first) > 0 {
		return len(first) > 0, err
	}
	found, err := collect(ctx, r, pgx.RowTo[string], `SELECT name FROM jobledger.queues WHERE name = $1`, queue)
	return len(found) > 0, err
}

// searchFor returns the search for an operator's filter.
func (r *Reads) searchFor(ctx context.Context, filter domain.JobFilter) (s search, err error) {
	s = search{JobFilter: filter, through: math.MaxInt64}
	if err := CheckMatches(filter.Attributes); err != nil || !s.storable() {
		return s, err
	}
	if s.Queue, err = r.ResolveQueue(ctx, filter.Queue); err != nil || filter.Search == "" {
		return s, err
	}
	if s.searchedQueue, err = r.ResolveQueue(ctx, filter.Search); err != nil {
		return s, err
	}
	s.spellings, err = r.spellingsOf(ctx, filter.Search)
	return s, err
}
