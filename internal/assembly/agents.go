package assembly

import (
	"context"

	"github.com/jobledger/jobledger/internal/agents"
	"github.com/jobledger/jobledger/internal/migrate"
)

func (s *System) openAgents(ctx context.Context) error {
	s.Agents = agents.Desk{Pool: s.DB.Pool(), Log: s.Log, Blobs: s.Blobs, Reads: s.Reads}
	return migrate.Apply(ctx, s.DB.Pool(), agents.Migrations())
}
