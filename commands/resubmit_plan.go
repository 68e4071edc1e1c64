package commands

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// resubmission decides which jobs one call of Resubmit copies.
type resubmission struct {
	*Commands
	order    Order
	outcome  *Outcome
	messages messages

	candidates []candidate
	chosen     map[*message]bool // those of the jobs that were considered, whether or not they can be copied
	lines      map[lineKey]*line
	made       map[uuid.UUID][]domain.MadeFollowUp // what each copy leaves out
}

// candidate is a job that can be copied.
type candidate struct {
	carrier
	queues []string // in which its copy would stand
	later  bool     // it was not selected, and is copied as a successor

	// These are set only for Order.Changed.
	change      intake.Change
	overtaker   *query.Job // a newer job that one of its copy's follow-ups would undo
	overtakenIn string
}

// lineKey names the jobs of one type in one queue, which are those that can supersede each other.
type lineKey struct{ jobType, queue string }

// line is the jobs that follow a line's oldest candidate, newest first.
type line struct {
	oldest carrier
	loaded bool
	later  []carrier
}

// plan returns the jobs to copy, oldest first, and refuses the others in the outcome.
func (r *resubmission) plan(ctx context.Context, jobs []domain.Job) ([]candidate, error) {
	r.chosen, r.lines = map[*message]bool{}, map[lineKey]*line{}
	for later := false; len(jobs) > 0; later = true {
		if len(r.candidates)+len(jobs) > maxResubmitted {
			return nil, refuse(TooLarge, "with the later jobs, that is more than the limit of %d. Begin with a later job", maxResubmitted)
		}
		if err := r.consider(ctx, jobs, later); err != nil {
			return nil, err
		}
		var err error
		if jobs, err = r.loadLines(ctx); err != nil {
			return nil, err
		}
	}
	if !r.order.Changed {
		kept := r.withoutStale(ctx)
		if err := r.checkRemadeComeLast(kept); err != nil {
			return nil, err
		}
		return r.withoutRemade(kept), nil
	}
	if err := r.findOvertakers(ctx); err != nil {
		return nil, err
	}
	kept := withoutReplaced(r.withoutStale(ctx))
	r.made = alreadyMade(kept)
	return r.withoutRemade(kept), nil
}

// checkRemadeComeLast refuses to copy a job that stands behind a follow-up which is made anew.
// Its copy is written at once, and so would run before that older message. The candidates come oldest first.
func (r *resubmission) checkRemadeComeLast(candidates []candidate) error {
	if r.order.AllowStale {
		return nil
	}
	remade := map[lineKey]uuid.UUID{}
	for _, c := range candidates {
		for _, queue := range c.queues {
			key := lineKey{c.Type, queue}
			if c.message.remade() {
				remade[key] = c.ID
			} else if older, found := remade[key]; found {
				return refuse(Invalid, "in queue %q, the follow-up %s would be made anew behind the copy of the later job %s, and undo it. "+
					"Resubmit one job type at a time, the parents first, or allow that (--allow-stale)", queue, older, c.ID)
			}
		}
	}
	return nil
}

// withoutRemade leaves out the follow-ups that a copy of an earlier job in their flow makes anew, so that none runs twice.
func (r *resubmission) withoutRemade(candidates []candidate) []candidate {
	all := len(candidates)
	kept := slices.DeleteFunc(candidates, func(c candidate) bool { return c.message.remade() })
	if len(kept) < all {
		r.outcome.Warnings = append(r.outcome.Warnings, fmt.Sprintf(
			"follow-ups of jobs that are resubmitted too are not copied, since those jobs make their follow-ups anew. That leaves out %d", all-len(kept)))
	}
	return kept
}

