package app

import (
	"context"

	"github.com/jobledger/jobledger/engine/channels"
)

// AllChannels returns the channels of the nodes, and then those of the agents.
func (s *System) AllChannels(ctx context.Context) ([]channels.Status, error) {
	own, err := s.Channels.List(ctx)
	if err != nil {
		return nil, err
	}
	remote, err := s.Agents.Channels(ctx)
	return append(own, remote...), err
}
