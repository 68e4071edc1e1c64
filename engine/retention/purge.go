package retention

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// What the parts of a JobsPurged take at most, so that it fits into a commit.
const (
	purgeBytes    = ledger.MaxRecordsBytes * 3 / 4
	cutBytes      = 60 // beside the stream's name, which escapes can double
	fileNoteBytes = 250
	idBytes       = 39
)

// purger gathers commits for a purge.
type purger struct {
	*Tasks
	run    housekeeping.Run
	files  map[domain.Position]history.Listed // those that were checked
	report *housekeeping.Deleted
	last   domain.Position // of the purges' stream
	purgeDraft
}

// purgeDraft is what has been gathered for the next purge.
type purgeDraft struct {
	purge           domain.JobsPurged
	cuts            map[string]int // indexes in purge.Cuts
	counts          map[domain.Position]int
	all, forgotten  []history.Trace
	packets         map[domain.PurgePacket]bool // true for those with a forgotten message
	size            int
	reopen, settled []string
}

func newPurgeDraft() purgeDraft {
	return purgeDraft{cuts: map[string]int{}, counts: map[domain.Position]int{}, packets: map[domain.PurgePacket]bool{}}
}

func (p *purger) take(ctx context.Context, c *candidate) (stop, error) {
	trace := history.Trace{Ref: ledger.Ref{Stream: c.Stream, Position: c.Position}, Hash: c.Hash(), Job: c.creates}
	switch {
	case c.row == nil && c.forget:
		p.forgotten = append(p.forgotten, trace)
		if c.creates != uuid.Nil {
			p.purge.Forgotten, p.size = append(p.purge.Forgotten, c.creates), p.size+idBytes
		}
	case c.row == nil || p.files[c.row.Event].Name == "":
		return uncopied, nil
	default:
		p.counts[c.row.Event]++
		if p.counts[c.row.Event] == 1 {
			p.size += fileNoteBytes
		}
	}
	p.notePacket(packetIn(c.events), c.row == nil)
	p.all = append(p.all, trace)
	i, begun := p.cuts[c.Stream]
	if !begun {
		i = len(p.purge.Cuts)
		p.cuts[c.Stream] = i
		p.purge.Cuts, p.size = append(p.purge.Cuts, domain.PurgeCut{Stream: c.Stream, More: true}), p.size+cutBytes+2*len(c.Stream)
	}
	p.purge.Cuts[i].Before = c.Position + 1
	if len(p.all) >= p.opts.BatchCommits || p.size >= purgeBytes {
		return goOn, p.flush(ctx)
	}
	return goOn, nil
}

// leave notes the streams that a later run must come back to, though no job may lead there by then.
func (p *purger) leave(stream string, why stop) {
	switch why {
	case held:
		p.report.Held++
	case unread:
		p.report.NotRead++
	case uncopied:
		p.report.NotArchived++
		p.reopen = append(p.reopen, stream)
	default:
		if i, cut := p.cuts[stream]; cut {
			p.purge.Cuts[i].More = false
		}
		p.settled = append(p.settled, stream)
	}
}

func (p *purger) flush(ctx context.Context) error {
	if len(p.all) > 0 || len(p.packets) > 0 {
		purge, err := p.compose(ctx)
		if err != nil {
			return err
		}
		if p.last, err = p.record(ctx, domain.PurgeStream, p.last, p.run.Request, purge); err != nil {
			return err
		}
		if err := p.carryOut(ctx, p.last, purge, p.forgotten, jobsOf(p.all)); err != nil {
			return err
		}
		p.report.Jobs += purge.Jobs
		p.report.Forgotten += len(purge.Forgotten)
		p.report.Commits += purge.Commits
		p.run.Progress(int64(p.report.Jobs), 0)
	}
	err := p.history.SetRemainders(ctx, p.reopen, p.settled)
	p.purgeDraft = newPurgeDraft()
	return err
}

func (p *purger) compose(ctx context.Context) (_ *domain.JobsPurged, err error) {
	purge := p.purge
	purge.Jobs, purge.Commits, purge.Digest = len(jobsOf(p.all)), len(p.all), digest(p.all)
	purge.ForgottenCommits, purge.ForgottenDigest = len(p.forgotten), digest(p.forgotten)
	for _, event := range slices.Sorted(maps.Keys(p.counts)) {
		purge.Files = append(purge.Files, domain.PurgeFile{File: p.files[event].Name, SHA256: p.files[event].SHA256, Commits: p.counts[event]})
	}
	if purge.Packets, err = p.packetsToDrop(ctx); err != nil {
		return nil, err
	}
	if p.opts.Sign != nil {
		if purge.Signature, err = p.opts.Sign(ctx, ledger.PurgeStatement(p.opts.Identity, &purge)); err != nil {
			return nil, fmt.Errorf("sign the purge: %w", err)
		}
	}
	return &purge, nil
}