// consider makes candidates of the jobs that can be copied.
func (r *resubmission) consider(ctx context.Context, jobs []domain.Job, later bool) error {
	for ids := range writeSized(jobs) {
		originals, err := r.originals(ctx, ids)
		if err != nil {
			return err
		}
		shown := make([]*query.Job, len(originals))
		for i, o := range originals {
			shown[i] = o.Job
		}
		carriers, err := r.messages.of(ctx, shown)
		if err != nil {
			return err
		}
		changes, err := r.changes(ctx, shown)
		if err != nil {
			return err
		}
		for i, o := range originals {
			r.chosen[carriers[i].message] = true
			if changes[i].Fails != "" {
				r.outcome.refuse(o.ID.String(), fmt.Errorf("a copy of job %s would fail: %s. 'rehearse' shows the details", o.ID, changes[i].Fails))
				continue
			}
			_, queues, err := r.copyOf(ctx, o)
			if isRefusal(err) {
				r.outcome.refuse(o.ID.String(), fmt.Errorf("job %s: %w", o.ID, err))
				continue
			}
			if err != nil {
				return err
			}
			r.add(candidate{carrier: carriers[i], queues: queues, later: later, change: changes[i]})
		}
	}
	return nil
}

func (r *resubmission) add(c candidate) {
	r.candidates = append(r.candidates, c)
	for _, queue := range c.queues {
		key := lineKey{c.Type, queue}
		if l := r.lines[key]; l == nil || c.Position < l.oldest.Position {
			r.lines[key] = &line{oldest: c.carrier}
		}
	}
}

// loadLines reads the lines that are new or have grown. With WithLater it returns the jobs that have to be copied too.
func (r *resubmission) loadLines(ctx context.Context) (more []domain.Job, _ error) {
	for _, key := range slices.SortedFunc(maps.Keys(r.lines), compareLines) {
		l := r.lines[key]
		if l.loaded {
			continue
		}
		l.loaded = true
		err := r.messages.newestFirst(ctx, domain.JobFilter{Type: key.jobType, Queue: key.queue}, l.oldest.Position, func(later carrier) bool {
			l.later = append(l.later, later)
			if r.chosen[later.message] {
				return true
			}
			if !r.order.WithLater {
				return !later.fresh() // a fresh message supersedes all before it, so no more need be known
			}
			if later.supersedes(l.oldest) {
				r.chosen[later.message] = true
				more = append(more, later.Job.Job)
			}
			return len(more) <= maxResubmitted
		})
		if err != nil {
			return nil, err
		}
	}
	return more, nil
}

func compareLines(a, b lineKey) int {
	return cmp.Or(cmp.Compare(a.jobType, b.jobType), cmp.Compare(a.queue, b.queue))
}

// withoutStale goes from the newest candidate to the oldest, since one that is refused supersedes those before it.
func (r *resubmission) withoutStale(ctx context.Context) (kept []candidate) {
	slices.SortFunc(r.candidates, func(a, b candidate) int { return cmp.Compare(b.Position, a.Position) })
	for _, c := range r.candidates {
		later, queue := r.superseder(c)
		switch {
		case later == uuid.Nil:
		case !r.order.AllowStale:
			r.outcome.add(Refusal{ID: c.ID.String(), SupersededBy: later, Reason: fmt.Sprintf(
				"job %s is superseded by the later job %s in queue %q, which its copy would undo. "+
					"Resubmit the later jobs too (--with-later), or allow that (--allow-stale)", c.ID, later, queue)})
			continue
		default:
			r.warnOfStale(fmt.Sprintf("in queue %q, the copy of job %s runs after the later job %s and may undo it", queue, c.ID, later))
		}
		if r.refuseOvertaken(ctx, c) {
			continue
		}
		c.message.copied = true
		kept = append(kept, c)
	}
	slices.Reverse(kept)
	return kept
}

func (r *resubmission) warnOfStale(warning string) {
	switch {
	case len(r.outcome.Warnings) < maxWarnings:
		r.outcome.Warnings = append(r.outcome.Warnings, warning)
	case len(r.outcome.Warnings) == maxWarnings:
		r.outcome.Warnings = append(r.outcome.Warnings, "further copies run after later jobs too")
	}
}

// superseder returns the newest job that a candidate's copy would undo, or the zero id.
func (r *resubmission) superseder(c candidate) (later uuid.UUID, queue string) {
	for _, queue := range c.queues {
		for _, later := range r.lines[lineKey{c.Type, queue}].later {
			if later.supersedes(c.carrier) {
				return later.ID, queue
			}
		}
	}
	return uuid.Nil, ""
}
