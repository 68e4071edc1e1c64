package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

func (s *system) addChannels(r *exec.Registry) {
	exec.Root(r, "Query.channels", auth.Read, s.channels)
	exec.Object[channels.Status](r, "Channel")
}

func (s *system) channels(ctx context.Context, _ exec.None) ([]channels.Status, error) {
	all, err := channels.Board{Pool: s.Pool, Leases: s.Leases}.List(ctx)
	if err != nil {
		return nil, err
	}
	if s.Agents != nil {
		remote, err := s.Agents.Channels(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, remote...)
		slices.SortStableFunc(all, func(a, b channels.Status) int { return cmp.Compare(a.Name, b.Name) })
	}
	caller := auth.PrincipalOf(ctx)
	all = slices.DeleteFunc(all, func(c channels.Status) bool { return !caller.Sees(c.JobType) })
	for i := range all {
		all[i].LastError = caller.ErrorText(all[i].LastError, all[i].ErrorSummary)
	}
	return all, nil
}
