package commands

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	maxRefusals     = 100
	maxSelected     = 100_000
	eventsPerCommit = 50 // with the longest reason, still within a commit's size
	// conditionalTries is how often a request is tried on condition before it goes without,
	// so that a busy queue cannot starve it.
	conditionalTries = 2
)

// Order is an operator's command for some jobs.
type Order struct {
	domain.Request
	domain.Selection
	DryRun bool

	// WithLater makes Resubmit copy the later jobs of each job's type and queues too.
	WithLater bool
	// AllowStale lets Resubmit copy a job that a later one has superseded.
	AllowStale bool
	// Changed makes Resubmit copy only the jobs that the running configuration would route or map differently,
	// each message by its latest copy. Those copies make only the follow-ups that are lacking. The selection may be empty.
	Changed bool
}

// Outcome says what a command changed, or in a dry run would change.
type Outcome struct {
	Changed      int64
	Flagged      int64 // those of Changed that Archive has only flagged
	RefusedCount int64
	Refused      []Refusal       // the first 100
	Warnings     []string        // what the operator should know of the changes
	Position     domain.Position // of the last change; zero if there was none
	Jobs         []Resubmitted   // those that the dry run of Resubmit would copy, in that order
	// Selected is the first 100,000 jobs that a dry run would change. An order for just those takes none that came to match since.
	Selected []uuid.UUID
	Copies   []uuid.UUID // the jobs that Resubmit has made
}

// Resubmitted is a job that a resubmission would copy.
type Resubmitted struct {
	ID          uuid.UUID
	Type, Queue string
	Later       bool // it is copied only as a successor, by Order.WithLater
}

// Refusal says why one job was left alone.
type Refusal struct {
	ID     string
	Reason string
	// SupersededBy is the later job that a resubmission would have undone, if that is the reason.
	SupersededBy uuid.UUID
	// ReportedDone says that an agent has reported the job's success, so that only RestartAgain takes it.
	ReportedDone bool
}

func (o *Outcome) refuse(id string, why error) {
	o.add(Refusal{ID: id, Reason: why.Error(), ReportedDone: errors.Is(why, domain.ErrReportedDone)})
}

func (o *Outcome) refuseUnknown(ids []uuid.UUID) {
	for _, id := range ids {
		o.refuse(id.String(), fmt.Errorf("there is no job %s", id))
	}
}

func (o *Outcome) addSelected(job uuid.UUID) {
	if len(o.Selected) < maxSelected {
		o.Selected = append(o.Selected, job)
	}
}

func (o *Outcome) add(refusal Refusal) {
	o.RefusedCount++
	if len(o.Refused) < maxRefusals {
		o.Refused = append(o.Refused, refusal)
	}
}

// verb is a command that writes one event per job.
type verb struct {
	states []domain.State // those that a filter means if it names none
	decide func(*domain.Job, domain.Request) (domain.Event, error)
}

// carryOut goes from the newest job to the oldest, so that a head is released
// only once all that the order says about the jobs behind it is on record.
func (c *Commands) carryOut(ctx context.Context, order Order, v verb) (Outcome, error) {
	var outcome Outcome
	if err := order.check(); err != nil {
		return outcome, err
	}
	if len(order.IDs) == 0 && len(order.Filter.States) == 0 {
		order.Filter.States = v.states
	}
	if err := c.warnOfFilter(ctx, order.Filter, &outcome); err != nil {
		return outcome, err
	}
	unknown, err := c.nominate(ctx, order.Selection, func(jobs []domain.Job, asOf domain.Position) error {
		var changes []ledger.Change
		for _, s := range byStream(jobs, asOf) {
			changes = append(changes, s.change(order, v, &outcome))
		}
		return ledger.UpdateAll(ctx, c.deps.Log, changes...)
	})
	outcome.refuseUnknown(unknown)
	if cause := order.Filter.Cause; err == nil && cause != "" && outcome.Changed+outcome.RefusedCount == 0 {
		outcome.Warnings = append(outcome.Warnings, fmt.Sprintf("no job that matches the filter blocks its queue with the cause %.300q", cause))
	}
	return outcome, err
}

func (o Order) check() error {
	if err := intake.CheckSelection(o.Selection); err != nil {
		return &Error{Invalid, err}
	}
	return CheckRequest(o.Request)
}

// warnOfFilter notes why a filter may miss jobs that the operator means.
func (c *Commands) warnOfFilter(ctx context.Context, filter domain.JobFilter, outcome *Outcome) error {
	if len(filter.Attributes) == 0 && filter.Search == "" {
		return nil
	}
	if _, err := c.deps.Reads.CatchUp(ctx); err != nil {
		return err
	}
	warnings, err := c.deps.Reads.VisibleTo(auth.PrincipalOf(ctx)).Warnings(ctx, filter)
	outcome.Warnings = append(outcome.Warnings, warnings...)
	return err
}

