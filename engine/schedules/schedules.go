// Package schedules makes one job for each tick of a schedule, whichever node leads.
//
// A tick is first decided on the schedule's cursor, which only one node can move, and
// is then submitted under an idempotency key, by that node or its successor or both.
// Runs stand in one queue, so they never overlap.
package schedules

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/schedules/cron"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

const (
	maxSchedules = 1000
	maxNameBytes = 200
	// maxOpenRuns is the number of unfinished runs at which no more can be asked for by hand.
	maxOpenRuns = 10
)

// Options is a scheduler's parts. All are required.
type Options struct {
	Schedules    []Schedule
	Dependencies *intake.Dependencies
	Cursors      Cursors
	Jobs         Jobs
	Logger       *slog.Logger
}

// Scheduler is the schedules that this process knows. Its methods are safe for concurrent use.
type Scheduler struct {
	opts    Options
	intake  intake.Port
	entries []entry // by name
	names   []string
}

type entry struct {
	Schedule
	times *cron.Times // nil without Cron
}

// New checks the schedules, down to whether their job types can read their payloads.
func New(opts Options) (*Scheduler, error) {
	s := &Scheduler{opts: opts, intake: commands.NewIntake(opts.Dependencies)}
	for _, schedule := range slices.SortedFunc(slices.Values(opts.Schedules), func(a, b Schedule) int { return cmp.Compare(a.Name, b.Name) }) {
		if slices.Contains(s.names, schedule.Name) {
			return nil, fmt.Errorf("there are two schedules named %q", schedule.Name)
		}
		e, err := complete(schedule, opts.Dependencies.Catalog)
		if err = cmp.Or(opts.Dependencies.CheckSize(int64(len(schedule.Payload))), err); err != nil {
			return nil, fmt.Errorf("the schedule %.60q: %w", schedule.Name, err)
		}
		s.entries = append(s.entries, e)
		s.names = append(s.names, e.Name)
	}
	return s, nil
}

// CheckAll says why a user's schedules cannot run together. Of the deps it needs only Catalog and MaxPayload.
func CheckAll(all []Schedule, deps *intake.Dependencies) error {
	if len(all) > maxSchedules {
		return fmt.Errorf("there are %d schedules; the limit is %d", len(all), maxSchedules)
	}
	for _, schedule := range all {
		if err := Check(schedule, deps.Catalog); err != nil {
			return fmt.Errorf("the schedule %.60q: %w", schedule.Name, err)
		}
	}
	_, err := New(Options{Schedules: all, Dependencies: deps})
	return err
}

// Check says why a user's schedule cannot run with these job types.
func Check(schedule Schedule, catalog intake.Types) error {
	for _, name := range []string{schedule.Name, schedule.Type, schedule.Queue} {
		if intake.IsReserved(name) {
			return fmt.Errorf("%q begins with %q, which is kept for Jobledger's own names", name, intake.ReservedPrefix)
		}
	}
	if _, err := cron.Parse(schedule.Cron, schedule.Zone); err != nil {
		return err
	}
	_, err := complete(schedule, catalog)
	return err
}

func complete(schedule Schedule, catalog intake.Types) (e entry, err error) {
	e.Schedule = schedule
	if err := domain.CheckName("name", e.Name); err != nil {
		return e, err
	}
	if len(e.Name) > maxNameBytes {
		return e, fmt.Errorf("the name has %d bytes; the limit is %d", len(e.Name), maxNameBytes)
	}
	if e.Cron != "" {
		if e.times, err = cron.Parse(e.Cron, e.Zone); err != nil {
			return e, err
		}
	}
	if e.ContentType != "" {
		if err := domain.CheckName("content type", e.ContentType); err != nil {
			return e, err
		}
	}
	e.Zone = cmp.Or(e.Zone, "UTC")
	jobType, known := catalog.Type(e.Type)
	if !known {
		return e, intake.UnknownType(catalog, e.Type)
	}
	part, err := intake.Single(jobType, e.payload())
	if err != nil {
		return e, err
	}
	e.Queue = cmp.Or(e.Queue, part.Queue)
	if e.Queue == "" {
		e.Queue = intake.ReservedPrefix + "schedule." + e.Name
	}
	return e, domain.CheckName("queue name", e.Queue)
}

func (e *entry) payload() processors.Payload {
	return processors.Payload{ContentType: e.ContentType, Data: e.Payload}
}

func (e *entry) submission(id uuid.UUID) intake.Submission {
	return intake.Submission{ID: id, Type: e.Type, Payload: e.payload(), Queues: []string{e.Queue}, Priority: e.Priority, Source: "schedule " + e.Name}
}

// RunNow makes a run beside the ticks. It waits behind one that is still going.
func (s *Scheduler) RunNow(ctx context.Context, name string, r domain.Request) (intake.Receipt, error) {
	at, found := slices.BinarySearch(s.names, name)
	if !found {
		return intake.Receipt{}, &commands.Error{Code: commands.NotFound, Err: fmt.Errorf("there is no schedule %.100q", name)}
	}
	e := &s.entries[at]
	seen, err := s.readSnapshot(ctx, nil)
	if err != nil {
		return intake.Receipt{}, err
	}
	if open := seen.open(name); len(open) >= maxOpenRuns {
		return intake.Receipt{}, &commands.Error{Code: commands.Invalid,
			Err: fmt.Errorf("%d runs are unfinished already. Wait for them, or see what holds the queue %q", len(open), e.Queue)}
	}
	if err := commands.CheckRequest(r); err != nil {
		return intake.Receipt{}, err
	}
	if e.Prepare != nil {
		if err := e.Prepare(ctx, r); err != nil {
			return intake.Receipt{}, err
		}
	}
	id := uuid.Must(uuid.NewV7())
	if err := s.opts.Cursors.AddRun(ctx, name, id); err != nil {
		return intake.Receipt{}, err
	}
	// A tick leaves a BLACKLISTED or abandoned run to an operator. This is one.
	if head := seen.blocker(e.Queue); head != nil && (head.State == domain.Blacklisted || head.Abandoned) && intake.IsReserved(e.Queue) {
		if err := s.supersede(ctx, head, r.Actor); err != nil {
			return intake.Receipt{}, err
		}
	}
	run := e.submission(id)
	run.Manual = true
	return s.intake.Submit(intake.PermitReserved(ctx), r, []intake.Submission{run})
}

// supersede archives a run that went wrong, unless it has been restarted meanwhile.
func (s *Scheduler) supersede(ctx context.Context, run *query.Job, actor string) error {
	return s.intake.ArchiveIf(ctx, domain.Request{Actor: actor, Reason: "a later run takes its place"}, run.ID, run.State)
}

// List returns every schedule, by name.
func (s *Scheduler) List(ctx context.Context) ([]Status, error) {
	seen, err := s.readSnapshot(ctx, nil)
	if err != nil {
		return nil, err
	}
	all := make([]Status, len(s.entries))
	for i, e := range s.entries {
		all[i] = Status{Schedule: e.Schedule, Runs: seen.runs[e.Name], Skipped: seen.cursors[e.Name].Skipped}
		if e.times != nil {
			all[i].Next = e.times.Next(seen.now)
		}
		if head := seen.blocker(e.Queue); head != nil && !givesWay(head) {
			all[i].BlockedBy = head
		}
	}
	return all, nil
}
