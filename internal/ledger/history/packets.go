package history

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// DropPackets records the packets that the purge at a position drops. Doing so again changes nothing.
func (h *History) DropPackets(ctx context.Context, purge domain.Position, packets []domain.PurgePacket) error {
	var sums, types []string
	for _, packet := range packets {
		sums = append(sums, packet.SHA256)
		types = append(types, packet.JobType)
	}
	return h.exec(ctx, "record the dropped packets", `
		INSERT INTO jobledger.dropped_packets AS d SELECT sha256, job_type, $1 FROM unnest($2::text[], $3::text[]) AS p (sha256, job_type)
		ON CONFLICT (sha256, job_type) DO UPDATE SET event = greatest(d.event, excluded.event)`, int64(purge), sums, types)
}

// Uncopied returns those of the blobs that no cold file holds.
func (h *History) Uncopied(ctx context.Context, sums []string) ([]string, error) {
	rows, _ := h.pool.Query(ctx, `
		SELECT wanted FROM unnest($1::text[]) AS wanted
		WHERE (SELECT true FROM jobledger.cold_blobs WHERE sha256 = wanted COLLATE "C" LIMIT 1) IS NULL`, sums)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// PacketSuspects lists, a page at a time, the commits that stand next to a job which a purge of format 1 forgot.
func (h *History) PacketSuspects(ctx context.Context, after domain.Position) ([]domain.Position, error) {
	rows, _ := h.pool.Query(ctx, `SELECT position FROM jobledger.packet_suspects WHERE position > $1 ORDER BY position LIMIT 500`, int64(after))
	return pgx.CollectRows(rows, pgx.RowTo[domain.Position])
}

// ClearPacketSuspects empties that list.
func (h *History) ClearPacketSuspects(ctx context.Context) error {
	return h.exec(ctx, "note that the packets were looked at", `DELETE FROM jobledger.packet_suspects`)
}
