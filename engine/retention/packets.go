package retention

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

// A packet holds the messages of all its jobs. So it goes with the first of them that is
// forgotten, even if others stay, and that of a type which forgets is never copied to cold storage.

// packetBytes is what a packet takes in a JobsPurged, beside its type's name.
const packetBytes = 100

// loadAtOnce bounds the commits whose payloads are in memory.
const loadAtOnce = 500

// packetIn returns the packet of the job that the events create, or the zero one.
func packetIn(events []domain.Event) domain.PurgePacket {
	for _, e := range events {
		if created, ok := e.Fact.(*domain.JobCreated); ok && created.Packet != nil {
			return domain.PurgePacket{SHA256: created.Packet.SHA256, JobType: created.Type}
		}
	}
	return domain.PurgePacket{}
}

func (t *Tasks) forgets(jobType string) bool {
	for _, known := range t.opts.Types {
		if known.Name == jobType {
			return known.Forget && known.Retention > 0
		}
	}
	return false
}

// blobsToCopy lists the blobs of jobs, which are grouped by the one blob that is not to be copied for them.
func (t *Tasks) blobsToCopy(ctx context.Context, jobs map[string][]uuid.UUID) ([]string, error) {
	var all []string
	for leftOut, holders := range jobs {
		blobs, err := t.opts.SideTables.BlobsOf(ctx, holders)
		if err != nil {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(blobs, func(sum string) bool { return sum == leftOut })...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// notePacket notes the packet of a job that the purge takes.
func (p *purger) notePacket(packet domain.PurgePacket, forgotten bool) {
	if packet.SHA256 == "" {
		return
	}
	before, noted := p.packets[packet]
	if !noted {
		p.size += packetBytes + 2*len(packet.JobType)
	}
	p.packets[packet] = before || forgotten
}

// packetsToDrop returns those that hold a forgotten message, and those of which there is no copy.
func (p *purger) packetsToDrop(ctx context.Context) ([]domain.PurgePacket, error) {
	if len(p.packets) == 0 {
		return nil, nil
	}
	packets := slices.SortedFunc(maps.Keys(p.packets), domain.PurgePacket.Compare)
	sums := make([]string, len(packets))
	for i, packet := range packets {
		sums[i] = packet.SHA256
	}
	uncopied, err := p.history.Uncopied(ctx, sums)
	slices.Sort(uncopied)
	return slices.DeleteFunc(packets, func(packet domain.PurgePacket) bool {
		_, noCopy := slices.BinarySearch(uncopied, packet.SHA256)
		return !p.packets[packet] && !noCopy
	}), err
}

// dropLeftPackets drops the packets with messages that purges of format 1 forgot.
func (p *purger) dropLeftPackets(ctx context.Context) error {
	var after domain.Position
	for {
		suspects, err := p.history.PacketSuspects(ctx, after)
		if err != nil || len(suspects) == 0 && after == 0 {
			return err
		}
		if len(suspects) == 0 {
			return p.history.ClearPacketSuspects(ctx)
		}
		after = suspects[len(suspects)-1]
		jobs, err := p.opts.Reads.JobsAt(ctx, suspects)
		if err != nil {
			return err
		}
		packets, err := p.packetsOf(ctx, slices.DeleteFunc(jobs, func(job *query.Job) bool { return !p.forgets(job.Type) }))
		if err != nil {
			return err
		}
		for _, packet := range packets {
			p.notePacket(packet, true)
		}
		if err := p.flush(ctx); err != nil {
			return err
		}
	}
}

// packetsOf reads the jobs' packets from the log.
func (t *Tasks) packetsOf(ctx context.Context, jobs []*query.Job) (map[uuid.UUID]domain.PurgePacket, error) {
	refs := make([]ledger.Ref, len(jobs))
	for i, job := range jobs {
		refs[i] = ledger.Ref{Stream: job.Stream(), Position: job.Position}
	}
	commits, err := ledger.LoadDecoded(ctx, t.history, refs)
	packets := map[uuid.UUID]domain.PurgePacket{}
	for i, commit := range commits {
		packets[jobs[i].ID] = packetIn(commit.Events)
	}
	return packets, err
}

// dropPackets takes a purge's packets from the jobs that stay. The bytes go unless
// a job holds them otherwise: as its payload, or as a packet of another type or a later time.
func (t *Tasks) dropPackets(ctx context.Context, purge domain.Position, packets []domain.PurgePacket) error {
	if len(packets) == 0 {
		return nil
	}
	if err := t.history.DropPackets(ctx, purge, packets); err != nil {
		return err
	}
	dropped := map[domain.PurgePacket]bool{}
	var sums []string
	for _, packet := range packets {
		dropped[packet] = true
		sums = append(sums, packet.SHA256)
	}
	holders, err := t.opts.SideTables.HoldersOf(ctx, sums)
	if err != nil || len(holders) == 0 {
		return err
	}
	for ids := range slices.Chunk(holders, loadAtOnce) {
		jobs, err := t.opts.Reads.JobsByID(ctx, ids)
		if err != nil {
			return err
		}
		held, err := t.packetsOf(ctx, slices.DeleteFunc(jobs, func(job *query.Job) bool { return job == nil || job.Position > purge }))
		if err != nil {
			return err
		}
		released := map[string][]uuid.UUID{}
		for job, packet := range held {
			if dropped[packet] {
				released[packet.SHA256] = append(released[packet.SHA256], job)
			}
		}
		for sum, jobs := range released {
			if err := t.opts.SideTables.ReleaseBlob(ctx, sum, jobs); err != nil {
				return err
			}
		}
	}
	return nil
}
