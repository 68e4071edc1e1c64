package history

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// merge joins live commits and rows of the catalog, through a position. A live commit hides its row.
func merge(live []ledger.Commit, rows []Entry, through domain.Position) []Entry {
	merged := make([]Entry, 0, max(len(live), len(rows)))
	for i := 0; i < len(live) && live[i].Position <= through; i++ {
		for ; len(rows) > 0 && rows[0].Position <= live[i].Position; rows = rows[1:] {
			if rows[0].Position < live[i].Position {
				merged = append(merged, rows[0])
			}
		}
		merged = append(merged, Entry{Commit: live[i]})
	}
	return append(merged, rows...)
}

// span hands over, in pages, everything after a position and through the end of a batch of the whole live log.
func (h *History) span(ctx context.Context, after domain.Position, live ledger.Batch, page func([]Entry, domain.Position) error) error {
	for commits := live.Commits; ; {
		end, err := h.pageEnd(ctx, after, live.Through)
		if err != nil {
			return err
		}
		rows, err := h.entries(ctx, entriesBetweenSQL, int64(after), int64(end))
		if err != nil {
			return err
		}
		after = end
		entries := merge(commits, rows, after)
		if len(entries) > ledger.MaxBatchCommits {
			entries, after = entries[:ledger.MaxBatchCommits], entries[ledger.MaxBatchCommits-1].Position
		}
		fetched, err := h.fetch(ctx, entries)
		if err != nil {
			return err
		}
		if len(fetched) < len(entries) {
			after = fetched[len(fetched)-1].Position
		}
		if err := page(fetched, after); err != nil || after >= live.Through {
			return err
		}
		for len(commits) > 0 && commits[0].Position <= after {
			commits = commits[1:]
		}
	}
}

// Follow is the live log's, with the cold commits in their places. It also ends if cold storage cannot be read.
func (h *History) Follow(ctx context.Context, from ledger.Cursor, receive func(ledger.Batch) error) error {
	after, slots := from.After, from.Mask()
	return h.Log.Follow(ctx, from, func(live ledger.Batch) error {
		defer func() { after = max(after, live.Through) }()
		if live.Through <= after+domain.Position(len(live.Commits)) { // no gap, so nothing to look for
			return receive(live)
		}
		return h.span(ctx, after, live, func(entries []Entry, through domain.Position) error {
			entries = slices.DeleteFunc(entries, func(e Entry) bool { return !slots.Wants(e.Stream) })
			return receive(ledger.Batch{Commits: commitsOf(entries), Through: through, CaughtUp: live.CaughtUp && through == live.Through})
		})
	})
}

func commitsOf(entries []Entry) []ledger.Commit {
	commits := make([]ledger.Commit, 0, len(entries))
	for i := range entries {
		if entries[i].Place != Forgotten {
			commits = append(commits, entries[i].Commit)
		}
	}
	return commits
}

var errWalked = errors.New("the walk has reached its end")

// Walk hands every commit after one position and through another to visit, in order,
// a bounded number at a time. It ends early at the log's present end.
func (h *History) Walk(ctx context.Context, after, through domain.Position, visit func([]Entry) error) error {
	err := h.Log.Follow(ctx, ledger.Cursor{After: after}, func(live ledger.Batch) error {
		live.Through = min(live.Through, through)
		if live.Through > after {
			err := h.span(ctx, after, live, func(entries []Entry, _ domain.Position) error {
				if len(entries) == 0 {
					return nil
				}
				return visit(entries)
			})
			if err != nil {
				return err
			}
			after = live.Through
		}
		if after >= through {
			return errWalked
		}
		if live.CaughtUp { // which may be stale news
			if head, err := h.Head(ctx); err != nil {
				return err
			} else if head <= after {
				return errWalked
			}
		}
		return nil
	})
	if errors.Is(err, errWalked) {
		return nil
	}
	return err
}

// WalkStream is ReadStream with each commit's place, and with the forgotten ones.
func (h *History) WalkStream(ctx context.Context, stream string, after domain.Position, limit int) ([]Entry, error) {
	limit = min(limit, pageRows)
	live, err := h.Log.ReadStream(ctx, stream, after, limit)
	if err != nil {
		return nil, err
	}
	through := domain.Position(math.MaxInt64)
	if len(live) > 0 {
		through = live[len(live)-1].Position
	}
	var rows []Entry
	if _, isQueue := domain.StreamQueue(stream); isQueue || domain.IsUnitStream(stream) {
		rows, err = h.entries(ctx, entriesOfStreamSQL, stream, int64(after), int64(through), limit)
		if err != nil {
			return nil, err
		}
	}
	for i := range rows {
		rows[i].Stream = stream
	}
	entries := merge(live, rows, through)
	return h.fetch(ctx, entries[:min(len(entries), limit)])
}

// ReadStream is the live log's, with the cold commits in their places.
func (h *History) ReadStream(ctx context.Context, stream string, after domain.Position, limit int) ([]ledger.Commit, error) {
	for {
		entries, err := h.WalkStream(ctx, stream, after, limit)
		if err != nil || len(entries) == 0 {
			return nil, err
		}
		if commits := commitsOf(entries); len(commits) > 0 {
			return commits, nil
		}
		after = entries[len(entries)-1].Position
	}
}

// Load is the live log's, and looks in cold storage for what that lacks.
func (h *History) Load(ctx context.Context, refs []ledger.Ref) ([]ledger.Loaded, error) {
	loaded, err := h.Log.Load(ctx, refs)
	if err != nil {
		return nil, err
	}
	var missing []domain.Position
	for i := range loaded {
		if loaded[i].Position == 0 {
			missing = append(missing, refs[i].Position)
		}
	}
	if len(missing) == 0 {
		return loaded, nil
	}
	rows, err := h.Catalogued(ctx, missing)
	if err != nil {
		return nil, err
	}
	wanted := make([]*Entry, len(refs))
	for i, ref := range refs {
		if e := rows[ref.Position]; e != nil && e.Place == Cold {
			e.Stream = ref.Stream
			wanted[i] = e
		}
	}
	err = h.read(ctx, wanted, func(i int, found *ledger.Loaded) bool {
		if found.Stream == refs[i].Stream {
			loaded[i] = ledger.Loaded{Commit: found.Commit, Payload: slices.Clone(found.Payload)} // a processor may write on it
		}
		return true
	})
	return loaded, err
}

// fetch fills in the cold commits. It returns only the first entries if all would be too large for a batch.
func (h *History) fetch(ctx context.Context, entries []Entry) ([]Entry, error) {
	for {
		wanted, size := make([]*Entry, len(entries)), 0
		for i := range entries {
			if entries[i].Place == Cold {
				wanted[i] = &entries[i]
			}
		}
		err := h.read(ctx, wanted, func(i int, found *ledger.Loaded) bool {
			entries[i].Commit = found.Commit
			size += len(found.Records)
			return size <= ledger.MaxBatchBytes
		})
		if err != nil || size <= ledger.MaxBatchBytes || len(entries) == 1 {
			return entries, err
		}
		entries = slices.Clone(entries[:(len(entries)+3)/4])
	}
}
