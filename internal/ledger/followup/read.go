package followup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/jobledger/jobledger/internal/ledger"
)

// A group takes no further family at one of these sizes.
const (
	groupParents   = 256
	groupFollowUps = 2000
	groupListBytes = 4 << 20
)

// ErrDamaged says that what a success needs is not as it was written, so that trying again at once cannot help.
var ErrDamaged = errors.New("the job's records are damaged")

// LoadDue returns what is due by some commits with successes. Its present is the log's head.
func LoadDue(ctx context.Context, log ledger.Log, successes []ledger.Ref) (_ *Due, err error) {
	due := new(Due)
	for refs := range slices.Chunk(successes, groupParents) {
		commits, err := log.Load(ctx, refs)
		if err != nil {
			return nil, err
		}
		for i := range commits {
			if commits[i].Position == 0 { // it has been purged since, so its follow-ups exist
				continue
			}
			if err := due.Fold(&commits[i].Commit); err != nil {
				return nil, err
			}
		}
	}
	due.Present, err = log.Head(ctx)
	return due, err
}

// Family is a success with the commits that create its follow-ups.
type Family struct {
	*Success
	Entries []ledger.Entry
	Fault   error // an ErrDamaged, in place of the entries

	list *List
}

// EntriesOf returns the entries of some families, in order.
func EntriesOf(families []*Family) (entries []ledger.Entry) {
	for _, f := range families {
		entries = append(entries, f.Entries...)
	}
	return entries
}

// Reader reads what successes have recorded.
type Reader struct {
	Log    ledger.Log
	Blobs  ledger.Blobs
	Writer Writer
}

// EachGroup hands the successes' families to visit, in order, as many at a time as suit one append.
func (r Reader) EachGroup(ctx context.Context, successes []*Success, visit func([]*Family) error) error {
	var group []*Family
	var count, size int
	for i, s := range successes {
		f := &Family{Success: s}
		if err := r.readList(ctx, f); err != nil {
			return err
		}
		group = append(group, f)
		count, size = count+s.FollowUps.Count, size+int(s.FollowUps.List.Size)
		if len(group) < groupParents && count < groupFollowUps && size < groupListBytes && i < len(successes)-1 {
			continue
		}
		if err := r.readParents(ctx, group); err != nil {
			return err
		}
		if err := visit(group); err != nil {
			return err
		}
		group, count, size = nil, 0, 0
	}
	return nil
}

func (r Reader) readList(ctx context.Context, f *Family) error {
	data, err := ledger.ReadContent(ctx, r.Blobs, f.FollowUps.List, nil)
	if err != nil && !ledger.IsLost(err) {
		return err
	}
	if err == nil {
		f.list, err = DecodeList(f.FollowUps, data)
	}
	if err != nil {
		f.Fault = fmt.Errorf("%w: its list of follow-ups cannot be read: %w", ErrDamaged, err)
	}
	return nil
}

// readParents gives each family that has a list its entries, or a fault.
func (r Reader) readParents(ctx context.Context, families []*Family) error {
	listed := slices.DeleteFunc(slices.Clone(families), func(f *Family) bool { return f.list == nil })
	var refs []ledger.Ref
	for _, f := range listed {
		refs = append(refs, ledger.Ref{Stream: f.Stream, Position: f.list.CreatedAt})
		if f.list.PayloadAt != f.list.CreatedAt {
			refs = append(refs, ledger.Ref{Stream: f.Stream, Position: f.list.PayloadAt})
		}
	}
	commits, err := r.Log.Load(ctx, refs)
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
		parent, err := ParentOf(&creation.Commit, &payload.Commit)
		if err != nil {
			f.Fault = fmt.Errorf("%w: %w", ErrDamaged, err)
			continue
		}
		f.Entries = f.list.Entries(f.Success, parent, payload.Payload, r.Writer)
	}
	return nil
}
