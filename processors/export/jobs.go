package export

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors/export/tabular"
	"github.com/jobledger/jobledger/projections/query"
)

// The columns hold only what a viewer may read, but for the error, which is as the requester may read it.
var jobTable = tabular.Table{Name: "Jobs", Columns: []tabular.Column{
	{Name: "id", Width: 36}, {Name: "type", Width: 14}, {Name: "queue", Width: 24}, {Name: "further queues"},
	{Name: "state", Width: 12}, {Name: "attempts"}, {Name: "node", Width: 12},
	{Name: "created (UTC)", Width: 19}, {Name: "created by"}, {Name: "started (UTC)", Width: 19}, {Name: "finished (UTC)", Width: 19},
	{Name: "error", Width: 50}, {Name: "payload bytes"}, {Name: "source", Width: 20}, {Name: "attributes", Width: 40},
}}

func jobRow(j *query.Job, requester auth.Principal) []tabular.Cell {
	var attributes []string
	for _, name := range slices.Sorted(maps.Keys(j.Attributes)) {
		for _, value := range j.Values(name) {
			attributes = append(attributes, name+": "+value)
		}
		if slices.Contains(j.Truncated, name) {
			attributes = append(attributes, name+" has more values than are recorded")
		}
	}
	text := tabular.Text
	return []tabular.Cell{
		text(j.ID.String()), text(j.Type), text(j.Queues[0]), text(strings.Join(j.Queues[1:], "\n")),
		text(string(j.State)), tabular.Int(int64(j.Attempts())), text(j.Node),
		tabular.Time(j.CreatedAt), text(j.Actor), tabular.Time(j.AttemptAt), tabular.Time(j.FinishedAt),
		text(requester.ErrorText(j.Error, j.Summary)), tabular.Int(j.PayloadSize), text(j.Source), text(strings.Join(attributes, "\n")),
	}
}

// jobList is the jobs that were created before the export itself, newest first.
func jobList(reads *query.Reads, self uuid.UUID, request Request) list {
	requester, filter := request.Requester(), request.Filter
	if len(request.Types) == 1 {
		filter.Type = cmp.Or(filter.Type, request.Types[0])
	}
	paging := query.Paging{First: query.MaxPage}
	count := func(ctx context.Context) (total int64, _ error) {
		job, err := reads.FindJob(ctx, self)
		if err != nil || job == nil {
			return 0, cmp.Or(err, errors.New("the read models do not show the export yet"))
		}
		paging.After = query.Mark{Position: job.Position}.String()
		for _, part := range reads.VisibleTo(requester).Filters(filter) {
			n, err := reads.CountJobs(ctx, part)
			if err != nil {
				return 0, err
			}
			total += n
		}
		return total, nil
	}
	return list{jobTable, count, func(ctx context.Context, add func(...tabular.Cell) error) error {
		for {
			page, err := reads.Jobs(ctx, filter, paging)
			for i := 0; i < len(page.Items) && err == nil; i++ {
				if job := page.Items[i]; requester.Sees(job.Type) {
					err = add(jobRow(job, requester)...)
				}
			}
			if err != nil || !page.More {
				return err
			}
			paging.After = page.End
		}
	}}
}
