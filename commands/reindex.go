package commands

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

const (
	// reindexTime is after how long a call of Reindex takes no further job.
	reindexTime = 2 * time.Second
	// reindexPage bounds the jobs, and so the small payloads, that are in memory. Large payloads are read one at a time.
	reindexPage = ledger.LoadPage
)

// Reindexed says what one call of Reindex did. Its refusals are the jobs that could not be read, and keep their attributes.
type Reindexed struct {
	Outcome
	Examined int64
	// Next is the position after which the next call goes on, or zero if no job is left.
	Next domain.Position
	// Share is how much of the ledger has been gone through, from 0 to 1.
	Share float64
}

// Reindex gives stored jobs the attributes that they would get today: the jobs of a type, and all that followed
// from them. It goes through those after a position, oldest first, for about two seconds or until 100 could not be read.
// Call it again with Next until that is zero. It writes nothing for a job whose attributes stay the same, so it can be repeated.
func (c *Commands) Reindex(ctx context.Context, r domain.Request, jobType string, after domain.Position) (done Reindexed, _ error) {
	if err := c.checkReindex(ctx, r, jobType); err != nil {
		return done, err
	}
	head, err := c.deps.Reads.CatchUp(ctx)
	if err != nil {
		return done, err
	}
	if after > head {
		return done, refuse(Invalid, "the position %d lies past the ledger's end, %d", after, head)
	}
	step := reindexing{request: r, until: time.Now().Add(reindexTime), done: &done}
	for {
		jobs, next, err := c.deps.Reads.WithDescendants(ctx, jobType, after, reindexPage)
		if err != nil {
			return done, err
		}
		step.indexer = c.newIndexer()
		stoppedAt, err := step.page(ctx, jobs)
		if err != nil {
			return done, err
		}
		after = next
		if stoppedAt != 0 {
			after = stoppedAt
		}
		if after == 0 {
			done.Share = 1
			return done, nil
		}
		if step.over() {
			done.Next, done.Share = after, min(float64(after)/float64(head), 1)
			return done, nil
		}
	}
}

func (c *Commands) checkReindex(ctx context.Context, r domain.Request, jobType string) error {
	if err := CheckRequest(r); err != nil {
		return err
	}
	if err := auth.PrincipalOf(ctx).RequireType(jobType); err != nil {
		return err
	}
	if intake.IsReserved(jobType) {
		return refuse(Invalid, "the job type %.60q is Jobledger's own, and has no attributes to apply", jobType)
	}
	_, err := c.jobType(ctx, jobType)
	return err
}

// reindexing is one call of Reindex.
type reindexing struct {
	indexer
	request domain.Request
	until   time.Time
	done    *Reindexed
	packet  splitPacket
}

func (r *reindexing) over() bool {
	return r.done.RefusedCount >= maxRefusals || time.Now().After(r.until)
}

// page reindexes jobs in order, so that each inherits what its ancestor has just been given.
// If the call is over before the last of them, it returns the position of the last that it took.
func (r *reindexing) page(ctx context.Context, jobs []*query.Job) (stoppedAt domain.Position, _ error) {
	caller := auth.PrincipalOf(ctx)
	jobs = slices.DeleteFunc(jobs, func(job *query.Job) bool { return !caller.Sees(job.Type) })
	for _, job := range jobs {
		r.jobs[job.ID] = job
	}
	if err := r.lookUpAncestors(ctx, jobs...); err != nil {
		return 0, err
	}
	contents, err := r.findPayloads(ctx, jobs)
	if err != nil {
		return 0, err
	}
	changes := reindexCommits{open: map[string]openCommit{}}
	for i, job := range jobs {
		err := r.job(ctx, job, contents, &changes)
		r.done.Examined++
		switch {
		case isUnreadable(err) && ctx.Err() == nil:
			r.done.refuse(job.ID.String(), unreadable(job, err))
		case err != nil:
			return 0, err
		}
		if r.over() && i < len(jobs)-1 {
			stoppedAt = job.Position
			break
		}
	}
	return stoppedAt, r.write(ctx, changes.calls)
}

