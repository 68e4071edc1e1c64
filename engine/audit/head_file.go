package audit

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// sealTimeout bounds the wait for a seal in cold storage, so that a silent store leaves time for the rest of a node's start.
const sealTimeout = 10 * time.Second

// headFile remembers the latest signed head outside the database. Without it, somebody
// could put an older head back into the database and have a different history signed after it.
type headFile struct {
	file   string // if empty, it remembers only while the process lives
	logger *slog.Logger
	seen   *Checkpoint
	failed bool
}

func (c *Checkpoint) after(other *Checkpoint) bool {
	switch {
	case other == nil:
		return true
	case c.epoch() != other.epoch():
		return c.epoch() > other.epoch()
	case c.Position != other.Position:
		return c.Position > other.Position
	}
	return c.seals > other.seals || c.seals == other.seals && c.At.After(other.At)
}

// recall returns the latest head that this process, or another with the same file, has seen.
func (f *headFile) recall(ledger uuid.UUID) *Checkpoint {
	if text, err := os.ReadFile(f.file); err == nil {
		if c, err := parseCheckpoint(string(text)); err == nil && c.Ledger == ledger && c.after(f.seen) {
			f.seen = c
		}
	}
	return f.seen
}

func (f *headFile) note(head *Checkpoint) {
	if head.Text == "" || f.seen != nil && f.seen.Text == head.Text {
		return
	}
	f.seen = new(*head)
	if f.file == "" {
		return
	}
	err := writeWhole(f.file, head.Text, os.Rename)
	if err != nil && !f.failed {
		f.logger.Warn("cannot note what has been sealed, so after a restart this node would not notice seals that were put back", "error", err)
	}
	f.failed = err != nil
}

func rewound(format string, args ...any) error {
	return refuse("%w: %s. If it was restored, run 'jobledger housekeeping run recover'; if not, run 'jobledger audit verify'",
		ledger.ErrRewound, fmt.Sprintf(format, args...))
}

// checkPast says if the seals or the log have gone back, unless the log records that as a restore.
func (s *Sealer) checkPast(ctx context.Context, st *state, seen *Checkpoint) error {
	signed := st.head.Position
	if seen != nil {
		signed = max(signed, seen.Position)
	}
	head, err := s.History.Head(ctx)
	if err != nil {
		return err
	}
	if head < signed {
		return rewound("it ends at position %d, and has been sealed through %d", head, signed)
	}
	if st.restored, err = s.recordedRestore(ctx, st.head.Position, max(signed, st.head.epoch()+1)); err != nil || st.restored != nil {
		return err
	}
	if seen != nil && seen.epoch() >= st.head.epoch() {
		if extends, err := s.extends(ctx, st, seen); err != nil {
			return err
		} else if !extends {
			return rewound("its seals reach position %d, and do not continue those that were signed through %d", st.head.Position, seen.Position)
		}
	}
	return s.checkLastCommit(ctx, st)
}

// recordedRestore returns the window of the restores that were recorded after all that has been signed.
// Anybody who can write to the database can forge one, so it buys nothing but a gap that every checkpoint shows.
func (s *Sealer) recordedRestore(ctx context.Context, stored, signed domain.Position) (w *Window, _ error) {
	_, err := ledger.EachFact(ctx, s.History.Log, domain.RestoreStream, signed, func(at domain.Position, restored *domain.LedgerRestored) error {
		if w == nil {
			w = &Window{After: stored}
		}
		w.After, w.Through = min(w.After, restored.LostAfter), at-1
		return nil
	})
	return w, err
}

func (s *Sealer) extends(ctx context.Context, st *state, seen *Checkpoint) (bool, error) {
	switch {
	case seen.Text == st.head.Text:
		return true, nil
	case seen.epoch() != st.head.epoch() || !st.tree.holds(seen) || !slices.Contains(st.chain.keys, seen.Key):
		return false, nil
	case seen.openBytes == 0:
		return true, nil
	}
	ctx, cancel := context.WithTimeout(ctx, sealTimeout)
	defer cancel()
	_, _, entries, err := st.entries(ctx, s.db, seen.seals)
	if errors.Is(err, history.ErrUnreadable) { // as a refusal, it stops the sealing and not the node's start
		return false, refuse("this node cannot check that the seals continue those that it saw last: %w", err)
	}
	return seen.opens(entries), err
}

// checkLastCommit notices a log that went back without its seals, and has grown past them again.
func (s *Sealer) checkLastCommit(ctx context.Context, st *state) error {
	number := st.tree.size
	if st.count == 0 && number > 0 {
		number--
	}
	entries, _, _, err := st.entries(ctx, s.db, number)
	if err != nil || len(entries) == 0 {
		return err
	}
	last := entries[len(entries)-1]
	if _, lost := st.head.window(last.position); lost {
		return nil
	}
	live, err := s.History.Log.Load(ctx, []ledger.Ref{{Stream: last.stream, Position: last.position}})
	if err != nil || live[0].Position != 0 && live[0].Hash() == last.hash {
		return err
	}
	if live[0].Position == 0 {
		if purged, err := s.History.Catalogued(ctx, []domain.Position{last.position}); err != nil || len(purged) > 0 {
			return err
		}
	}
	return rewound("it no longer has the commit that was sealed at position %d of stream %q", last.position, last.stream)
}

// Reached returns the position that the log must have reached. If the ledger has gone backwards, that is past its end.
func (s *Sealer) Reached(ctx context.Context) (position domain.Position, _ error) {
	err := s.locked(ctx, func() error {
		err := s.load(ctx)
		if _, refused := errors.AsType[Refusal](err); err != nil && !refused {
			return err
		}
		position = s.state.head.Position
		if s.headFile.seen != nil {
			position = max(position, s.headFile.seen.Position)
		}
		if !errors.Is(err, ledger.ErrRewound) {
			return nil
		}
		head, err := s.History.Head(ctx)
		position = max(position, head+1)
		return err
	})
	return position, err
}
