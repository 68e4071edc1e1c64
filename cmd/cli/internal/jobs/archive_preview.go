package jobs

import (
	"context"
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

// reportPreview completes the dry run of an archive.
func reportPreview(ctx context.Context, r *remote.Client, o remote.Outcome, selection apiclient.Variables) error {
	data, err := remote.Query[struct{ ArchivePreview remote.ArchivePreview }](ctx, r, `query($ids: [ID!], $filter: JobFilter) {
		archivePreview(ids: $ids, filter: $filter) { archived flagged releasedCount released { id type queues } complete } }`,
		apiclient.Variables{"ids": selection["ids"], "filter": selection["filter"]})
	if err != nil {
		return err
	}
	p := &data.ArchivePreview
	o.Preview = p
	summary := "Would archive " + terminal.Counted(o.Changed, "job")
	switch {
	case !p.Complete:
		summary += ". That is too much to follow through; it releases at least "
	case p.Flagged > 0:
		summary += fmt.Sprintf(", of which %s would only be flagged for now. That releases ", terminal.Count(p.Flagged))
	default:
		summary += ". That releases "
	}
	err = r.Report(o, summary+terminal.Counted(p.ReleasedCount, "job")+".")
	for _, job := range p.Released {
		if !r.JSON {
			fmt.Fprintln(r.Stdout, " ", terminal.Line(fmt.Sprintf("%s (%s) in %s", job.ID, job.Type, strings.Join(job.Queues, ", "))))
		}
	}
	return err
}
