package retention

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/projections/query"
)

// fileBytes is the size before compression at which a file is full.
const fileBytes = 256 << 20

// Archive copies the jobs that are past their retention to cold storage, and reads them back.
func (t *Tasks) Archive(ctx context.Context, run housekeeping.Run) (housekeeping.Archived, error) {
	inventory, err := t.completeInventory(ctx, run.Request)
	if err != nil {
		return housekeeping.Archived{}, err
	}
	a := &archiver{inventory: inventory, run: run, jobs: map[string][]uuid.UUID{}, report: housekeeping.Archived{Resumed: inventory.resumed}}
	head, err := t.opts.Reads.CatchUp(ctx)
	if err != nil {
		return a.report, err
	}
	s, err := t.newSweep(ctx, run.Now, head, nil, a)
	if err != nil {
		return a.report, err
	}
	if err = s.expired(ctx, false); err == nil {
		err = s.remainders(ctx)
	}
	if err == nil {
		err = a.flush(ctx)
	}
	if err == nil {
		err = s.advance(ctx, func(rule query.Expiry) bool { return !rule.Forget })
	}
	return a.report, err
}

// archiver gathers commits for a file.
type archiver struct {
	*inventory
	run    housekeeping.Run
	report housekeeping.Archived

	refs []ledger.Ref
	jobs map[string][]uuid.UUID // by the packet that is not to be copied, or ""
	size int64
}

func (a *archiver) take(ctx context.Context, c *candidate) (stop, error) {
	if c.row != nil || c.forget {
		return goOn, nil
	}
	a.refs, a.size = append(a.refs, ledger.Ref{Stream: c.Stream, Position: c.Position}), a.size+weight(c)
	if c.creates != uuid.Nil {
		var leftOut string
		if packet := packetIn(c.events); a.forgets(packet.JobType) {
			leftOut = packet.SHA256
		}
		a.jobs[leftOut] = append(a.jobs[leftOut], c.creates)
	}
	if len(a.refs) >= a.opts.BatchCommits || a.size >= fileBytes {
		return goOn, a.flush(ctx)
	}
	return goOn, nil
}

// weight estimates what a commit adds to a file.
func weight(c *candidate) int64 {
	size := int64(len(c.Records))
	for _, e := range c.events {
		brought := ledger.ContentsOf(e.Fact)
		for _, content := range []*domain.Content{brought.Payload, brought.Result, brought.Log, brought.Sent, brought.FollowUps} { // a packet is there once for many jobs
			if content != nil {
				size += content.Size
			}
		}
	}
	return size
}

func (*archiver) leave(string, stop) {}

// flush writes a file. A job's blobs go with its creation, since they leave the database with that.
func (a *archiver) flush(ctx context.Context) error {
	if len(a.refs) == 0 {
		return nil
	}
	slices.SortFunc(a.refs, func(a, b ledger.Ref) int { return cmp.Compare(a.Position, b.Position) })
	blobs, err := a.blobsToCopy(ctx, a.jobs)
	if err != nil {
		return err
	}
	var file *history.File
	if file, err = a.history.Copy(ctx, a.refs, blobs); err == nil {
		err = a.add(ctx, a.run.Request, file)
	}
	if err != nil {
		return err
	}
	a.refs, a.size = a.refs[:0], 0
	clear(a.jobs)
	a.report.Files++
	a.report.Jobs += file.Jobs
	a.report.Commits += file.Commits
	a.report.Bytes += file.Size
	a.run.Progress(int64(a.report.Jobs), 0)
	return nil
}
