package api

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addSearch(r *exec.Registry) {
	exec.Root(r, "Mutation.reindexJobs", auth.Repair, s.reindexJobs)
	exec.Object[commands.Reindexed](r, "Reindexing")

	exec.Get(r, "Job.attributeValues", attributesOf)
	exec.Object[attribute](r, "Attribute")
	exec.Field(r, "JobConnection.warnings", func(ctx context.Context, c connection[job], _ exec.None) ([]string, error) {
		if c.warnings == nil {
			return nil, nil
		}
		return c.warnings(ctx)
	})
}

type attribute struct {
	Name      string
	Values    []string
	Truncated bool
}

func attributesOf(j job) (attributes []attribute) {
	for _, name := range slices.Sorted(maps.Keys(j.Attributes)) {
		attributes = append(attributes, attribute{name, j.Values(name), slices.Contains(j.Truncated, name)})
	}
	return attributes
}

func (s *system) reindexJobs(ctx context.Context, args struct {
	Type, Reason string
	After        query.Mark
},
) (commands.Reindexed, error) {
	return s.Commands.Reindex(ctx, requestOf(ctx, args.Reason), args.Type, args.After.Position)
}

// jobIDs reads jobs' ids, each whole or short.
func (s *system) jobIDs(ctx context.Context, texts []string) (ids []uuid.UUID, err error) {
	ids = make([]uuid.UUID, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		ids[i], err = s.visible(ctx).JobID(ctx, texts[i])
	}
	return ids, err
}
