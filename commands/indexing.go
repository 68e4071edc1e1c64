package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

// indexer works out the attributes that stored jobs would get today. It remembers the jobs that it has looked up.
type indexer struct {
	*Commands
	jobs map[uuid.UUID]*query.Job // nil for those that are forgotten
}

func (c *Commands) newIndexer() indexer { return indexer{c, map[uuid.UUID]*query.Job{}} }

// ancestorID names the job from which a job inherits: the one that it is a copy of, or else its parent.
func ancestorID(job *query.Job) uuid.UUID { return cmp.Or(job.CopyOf, job.Parent) }

// lookUpAncestors reads those of the jobs' ancestors that it does not remember.
func (x indexer) lookUpAncestors(ctx context.Context, jobs ...*query.Job) error {
	var ids []uuid.UUID
	for _, job := range jobs {
		id := ancestorID(job)
		if _, known := x.jobs[id]; !known && id != uuid.Nil {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	found, err := x.deps.Reads.JobsByID(ctx, ids)
	for i, job := range found {
		x.jobs[ids[i]] = job
	}
	return err
}

// findsAttributes reports whether a job type has to see a payload to give its job attributes.
func findsAttributes(t processors.Type) bool {
	_, splits := t.Processor.(processors.Splitter)
	return splits || t.Attributes != nil || t.AttributeValues != nil
}

// extract returns the attributes that a job type finds in a payload.
func (x indexer) extract(ctx context.Context, typeName string, payload processors.Payload) (index domain.Index, _ error) {
	jobType, err := x.jobType(ctx, typeName)
	if err != nil || !findsAttributes(jobType) {
		return index, err
	}
	jobType.Queue = nil // the job has its queue, whatever today's rule makes of it
	part, err := intake.Single(jobType, payload)
	if err == nil {
		index, err = indexOf(part)
	}
	if err != nil {
		return domain.Index{}, &Error{Invalid, err}
	}
	return index, nil
}

// inherited returns the attributes that a job does not take from its own payload.
func (x indexer) inherited(ctx context.Context, job *query.Job) (domain.Index, error) {
	if ancestorID(job) == uuid.Nil {
		return job.Only(func(name string) bool {
			return name == intake.TickAttribute || name == refusedAtAttribute || name == query.MendedAttribute
		}), nil
	}
	err := x.lookUpAncestors(ctx, job)
	return cmp.Or(x.jobs[ancestorID(job)], job).Index, err // without its ancestor, a job keeps what it has
}

// index returns a job's attributes: those that its type finds in the payload, and the inherited ones that these lack.
//
// What a job has inherited may describe the message before an edit. So the types of those ancestors that passed the
// message on unchanged read an edited payload too, and the job inherits only from above them.
func (x indexer) index(ctx context.Context, job *query.Job, payload processors.Payload, edited bool) (domain.Index, error) {
	index, err := x.extract(ctx, job.Type, payload)
	if err != nil {
		return index, err
	}
	for edited {
		ancestor, found, err := x.rereadByAncestor(ctx, job, payload)
		if err != nil && !isUnreadable(err) {
			return index, err
		}
		if err != nil || ancestor == nil {
			break
		}
		index, job = index.With(found), ancestor
	}
	inherited, err := x.inherited(ctx, job)
	return index.With(inherited), err
}

// rereadByAncestor returns a job's ancestor and what its type finds in a payload, if the job was made with that ancestor's payload.
func (x indexer) rereadByAncestor(ctx context.Context, job *query.Job, payload processors.Payload) (_ *query.Job, found domain.Index, _ error) {
	err := x.lookUpAncestors(ctx, job)
	ancestor := x.jobs[ancestorID(job)]
	if err != nil || ancestor == nil {
		return nil, found, err
	}
	both, err := x.originals(ctx, []uuid.UUID{job.ID, ancestor.ID})
	if err != nil || both[0].created.Payload.SHA256 != both[1].content.SHA256 {
		return nil, found, err
	}
	found, err = x.extract(ctx, ancestor.Type, payload)
	return ancestor, found, err
}

// afterEdit returns a job's attributes for a new payload. It keeps those that the present
// payload does not explain, such as what a splitter found in the packet around it.
func (x indexer) afterEdit(ctx context.Context, job original, payload processors.Payload) (domain.Index, error) {
	after, err := x.index(ctx, job.Job, payload, true)
	if err != nil {
		return after, err
	}
	var before domain.Index
	present, err := job.payload(ctx)
	if err == nil {
		before, err = x.index(ctx, job.Job, present, true)
	}
	if err != nil && !isUnreadable(err) {
		return after, err
	}
	after = after.With(job.Only(func(name string) bool { return before.Attributes[name] == "" }))
	if err := checkIndex(after); err != nil {
		return after, &Error{Invalid, fmt.Errorf("with the new payload, %w", err)}
	}
	return after, nil
}

// isUnreadable reports whether an error is about one job's payload or type, and not about the database.
func isUnreadable(err error) bool {
	for _, cause := range []error{ledger.ErrNoFile, history.ErrNoStore, history.ErrUnreadable, history.ErrDamaged} {
		if errors.Is(err, cause) {
			return true
		}
	}
	return ledger.IsLost(err) || isRefusal(err)
}
