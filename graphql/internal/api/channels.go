package api

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/channel"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.channels", auth.Read, func(ctx context.Context, _ exec.None) ([]channel.Status, error) {
		all, err := channel.Board{Pool: s.Pool, Leases: s.Leases}.List(ctx)
		return slices.DeleteFunc(all, func(c channel.Status) bool { return !auth.PrincipalOf(ctx).Sees(c.JobType) }), err
	})
	exec.Object[channel.Status](r, "Channel")
})
