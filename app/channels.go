package app

import (
	"context"

	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/cluster/settings"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

func (s *System) openChannels(ctx context.Context) error {
	s.Channels = channels.Board{Pool: s.DB.Pool(), Leases: s.Leases, Logger: s.Logger}
	s.Refused = refused.Store{Pool: s.DB.Pool()}
	return migrate.Apply(ctx, s.DB.Pool(), channels.Migrations(), refused.Migrations(), settings.Migrations())
}

func (s *System) openOutbox(ctx context.Context) (err error) {
	s.Outbox, err = s.DB.OpenOutbox(ctx, postgres.OutboxOptions{Intake: s.Intake, Refused: s.Refused, Channels: s.Channels})
	return err
}
