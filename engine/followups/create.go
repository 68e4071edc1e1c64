package followups

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/followup"
	"github.com/jobledger/jobledger/internal/ledger"
)

// An append takes no further parent's follow-ups at this size.
const (
	appendEntries = 2000
	appendBytes   = 4 << 20
)

// errDamaged says that what a success needs is not as it was written, so that trying again at once cannot help.
var errDamaged = errors.New("the job's records are damaged")

// creator appends follow-ups. If it cannot create a job's, it holds back those of the
// later jobs in that job's queues, which must not overtake them, and goes on with all others.
type creator struct {
	Duty
	writer followup.Writer
	held   map[string]bool // queues
}

// family is a success with what has been read for it so far.
type family struct {
	*followup.Success
	list    *followup.List
	entries []ledger.Entry
	fault   error
}

// create appends the follow-ups of some successes, in order.
func (c *creator) create(ctx context.Context, successes []*followup.Success) error {
	var families []*family
	var count, size int
	for i, s := range successes {
		f := &family{Success: s}
		if err := c.readList(ctx, f); err != nil {
			return err
		}
		families = append(families, f)
		count, size = count+s.FollowUps.Count, size+int(s.FollowUps.List.Size)
		if count < appendEntries && size < appendBytes && i < len(successes)-1 {
			continue
		}
		if err := c.readParents(ctx, families); err != nil {
			return err
		}
		if err := c.write(ctx, families); err != nil {
			return err
		}
		families, count, size = nil, 0, 0
	}
	return nil
}

func (c *creator) readList(ctx context.Context, f *family) error {
	data, err := ledger.ReadContent(ctx, c.Blobs, f.FollowUps.List, nil)
	if err != nil && !errors.Is(err, ledger.ErrNoContent) && !errors.Is(err, ledger.ErrAltered) {
		return err
	}
	if err == nil {
		f.list, err = followup.DecodeList(f.FollowUps, data)
	}
	if err != nil {
		f.fault = fmt.Errorf("%w: its list of follow-ups cannot be read: %w", errDamaged, err)
	}
	return nil
}

// readParents gives each family that has a list its entries, or a fault.
func (c *creator) readParents(ctx context.Context, families []*family) error {
	listed := slices.DeleteFunc(slices.Clone(families), func(f *family) bool { return f.list == nil })
	var refs []ledger.Ref
	for _, f := range listed {
		refs = append(refs, ledger.Ref{Stream: f.Stream, Position: f.list.CreatedAt})
		if f.list.PayloadAt != f.list.CreatedAt {
			refs = append(refs, ledger.Ref{Stream: f.Stream, Position: f.list.PayloadAt})
		}
	}
	commits, err := c.Log.Load(ctx, refs)
	if err != nil {
		return err
	}
	for _, f := range listed {
		creation := &commits[0]
		if f.list.PayloadAt != f.list.CreatedAt {
			commits = commits[1:]
		}
		payload := &commits[0]
		commits = commits[1:]
		parent, err := followup.ParentOf(&creation.Commit, &payload.Commit)
		if err != nil {
			f.fault = fmt.Errorf("%w: %w", errDamaged, err)
			continue
		}
		f.entries = f.list.Entries(f.Success, parent, payload.Payload, c.writer)
	}
	return nil
}

// write appends families together while nothing is wrong, and otherwise one by one.
func (c *creator) write(ctx context.Context, families []*family) error {
	if len(c.held) == 0 && !slices.ContainsFunc(families, func(f *family) bool { return f.fault != nil }) {
		if err := c.append(ctx, families...); !errors.Is(err, ledger.ErrRejected) {
			return err
		}
	}
	for _, f := range families {
		if err := c.writeOrHold(ctx, f); err != nil {
			return err
		}
	}
	return nil
}

func (c *creator) writeOrHold(ctx context.Context, f *family) error {
	queues, err := c.queuesOf(ctx, f.Stream)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(queues, func(queue string) bool { return c.held[queue] }) {
		if f.fault == nil {
			f.fault = c.append(ctx, f)
		}
		if !errors.Is(f.fault, errDamaged) && !errors.Is(f.fault, ledger.ErrRejected) {
			return f.fault
		}
		c.Logger.Error("cannot create a job's follow-ups. Those of later jobs in its queues wait for them", "job", f.Job, "queues", queues, "error", f.fault)
	}
	for _, queue := range queues {
		c.held[queue] = true
	}
	return nil
}

// queuesOf returns the queues in which a stream's jobs stand.
func (c *creator) queuesOf(ctx context.Context, stream string) ([]string, error) {
	if queue, ok := domain.StreamQueue(stream); ok {
		return []string{queue}, nil
	}
	first, err := c.Log.ReadStream(ctx, stream, 0, 1)
	if err != nil || len(first) == 0 {
		return nil, err
	}
	unit, err := followup.ParentOf(&first[0], &first[0])
	if err != nil {
		return nil, err
	}
	return unit.Created.Queues, nil
}

// append makes the jobs holders of their blobs, and then creates them in one call, which is written whole or not at all.
func (c *creator) append(ctx context.Context, families ...*family) error {
	var entries []ledger.Entry
	holders := map[string][]uuid.UUID{}
	for _, f := range families {
		entries = append(entries, f.entries...)
	}
	for _, entry := range entries {
		if payload := ledger.ContentsOf(entry.Events[0].Fact).Payload; payload.In == domain.InBlob {
			holders[payload.SHA256] = append(holders[payload.SHA256], entry.ID)
		}
	}
	for _, hash := range slices.Sorted(maps.Keys(holders)) {
		// The parent holds the blob. If it is gone all the same, the follow-up fails and says so, as any job would.
		if err := c.Blobs.Put(ctx, hash, noContent{}, holders[hash]); err != nil && !errors.Is(err, ledger.ErrNoContent) {
			return err
		}
	}
	_, err := c.Log.Append(ctx, entries)
	return err
}

// noContent stands for the bytes of a blob that is stored already.
type noContent struct{}

func (noContent) Read([]byte) (int, error) { return 0, ledger.ErrNoContent }
