package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/followups"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/reading"
)

func (s *system) addChannels(r *exec.Registry) {
	exec.Root(r, "Query.channels", auth.Read, s.channels)
	exec.Object[channels.Status](r, "Channel")
	exec.Field(r, "Channel.lastError", func(ctx context.Context, c channels.Status, _ exec.None) (string, error) {
		return reading.NamedError(ctx, domain.ReadChannelError, c.Name, c.LastError, c.ErrorSummary), nil
	}).Costs(1)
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
	var visible []channels.Status
	for _, c := range all {
		switch {
		case c.Kind == followups.Channel && caller.Limited():
			// It holds up every job type, but its error may name a job of another.
			c.LastError, c.ErrorSummary = "", ""
		case !caller.Sees(c.JobType):
			continue
		}
		visible = append(visible, c)
	}
	return visible, nil
}
