// Package exports starts and cancels the jobs of processors/export, for the caller in the context.
package exports

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/projections/query"
)

// maxOpen is how many exports one caller may have under way.
const maxOpen = 5

// TooMany is the code of the refusal to go past that.
const TooMany commands.Code = "LIMIT_EXCEEDED"

// Start submits an export that shows no more than the caller sees, and returns its job's id.
func Start(ctx context.Context, deps *intake.Dependencies, request export.Request) (uuid.UUID, error) {
	caller := auth.PrincipalOf(ctx)
	if err := checkOpen(ctx, deps.Reads, caller.Name); err != nil {
		return uuid.Nil, err
	}
	request.Types = caller.Types
	request.Summaries = !caller.Can(auth.ReadContent)
	data, err := json.Marshal(request)
	if err != nil {
		return uuid.Nil, &commands.Error{Code: commands.Invalid, Err: fmt.Errorf("the filter cannot be recorded: %w", err)}
	}
	trusted := *deps
	trusted.Catalog = acceptingCatalog{deps.Catalog}
	receipt, err := commands.NewIntake(&trusted).Submit(ctx, domain.Request{Actor: caller.Name}, []intake.Submission{
		{Type: export.TypeName, Payload: processors.Payload{ContentType: "application/json", Data: data}},
	})
	if err != nil {
		return uuid.Nil, err
	}
	return receipt.Jobs[0].ID, nil
}

// acceptingCatalog has the export type without its refusal of all submissions.
type acceptingCatalog struct{ intake.Catalog }

func (c acceptingCatalog) Type(name string) (processors.Type, bool) {
	_, known := c.Catalog.Type(name)
	return processors.Type{Name: name}, known
}

func checkOpen(ctx context.Context, reads *query.Reads, actor string) error {
	underWay := []domain.State{domain.Created, domain.Queued, domain.Dispatched, domain.Running, domain.Retrying}
	page, err := reads.Jobs(ctx, domain.JobFilter{Type: export.TypeName, States: underWay}, query.Paging{First: query.MaxPage})
	open := 0
	for _, j := range page.Items {
		if j.Actor == actor {
			open++
		}
	}
	if open >= maxOpen {
		return &commands.Error{Code: TooMany, Err: fmt.Errorf("you have %d exports under way, which is the limit. Wait for one, or cancel it", open)}
	}
	return err
}

// Cancel ends the caller's own export, or anybody's for one who may repair jobs.
// It archives too, so that a cancelled export neither counts as stalled nor is restarted.
func Cancel(ctx context.Context, deps *intake.Dependencies, id uuid.UUID) error {
	caller := auth.PrincipalOf(ctx)
	job, err := export.Find(ctx, deps.Reads, caller, id)
	if err != nil {
		return err
	}
	if job == nil {
		return &commands.Error{Code: commands.NotFound, Err: fmt.Errorf("there is no export %q", id)}
	}
	if err := caller.Require(auth.Repair); err != nil && caller.Name != job.Actor {
		return err
	}
	order := commands.Order{
		Request:   domain.Request{Actor: caller.Name, Reason: "the export was cancelled"},
		Selection: domain.Selection{IDs: []uuid.UUID{id}},
	}
	caller.Types = []string{export.TypeName} // a caller who is limited to job types sees this one job of the export type
	ctx = auth.WithPrincipal(ctx, caller)
	if _, err := commands.New(deps).Archive(ctx, order); err != nil {
		return err
	}
	_, err = commands.New(deps).Cancel(ctx, order)
	return err
}
