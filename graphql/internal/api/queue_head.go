package api

import (
	"context"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/projections/query"
)

var _ = feature(func(r *exec.Registry, _ *system) {
	exec.Field(r, "Queue.headCursor", func(ctx context.Context, q queue, _ exec.None) (string, error) {
		if !seesHead(ctx, q) {
			return "", nil
		}
		return query.Mark{Position: q.Head.Position - 1}.String(), nil
	}).Costs(1)
})
