package audit

import (
	"context"
	"errors"

	"github.com/jobledger/jobledger/domain"
)

// sealReader yields the sealed entries in order, holding one seal at a time, and checks the seals themselves.
type sealReader struct {
	db     store
	report *Report
	head   *Checkpoint
	keys   chain
	tables stored

	tree    tree
	entries []entry
	next    int64
	last    domain.Position
	// doubted is the runs of positions for which there is no genuine seal, so that no commit there can be blamed.
	doubted []Window
	doubt   bool // the latest run has no end yet
}

func (r *sealReader) skip() { r.entries = r.entries[1:] }

func (r *sealReader) doubts(position domain.Position) bool {
	for len(r.doubted) > 0 && r.doubted[0].Through < position {
		r.doubted = r.doubted[1:]
	}
	return len(r.doubted) > 0 && r.doubted[0].After < position || r.doubt && position > r.last
}

func (r *sealReader) peek(ctx context.Context) (*entry, error) {
	for ; len(r.entries) == 0 && r.next <= r.head.seals; r.next++ {
		entries, fault, err := r.read(ctx, r.next)
		if err != nil {
			return nil, err
		}
		if fault != nil {
			r.report.differ(Difference{Position: r.last + 1}, "seal %d, which covers the commits from here on, %v", r.next, fault)
		}
		if len(entries) == 0 {
			r.doubt = r.doubt || fault != nil
			continue
		}
		if r.doubt {
			r.doubted, r.doubt = append(r.doubted, Window{r.last, entries[0].position - 1}), false
		}
		r.entries, r.last = entries, entries[len(entries)-1].position
	}
	if len(r.entries) == 0 {
		return nil, nil
	}
	return &r.entries[0], nil
}

var (
	errSealGone    = errors.New("is missing or cannot be read")
	errSealAltered = errors.New("has been changed since it was signed")
)

func (r *sealReader) read(ctx context.Context, number int64) (entries []entry, fault, err error) {
	if number == r.head.seals {
		entries, _ = decodeEntries(r.tables.open) // the hash tells
		if r.head.Text != "" && (len(r.tables.open) != r.head.openBytes || !r.head.opens(r.tables.open)) {
			fault = errSealAltered
		}
		return entries, fault, nil
	}
	row, err := r.db.seal(ctx, number)
	if err != nil {
		return nil, nil, err
	}
	if entries, _ = decodeEntries(row.entries); len(entries) == 0 || entries[0].position <= r.last {
		r.tree.add(row.root)
		return nil, errSealGone, nil
	}
	sum := summarize(number, entries, newIndex(entries))
	r.tree.add(sum.root())
	if statement, _ := signedBy(row.note, r.keys.keys...); statement != sealStatement(r.head.Ledger, sum) || row.root != sum.root() {
		fault = errSealAltered
	}
	return entries, fault, nil
}

func (r *sealReader) finish(kept *Checkpoint) {
	if r.head.Text != "" && (!r.tree.holds(r.head) || int64(len(r.tables.roots)) != r.head.seals) {
		r.report.differ(Difference{}, "the seals are not those that their head signs")
	}
	r.report.judgeCheckpoint(&r.tree, kept)
}
