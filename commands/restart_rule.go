package commands

import (
	"context"
	"errors"
	"strings"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

var errLeftAlone = errors.New("the rule leaves the job to an operator")

func (c submitter) RestartByRule(ctx context.Context, r domain.Request, rule intake.RestartRule) (intake.RestartReport, error) {
	var report intake.RestartReport
	var unread error
	leave := func(count *int64) (domain.Event, error) {
		*count++
		return domain.Event{}, errLeftAlone
	}
	order := Order{Request: r, Selection: domain.Selection{Filter: domain.JobFilter{States: []domain.State{domain.Failed, domain.Blacklisted}}}}
	outcome, err := c.carryOut(ctx, order, verb{decide: func(job *domain.Job, r domain.Request) (domain.Event, error) {
		switch cancelled, err := c.wasCancelled(ctx, job); {
		case err != nil:
			unread = err
			return domain.Event{}, err
		case intake.IsReserved(job.Type), job.Abandoned: // only a person can tell that an abandoned processor has ended
			return domain.Event{}, errLeftAlone
		case cancelled:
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
	return report, errors.Join(err, unread)
}

// wasCancelled takes the error's text as a hint only, since a processor may write the same.
func (c *Commands) wasCancelled(ctx context.Context, job *domain.Job) (bool, error) {
	if job.State != domain.Failed || !strings.HasPrefix(job.Error, "cancelled by ") {
		return false, nil
	}
	for commit, err := range ledger.Stream(ctx, c.on.Log, job.Stream(), job.StartedAt) {
		if err != nil {
			return false, err
		}
		for _, e := range commit.Events {
			if failed, ok := e.Fact.(*domain.JobFailed); ok && e.Job == job.ID {
				return failed.Cancelled, nil
			}
		}
	}
	return true, nil
}
