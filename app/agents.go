package app

import (
	"context"

	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

func (s *System) openAgents(ctx context.Context) error {
	s.Agents = agents.Registry{Pool: s.DB.Pool(), Log: s.Log, Blobs: s.Blobs, Reads: s.Reads}
	return migrate.Apply(ctx, s.DB.Pool(), agents.Migrations())
}
