package intake

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

// HeldBackError says that a job type takes no new work until some jobs are finished. All of them are of that type.
type HeldBackError struct {
	Type string
	Jobs []Misplaced // oldest first
}

// IsHeldBack reports whether an error is, or wraps, a *HeldBackError.
func IsHeldBack(err error) bool {
	_, heldBack := errors.AsType[*HeldBackError](err)
	return heldBack
}

// Misplaced is an unfinished job that its type would put into another queue today.
type Misplaced struct {
	ID    uuid.UUID
	Queue string
	Today string // empty if the type cannot read the payload any more

	payloadAt domain.Position
}

func (e *HeldBackError) Error() string {
	const maxNamed = 10
	var named []string
	for _, job := range e.Jobs[:min(len(e.Jobs), maxNamed)] {
		today := fmt.Sprintf("%.80q", job.Today)
		if job.Today == "" {
			today = "unreadable"
		}
		named = append(named, fmt.Sprintf("%s (queue %.80q, now %s)", job.ID, job.Queue, today))
	}
	if rest := len(e.Jobs) - len(named); rest > 0 {
		named = append(named, fmt.Sprintf("and %d more", rest))
	}
	return fmt.Sprintf("the job type %q takes no new work for now, because its queue rule has changed and new jobs could overtake earlier ones. "+
		"Send it again once these jobs and those behind them have succeeded or been archived: %s", e.Type, strings.Join(named, ", "))
}

// placeCheck works out the queues of a type's waiting jobs again. Each run looks at the jobs that have come
// since the last, and at the queues in which that found one misplaced. A run that breaks off is continued by the next.
type placeCheck struct {
	through   domain.Position
	misplaced []Misplaced

	// Of the run that is under way:
	pending []*query.Job
	found   []Misplaced
	due     []Misplaced // follow-ups that have yet to be created
	reaches domain.Position
	sampled bool
}

func (c *placeCheck) interrupted() bool { return len(c.pending) > 0 }
func (c *placeCheck) holdsBack() bool   { return len(c.misplaced) > 0 }

func (c *placeCheck) refusal(jobType string) *HeldBackError {
	if !c.holdsBack() {
		return nil
	}
	return &HeldBackError{jobType, c.misplaced}
}

// run looks only at the oldest jobs if sample is not zero. If one of those is misplaced, the next run looks at all.
func (c *placeCheck) run(ctx context.Context, reads *query.Reads, t processors.Type, sample int) error {
	if !c.interrupted() {
		if err := c.begin(ctx, reads, t, sample); err != nil {
			return err
		}
	}
	known := make(map[domain.Position]Misplaced, len(c.misplaced))
	for _, job := range c.misplaced {
		known[job.payloadAt] = job
	}
	for some := range slices.Chunk(c.pending, ledger.LoadPage) {
		found, err := misplacedAmong(ctx, reads, t, some, known)
		if err != nil {
			return err
		}
		c.found = append(c.found, found...)
		c.pending = c.pending[len(some):]
	}
	c.found = append(c.found, c.due...)
	if !c.sampled || len(c.found) == 0 {
		c.through = c.reaches
	}
	c.misplaced, c.pending = c.found, nil
	return nil
}

func (c *placeCheck) begin(ctx context.Context, reads *query.Reads, t processors.Type, sample int) (err error) {
	// An earlier process may have left follow-ups to be created. They are looked at first, so that one which is created meanwhile is seen below.
	if c.through == 0 || c.holdsBack() {
		if c.due, err = misplacedFollowUps(ctx, reads, t); err != nil {
			return err
		}
	}
	filter := query.FirstFilter{Type: t.Name, After: c.through}
	for _, job := range c.misplaced {
		filter.Queues = append(filter.Queues, job.Queue)
	}
	jobs, through, err := reads.FirstUnfinished(ctx, filter)
	if err != nil {
		return err
	}
	c.sampled = sample > 0 && len(jobs) > sample
	if c.sampled {
		jobs = jobs[:sample]
	}
	c.pending = jobs
	c.reaches = through
	c.found = nil
	return nil
}

func misplacedAmong(ctx context.Context, reads *query.Reads, t processors.Type, jobs []*query.Job, known map[domain.Position]Misplaced) (found []Misplaced, _ error) {
	var unread []*query.Job
	for _, job := range jobs {
		if earlier, isKnown := known[job.PayloadAt()]; isKnown {
			found = append(found, earlier)
		} else {
			unread = append(unread, job)
		}
	}
	if len(unread) == 0 {
		return found, nil
	}
	// If a job has been forgotten meanwhile this fails, and each is read by itself.
	contents, batchErr := reads.Payloads(ctx, unread)
	for i, job := range unread {
		var content query.Content
		var err error
		if batchErr == nil {
			content = contents[i]
		} else {
			content, err = reads.Payload(ctx, job, 0)
		}
		today, misplaced := "", true
		if err == nil {
			today, misplaced, err = queueToday(ctx, t, job, content)
		}
		if err != nil && !isUnreadable(err) {
			return nil, err
		}
		if misplaced {
			found = append(found, Misplaced{ID: job.ID, Queue: job.Queues[0], Today: today, payloadAt: job.PayloadAt()})
		}
	}
	return found, nil
}

func misplacedFollowUps(ctx context.Context, reads *query.Reads, t processors.Type) (found []Misplaced, _ error) {
	err := reads.EachDueFollowUp(ctx, t.Name, func(job *query.Job, content query.Content) error {
		today, misplaced, err := queueToday(ctx, t, job, content)
		if err != nil && !isUnreadable(err) {
			return err
		}
		if misplaced {
			found = append(found, Misplaced{ID: job.ID, Queue: job.Queues[0], Today: today})
		}
		return nil
	})
	return found, err
}

// isUnreadable reports whether an error is about one payload, which is lost or lies in cold storage that cannot be read.
func isUnreadable(err error) bool { return ledger.IsLost(err) || errors.Is(err, history.ErrUnreadable) }

// queueToday reports whether a type would put a job's payload into a queue in which the job does not stand.
// A payload that the type cannot read may belong anywhere, so its job counts as misplaced.
func queueToday(ctx context.Context, t processors.Type, job *query.Job, content query.Content) (queue string, misplaced bool, _ error) {
	data, err := content.ReadAll(ctx)
	if err != nil {
		return "", true, err
	}
	t.Attributes, t.AttributeValues = nil, nil // they may refuse a payload, but have no say in its queue
	parts, unreadable := Split(t, processors.StoredPayload(content.Content, data))
	for _, part := range parts {
		if part.Queue != "" && !slices.Contains(job.Queues, part.Queue) {
			return part.Queue, true, nil
		}
	}
	return "", unreadable != nil, nil
}
