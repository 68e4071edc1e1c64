package assembly

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/agents"
	"github.com/jobledger/jobledger/internal/migrate"
)

func (s *System) openAgents(ctx context.Context) error {
	for _, t := range s.Catalog.runnable() {
		if t.Agent == "" {
			continue
		}
		if err := domain.CheckName("agent's name", domain.AgentActor(t.Agent)); err != nil {
			return err
		}
		if len(t.Resources) > 0 {
			return fmt.Errorf("the job type %q runs on an agent, which works without a link and so can keep no cluster-wide limit. "+
				"Give it a concurrency in place of its resources", t.Name)
		}
	}
	s.Agents = agents.Desk{Pool: s.DB.Pool(), Log: s.Log, Blobs: s.Blobs, Reads: s.Reads}
	return migrate.Apply(ctx, s.DB.Pool(), agents.Migrations())
}
