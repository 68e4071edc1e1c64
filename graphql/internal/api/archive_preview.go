package api

import (
	"context"
	"errors"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

const (
	maxPreview  = 10_000
	maxReleased = 100
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.archivePreview", auth.Repair, s.archivePreview).Costs(50_000)
	exec.Object[archivePreview](r, "ArchivePreview")
})

type archivePreview struct {
	Archived, Flagged, ReleasedCount int64
	Released                         []job
	Complete                         bool
}

var errEnough = errors.New("enough jobs")

func (s *system) archivePreview(ctx context.Context, args struct {
	IDs    []string
	Filter domain.JobFilter
},
) (archivePreview, error) {
	selection, err := s.selection(ctx, args.IDs, args.Filter)
	if err != nil {
		return archivePreview{}, err
	}
	if len(selection.IDs) == 0 && len(selection.Filter.States) == 0 {
		selection.Filter.States = slices.DeleteFunc(domain.States(), domain.State.Finished)
	}
	head, err := s.Dependencies.Log.Head(ctx)
	if err != nil {
		return archivePreview{}, err
	}
	var selected []domain.Job
	err = s.finderFor(ctx).Nominate(ctx, selection, head, func(jobs []domain.Job, _ domain.Position) error {
		if selected = append(selected, jobs...); len(selected) > maxPreview {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		return archivePreview{}, nil
	}
	if err != nil {
		return archivePreview{}, err
	}
	p, err := s.Reads.PreviewArchive(ctx, selected)
	visible := slices.DeleteFunc(slices.Clone(p.Released), func(j job) bool { return !auth.PrincipalOf(ctx).Sees(j.Type) })
	return archivePreview{p.Archived, p.Flagged, int64(len(p.Released)), visible[:min(len(visible), maxReleased)], p.Complete}, err
}