// unreadable quotes nothing of the payload, since that would be a read of it.
func unreadable(job *query.Job, err error) error {
	why := err.Error()
	if isCode(err, Invalid) {
		why = redact.Join("the job type "+job.Type+" cannot read its payload", redact.Summary(errors.Unwrap(err)))
	}
	return fmt.Errorf("job %s keeps its attributes: %s", job.ID, why)
}

func (r *reindexing) needsPayload(job *query.Job) bool {
	jobType, known := r.deps.Catalog.Type(job.Type)
	return known && (findsAttributes(jobType) || job.Edits > 0)
}

// findPayloads finds the needed payloads in one read. If one cannot be found it returns none, and each is then looked for alone.
func (r *reindexing) findPayloads(ctx context.Context, jobs []*query.Job) (map[uuid.UUID]query.Content, error) {
	jobs = slices.DeleteFunc(slices.Clone(jobs), func(job *query.Job) bool { return !r.needsPayload(job) })
	contents, err := r.deps.Reads.Payloads(ctx, jobs)
	if err != nil && !isUnreadable(err) {
		return nil, err
	}
	found := make(map[uuid.UUID]query.Content, len(contents))
	for i, content := range contents {
		found[jobs[i].ID] = content
	}
	return found, nil
}

func (r *reindexing) payload(ctx context.Context, job *query.Job, contents map[uuid.UUID]query.Content) (none processors.Payload, err error) {
	if !r.needsPayload(job) {
		return none, nil
	}
	content, found := contents[job.ID]
	if !found {
		if content, err = r.deps.Reads.Payload(ctx, job, 0); err != nil {
			return none, err
		}
	}
	return original{Job: job, content: content}.payload(ctx)
}

// job gives a job its new attributes in memory, and adds them to the changes, unless they are the same.
func (r *reindexing) job(ctx context.Context, job *query.Job, contents map[uuid.UUID]query.Content, changes *reindexCommits) error {
	payload, err := r.payload(ctx, job, contents)
	if err != nil {
		return err
	}
	index, err := r.index(ctx, job, payload, job.Edits > 0)
	if err == nil {
		index, err = r.withPacket(ctx, job, index)
	}
	if err != nil || index.Equal(job.Index) {
		return err
	}
	if err := checkIndex(index); err != nil {
		return &Error{TooLarge, err}
	}
	event := r.request.Event(job.ID, &domain.JobReindexed{Place: job.Position, PayloadVersion: job.Edits + 1, Index: index})
	if err := changes.add(job.Stream(), event); err != nil {
		return &Error{TooLarge, err}
	}
	job.Index = index
	return nil
}

// write also waits for the read models, from which later jobs inherit.
func (r *reindexing) write(ctx context.Context, calls [][]ledger.Entry) error {
	for _, entries := range calls {
		receipts, err := r.deps.Log.Append(ctx, entries)
		if err != nil {
			return err
		}
		for i, receipt := range receipts {
			r.done.Position = max(r.done.Position, receipt.Position)
			r.done.Changed += int64(len(entries[i].Events))
		}
	}
	return r.deps.Reads.Wait(ctx, r.done.Position)
}

// reindexCommits gathers events into calls of Append, each of which may hold one commit for a stream.
type reindexCommits struct {
	calls [][]ledger.Entry
	open  map[string]openCommit // each stream's latest
}

type openCommit struct{ call, entry, bytes int }

func (c *reindexCommits) add(stream string, event domain.Event) error {
	encoded, err := ledger.EncodeEvents([]domain.Event{event})
	if err != nil {
		return err
	}
	at, begun := c.open[stream]
	if !begun || at.bytes+len(encoded) > ledger.MaxRecordsBytes || len(c.calls[at.call][at.entry].Events) == eventsPerCommit {
		if begun {
			at.call++
		}
		if at.call == len(c.calls) {
			c.calls = append(c.calls, nil)
		}
		at.entry, at.bytes = len(c.calls[at.call]), 0
		c.calls[at.call] = append(c.calls[at.call], ledger.Entry{ID: uuid.New(), Stream: stream, Kind: ledger.Request})
	}
	entry := &c.calls[at.call][at.entry]
	entry.Events = append(entry.Events, event)
	at.bytes += len(encoded)
	c.open[stream] = at
	return nil
}