func jobsOf(traces []history.Trace) (jobs []uuid.UUID) {
	for _, trace := range traces {
		if trace.Job != uuid.Nil {
			jobs = append(jobs, trace.Job)
		}
	}
	return jobs
}

// digest sorts the traces by position and hashes their hashes.
func digest(traces []history.Trace) string {
	slices.SortFunc(traces, func(a, b history.Trace) int { return cmp.Compare(a.Position, b.Position) })
	var sum ledger.PurgeDigest
	for i := range traces {
		sum.Add(traces[i].Hash[:])
	}
	return sum.String()
}

// carryOut does what a JobsPurged says. The commits go last, since they tell a later run what else is left to do.
func (t *Tasks) carryOut(ctx context.Context, at domain.Position, purge *domain.JobsPurged, forgotten []history.Trace, jobs []uuid.UUID) error {
	cuts, streams := make([]ledger.Cut, len(purge.Cuts)), make([]string, len(purge.Cuts))
	for i, cut := range purge.Cuts {
		cuts[i], streams[i] = ledger.Cut{Stream: cut.Stream, Before: cut.Before}, cut.Stream
	}
	if err := t.history.Forget(ctx, at, forgotten); err != nil {
		return err
	}
	for some := range slices.Chunk(jobs, 2000) {
		if err := t.opts.Blobs.Release(ctx, some); err != nil {
			return err
		}
	}
	if err := t.dropPackets(ctx, at, purge.Packets); err != nil {
		return err
	}
	if err := t.opts.SideTables.DropMarkers(ctx, streams, jobs); err != nil {
		return err
	}
	if err := t.live.Drop(ctx, cuts); err != nil {
		return err
	}
	return t.history.EndPurge(ctx, at, purge)
}

// finishPurges carries out the purges that were recorded and left half done. It returns the end of their stream.
func (t *Tasks) finishPurges(ctx context.Context) (last domain.Position, finished int, err error) {
	if last, err = t.history.Purged(ctx); err != nil {
		return 0, 0, err
	}
	last, err = ledger.EachFact(ctx, t.live, domain.PurgeStream, last, func(at domain.Position, purge *domain.JobsPurged) error {
		if err := t.finishPurge(ctx, at, purge); err != nil {
			return fmt.Errorf("finish the purge at position %d: %w", at, err)
		}
		finished++
		return nil
	})
	return last, finished, err
}

func (t *Tasks) finishPurge(ctx context.Context, at domain.Position, purge *domain.JobsPurged) error {
	for _, file := range purge.Files {
		if err := t.history.CheckFile(ctx, file.File, file.SHA256); err != nil {
			return err
		}
	}
	var left []history.Trace
	var positions []domain.Position
	for _, cut := range purge.Cuts {
		for after := domain.Position(0); after+1 < cut.Before; {
			page, err := t.live.ReadStream(ctx, cut.Stream, after, 1000)
			if err != nil {
				return err
			}
			if len(page) == 0 {
				break
			}
			for i := 0; i < len(page) && page[i].Position < cut.Before; i++ {
				job, err := history.CreatedBy(&page[i])
				if err != nil {
					return err
				}
				left = append(left, history.Trace{Ref: ledger.Ref{Stream: cut.Stream, Position: page[i].Position}, Hash: page[i].Hash(), Job: job})
				positions = append(positions, page[i].Position)
			}
			after = page[len(page)-1].Position
		}
	}
	rows, err := t.history.Catalogued(ctx, positions)
	if err != nil {
		return err
	}
	forgotten := slices.DeleteFunc(slices.Clone(left), func(trace history.Trace) bool { return rows[trace.Position] != nil })
	if len(forgotten) > 0 && digest(forgotten) != purge.ForgottenDigest {
		return fmt.Errorf("%d of its commits are neither in cold storage nor those that it forgets. Run audit verify", len(forgotten))
	}
	return t.carryOut(ctx, at, purge, forgotten, jobsOf(left))
}
