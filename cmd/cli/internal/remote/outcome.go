package remote

import (
	"context"
	"errors"
	"fmt"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

const OutcomeFields = `changed refusedCount refused { id reason } warnings position`

// Outcome is what an operator's command did.
type Outcome struct {
	Changed      int64 `json:"changed"`
	RefusedCount int64 `json:"refusedCount"`
	Refused      []struct {
		ID     string `json:"id"`
		Reason string `json:"reason"`
	} `json:"refused"`
	Warnings []string        `json:"warnings"`
	Position *string         `json:"position"`
	Preview  *ArchivePreview `json:"preview,omitempty"`
	// Jobs is those that the dry run of a resubmission would copy.
	Jobs []struct {
		ID    string `json:"id"`
		Type  string `json:"type"`
		Queue string `json:"queue"`
		Later bool   `json:"later"`
	} `json:"jobs,omitzero"`
}

// Change runs a mutation whose one field is aliased as "outcome", and waits until lists show its effect.
func (r *Client) Change(ctx context.Context, document string, variables apiclient.Variables) (Outcome, error) {
	data, err := Mutate[struct{ Outcome Outcome }](ctx, r, document, variables)
	if position := OrZero(data.Outcome.Position); position != "" {
		r.Position = position
		r.CatchUp(ctx)
	}
	return data.Outcome, err
}

// Apply makes a change whose summary is known beforehand, and reports it.
func (r *Client) Apply(ctx context.Context, summary, document string, variables apiclient.Variables) error {
	o, err := r.Change(ctx, document, variables)
	if err != nil {
		return err
	}
	return r.Report(o, summary)
}

// Report prints the outcome, as JSON or as the summary, and turns refusals into an error.
func (r *Client) Report(o Outcome, summary string) (err error) {
	for _, warning := range o.Warnings {
		r.Note("Warning: %s.", warning)
	}
	if r.JSON || o.Changed > 0 || o.RefusedCount == 0 {
		err = r.Print(o, terminal.Line(summary))
	}
	if err != nil || o.RefusedCount == 0 {
		return err
	}
	if o.RefusedCount == 1 && len(o.Refused) == 1 {
		return fmt.Errorf("refused: %s", terminal.Line(o.Refused[0].Reason))
	}
	message := terminal.Count(o.RefusedCount) + " were refused:"
	for _, refusal := range o.Refused {
		message += "\n  " + terminal.Line(refusal.Reason)
	}
	if rest := o.RefusedCount - int64(len(o.Refused)); rest > 0 {
		message += "\n  and " + terminal.Count(rest) + " more"
	}
	return errors.New(message)
}

// ArchivePreview is what an archive would set in motion.
type ArchivePreview struct {
	Archived      int64 `json:"archived"`
	Flagged       int64 `json:"flagged"`
	ReleasedCount int64 `json:"releasedCount"`
	Released      []struct {
		ID     string   `json:"id"`
		Type   string   `json:"type"`
		Queues []string `json:"queues"`
	} `json:"released"`
	Complete bool `json:"complete"`
}