// nominate is Reads.Nominate as of now. It also returns the ids that name no job.
// For a caller who is limited to job types, the jobs of other types do not exist.
func (c *Commands) nominate(ctx context.Context, selection domain.Selection, page func([]domain.Job, domain.Position) error) ([]uuid.UUID, error) {
	head, err := c.deps.Log.Head(ctx)
	if err != nil {
		return nil, err
	}
	seen := make(map[uuid.UUID]bool, len(selection.IDs))
	caller := auth.PrincipalOf(ctx)
	err = c.deps.Reads.Nominate(ctx, selection, head, func(jobs []domain.Job, asOf domain.Position) error {
		jobs = slices.DeleteFunc(jobs, func(job domain.Job) bool { return !caller.Sees(job.Type) })
		for i := 0; i < len(jobs) && len(selection.IDs) > 0; i++ {
			seen[jobs[i].ID] = true
		}
		return page(jobs, asOf)
	})
	if err != nil {
		return nil, err
	}
	var unknown []uuid.UUID
	for _, id := range selection.IDs {
		if !seen[id] {
			unknown = append(unknown, id)
			seen[id] = true
		}
	}
	return unknown, nil
}

// unknownJobs returns those of some ids, at least one, that name no job which the caller sees.
func (c *Commands) unknownJobs(ctx context.Context, ids []uuid.UUID) ([]uuid.UUID, error) {
	return c.nominate(ctx, domain.Selection{IDs: ids}, func([]domain.Job, domain.Position) error { return nil })
}

// nominees is the jobs of one stream that an order has yet to deal with, as they stood at a position.
type nominees struct {
	stream    string
	jobs      []domain.Job
	asOf      domain.Position
	conflicts int
}

func byStream(jobs []domain.Job, asOf domain.Position) (streams []*nominees) {
	index := map[string]*nominees{}
	for i := range jobs {
		name := jobs[i].Stream()
		if index[name] == nil {
			index[name] = &nominees{stream: name, asOf: asOf}
			streams = append(streams, index[name])
		}
		index[name].jobs = append(index[name].jobs, jobs[i])
	}
	return streams
}

// change carries an order out on one stream. A dry run counts its commits, and hands none over.
func (s *nominees) change(order Order, v verb, outcome *Outcome) ledger.Change {
	written := func(entry ledger.Entry, at domain.Position) bool {
		if entry.Kind == ledger.Conditional {
			s.asOf = at
		}
		s.jobs = s.jobs[len(entry.Events):]
		outcome.Changed += int64(len(entry.Events))
		for _, event := range entry.Events {
			if _, flagged := event.Fact.(*domain.JobArchiveRequested); flagged {
				outcome.Flagged++
			}
		}
		outcome.Position = max(outcome.Position, at)
		return len(s.jobs) > 0
	}
	decide := func() (ledger.Entry, error) {
		for order.DryRun && len(s.jobs) > 0 {
			entry := s.decide(order, v, outcome)
			for _, event := range entry.Events {
				outcome.addSelected(event.Job)
			}
			written(entry, 0)
		}
		return s.decide(order, v, outcome), nil
	}
	return ledger.Change{View: s, Decide: decide, Written: written}
}

// decide makes a commit for the first jobs, which it leaves in front, and drops those that it refuses.
func (s *nominees) decide(order Order, v verb, outcome *Outcome) ledger.Entry {
	entry := ledger.Entry{Stream: s.stream, Kind: ledger.Request, After: s.asOf}
	conditional := s.conflicts < conditionalTries
	s.jobs = slices.DeleteFunc(s.jobs, func(job domain.Job) bool {
		if len(entry.Events) == eventsPerCommit {
			return false
		}
		event, err := v.decide(&job, order.Request)
		if wanted := order.Filter.States; err == nil && len(wanted) > 0 && !slices.Contains(wanted, job.State) {
			err = fmt.Errorf("job %s has become %s meanwhile", job.ID, job.State)
		}
		if err != nil {
			outcome.refuse(job.ID.String(), err)
			return true
		}
		// Only a request may come too late; an event that finishes a job must be true when it is written.
		_, finishes := event.Fact.(*domain.JobArchived)
		conditional = conditional || finishes
		entry.Events = append(entry.Events, event)
		return false
	})
	if conditional {
		entry.Kind = ledger.Conditional
	}
	return entry
}

// Refresh reads the stream again after a conflict.
func (s *nominees) Refresh(ctx context.Context, log ledger.Log) error {
	s.conflicts++
	view := ledger.JobsView{Stream: s.stream, Jobs: make(map[uuid.UUID]*domain.Job, len(s.jobs)), Through: s.asOf}
	for i := range s.jobs {
		view.Jobs[s.jobs[i].ID] = &s.jobs[i]
	}
	err := view.Refresh(ctx, log)
	s.asOf = view.Through
	return err
}
