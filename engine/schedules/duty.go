package schedules

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	// grace is the delay that counts as a failover's. A tick that is later was missed,
	// and a run that has waited longer has later ticks skipped.
	grace = 30 * time.Second
	// poll is the longest time between two looks.
	poll = time.Second
	// readTimeout keeps read models that lag from holding up the ticks.
	readTimeout = 2 * time.Second

	actor = "scheduler"
)

// Run makes the ticks' jobs until ctx ends or something fails. Two may run at once.
func (s *Scheduler) Run(ctx context.Context) error {
	if len(s.entries) == 0 {
		<-ctx.Done()
		return nil
	}
	var finished map[uuid.UUID]bool
	heldBack := make([]bool, len(s.entries))
	for {
		seen, err := s.readSnapshot(ctx, finished)
		if err != nil {
			return err
		}
		began, pause := time.Now(), poll
		finished = seen.finished
		for i := range s.entries {
			wait, failure := s.advance(ctx, &s.entries[i], seen)
			if intake.IsHeldBack(failure) {
				// The run stays owed, and the other schedules go on.
				if !heldBack[i] {
					s.opts.Logger.Warn("a run waits", "schedule", s.entries[i].Name, "reason", failure)
				}
				heldBack[i] = true
				continue
			}
			heldBack[i] = false
			if failure != nil {
				err = errors.Join(err, fmt.Errorf("the schedule %q: %w", s.entries[i].Name, failure))
			}
			pause = min(pause, wait)
		}
		if err := errors.Join(err, s.clearWay(ctx, seen)); err != nil {
			return err
		}
		if err := retry.Sleep(ctx, pause-time.Since(began)); err != nil {
			return err
		}
	}
}

// advance takes a schedule's next step, and says how long it is until the one after.
func (s *Scheduler) advance(ctx context.Context, e *entry, seen *snapshot) (time.Duration, error) {
	cursor := seen.cursors[e.Name]
	times := ""
	if e.times != nil {
		times = e.Cron + " in " + e.Zone
	}
	switch {
	case cursor.Owed != uuid.Nil:
		return 0, s.makeGood(ctx, e, cursor.Through, cursor.Owed)
	case cursor.Times != times:
		return 0, s.opts.Cursors.Begin(ctx, e.Name, times)
	case e.times == nil:
		return poll, nil
	}
	first := e.times.Next(cursor.Through)
	if first.IsZero() {
		return poll, nil
	}
	if first.After(seen.now) {
		return first.Sub(seen.now), nil
	}
	tick, job := first, uuid.Nil
	if seen.now.Sub(first) > grace {
		tick = e.times.Latest(first, seen.now)
	}
	if !seen.backlogged(e.Name) {
		job = uuid.Must(uuid.NewV7())
	}
	if won, err := s.opts.Cursors.Decide(ctx, e.Name, cursor, tick, job); err != nil || !won {
		return 0, err
	}
	if job == uuid.Nil {
		s.opts.Logger.Warn("a tick is skipped, since an earlier run still waits in its queue", "schedule", e.Name, "tick", tick, "queue", e.Queue)
		return 0, nil
	}
	if !tick.Equal(first) {
		s.opts.Logger.Warn("ticks were missed; one run stands for them all", "schedule", e.Name, "from", first, "to", tick)
	}
	return 0, s.submit(ctx, e, tick, job)
}

// makeGood submits a job that a predecessor may or may not have submitted. The key makes
// that safe, unless it has expired or the schedule's queue has changed; hence the snapshot first.
func (s *Scheduler) makeGood(ctx context.Context, e *entry, tick time.Time, job uuid.UUID) error {
	briefly, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	if found, err := s.opts.Jobs.FindJob(briefly, job); err == nil && found != nil {
		return s.opts.Cursors.Settle(ctx, e.Name, job)
	}
	return s.submit(ctx, e, tick, job)
}

func (s *Scheduler) submit(ctx context.Context, e *entry, tick time.Time, job uuid.UUID) error {
	stamp := tick.UTC().Format(time.RFC3339)
	submission := e.submission(job)
	submission.Key = intake.ReservedPrefix + "tick " + stamp + " " + e.Name
	submission.Attributes = map[string]string{intake.TickAttribute: stamp}
	_, err := s.intake.Submit(intake.PermitReserved(ctx), domain.Request{Actor: actor}, []intake.Submission{submission})
	if refusal, ok := errors.AsType[*commands.Error](err); ok && refusal.Code == commands.KeyReused {
		err = nil // a node with another payload for this schedule has made the job
	}
	if err != nil {
		return err
	}
	return s.opts.Cursors.Settle(ctx, e.Name, job)
}

// clearWay archives the FAILED runs behind which a later one waits.
func (s *Scheduler) clearWay(ctx context.Context, seen *snapshot) (err error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	for queue, open := range seen.queues {
		if head := seen.blocker(queue); head != nil && len(open) > 1 && givesWay(head) {
			s.opts.Logger.Warn("a failed run is archived to let the next one start", "queue", queue, "job", head.ID, "error", head.Summary)
			err = errors.Join(err, s.supersede(ctx, head, actor))
		}
	}
	return err
}
