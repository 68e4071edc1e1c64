package agents

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
)

// MaxChannels is how many sources an agent may have.
const MaxChannels = 256

// Channels lists the agents' sources. The health of a silent agent's is unknown, since it may well be at work.
func (reg Registry) Channels(ctx context.Context) (all []channels.Status, _ error) {
	var (
		name      string
		connected bool
		seenAt    time.Time
		snapshots []channels.Snapshot
	)
	rows, _ := reg.Pool.Query(ctx, `
		SELECT name, seen_at > now() - $1::interval, seen_at, channels FROM jobledger.agents
		WHERE spool IS NOT NULL AND channels IS NOT NULL ORDER BY name`, silence)
	_, err := pgx.ForEachRow(rows, []any{&name, &connected, &seenAt, &snapshots}, func() error {
		for i := range snapshots {
			status := snapshots[i].Status(domain.AgentActor(name), seenAt)
			if !connected {
				status.Health = channels.Unknown
			}
			all = append(all, status)
		}
		snapshots = nil // or the next agent's would be decoded over these
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("list the agents' sources: %w", err)
	}
	return all, nil
}
