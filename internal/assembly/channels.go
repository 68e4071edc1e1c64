package assembly

import (
	"context"

	"github.com/jobledger/jobledger/internal/channel"
	"github.com/jobledger/jobledger/internal/migrate"
	"github.com/jobledger/jobledger/internal/refused"
)

// ChannelParts is part of System.
type ChannelParts struct {
	Channels channel.Board
	Refused  refused.Store
}

var _ = add(feature{prepare: func(ctx context.Context, s *System) error {
	s.Channels = channel.Board{Pool: s.DB.Pool(), Leases: s.Leases, Logger: s.Logger}
	s.Refused = refused.Store{Pool: s.DB.Pool()}
	return migrate.Apply(ctx, s.DB.Pool(), channel.Migrations(), refused.Migrations())
}})
