package commands

import (
	"context"
	"errors"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
)

var errLeftAlone = errors.New("the rule leaves the job to an operator")

func (c submitter) RestartByRule(ctx context.Context, r domain.Request, rule intake.RestartRule) (intake.RestartReport, error) {
	var report intake.RestartReport
	leave := func(count *int64) (domain.Event, error) {
		*count++
		return domain.Event{}, errLeftAlone
	}
	order := Order{Request: r, Selection: domain.Selection{Filter: domain.JobFilter{States: []domain.State{domain.Failed, domain.Blacklisted}}}}
	outcome, err := c.carryOut(ctx, order, verb{decide: func(job *domain.Job, r domain.Request) (domain.Event, error) {
		switch {
		case intake.IsReserved(job.Type), job.Abandoned: // only a person can tell what has become of an abandoned job
			return domain.Event{}, errLeftAlone
		case job.State == domain.Failed && job.Cancelled:
			return leave(&report.Cancelled)
		case job.State == domain.Blacklisted && !rule.Blacklisted:
			return leave(&report.Blacklisted)
		case job.AutomaticRestarts >= rule.Max:
			return leave(&report.Exhausted)
		}
		event, err := job.Restart(r)
		if restarted, ok := event.Fact.(*domain.JobRestarted); ok {
			restarted.Automatic = true
		}
		return event, err
	}})
	report.Restarted = outcome.Changed
	return report, err
}

// Restart runs FAILED, BLACKLISTED, RETRYING or delayed jobs now, with fresh attempts.
// It refuses those that an agent has reported as done after they were taken back.
func (c *Commands) Restart(ctx context.Context, order Order) (Outcome, error) {
	return c.carryOut(ctx, order, verb{states: blocking(), decide: (*domain.Job).Restart})
}

// RestartAgain is Restart, and also runs the jobs that an agent has reported as done.
func (c *Commands) RestartAgain(ctx context.Context, order Order) (Outcome, error) {
	return c.carryOut(ctx, order, verb{states: blocking(), decide: (*domain.Job).RestartAgain})
}

func blocking() []domain.State {
	return []domain.State{domain.Retrying, domain.Failed, domain.Blacklisted}
}
