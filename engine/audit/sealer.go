package audit

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// pace is how long a commit stays unsealed, and so the least time between two writes.
const pace = time.Second

// Source is a ledger as it lies in the database and in cold storage.
type Source struct {
	Pool    *pgxpool.Pool // with Migrate applied
	Ledger  uuid.UUID
	History *history.History
}

// Sealer signs the ledger. Any number of them may work at once, in any processes.
//
// It extends only a state that its own key has signed, and that is not behind the
// latest one it remembers outside the database. So it never signs a position twice.
type Sealer struct {
	Source
	db     store
	keys   KeyOptions
	logger *slog.Logger

	turn     chan struct{} // guards what follows
	ring     keyring
	headFile headFile
	state    *state  // as last read or written
	checked  bool    // state may be extended
	refusal  *string // as Report last recorded it
}

// NewSealer touches neither the database nor the key's file.
func NewSealer(source Source, keys KeyOptions, logger *slog.Logger) (s *Sealer, err error) {
	s = &Sealer{Source: source, db: source.store(), keys: keys, logger: logger, turn: make(chan struct{}, 1), state: new(state)}
	switch {
	case keys.File != "" && keys.Key != "":
		return nil, errors.New("the audit key is given both as a file and as a text. Give one")
	case keys.Key != "":
		if s.ring, err = parseKeys(keys.Key); err != nil {
			return nil, fmt.Errorf("the audit key: %w", err)
		}
	case keys.File != "" && keys.MemoryDir == "":
		keys.MemoryDir = filepath.Dir(keys.File)
	}
	if keys.MemoryDir != "" {
		s.headFile.file = filepath.Join(keys.MemoryDir, "sealed-"+source.Ledger.String())
	}
	s.headFile.logger = logger
	return s, nil
}

func (s *Sealer) locked(ctx context.Context, work func() error) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// load reads the seals afresh, and says why this node must not extend them.
func (s *Sealer) load(ctx context.Context) error {
	s.checked = false
	seen := s.headFile.recall(s.Ledger) // first, so that the database cannot honestly be behind it
	st, err := readState(ctx, s.db, s.Ledger, s.state.tree)
	if err != nil {
		return err
	}
	s.state = st
	if _, err := s.keyFor(st.head.Key); err != nil {
		return err
	}
	if err := s.checkPast(ctx, st, seen); err != nil {
		return err
	}
	s.checked = true
	if st.restored == nil {
		s.headFile.note(&st.head)
	}
	return nil
}

// extend signs what change makes of the present state, unless that is nothing new.
func (s *Sealer) extend(ctx context.Context, change func(*step) error) error {
	for {
		if !s.checked {
			if err := s.load(ctx); err != nil {
				return err
			}
		}
		k, err := s.keyFor(s.state.head.Key)
		if err != nil {
			return err
		}
		next := s.state.step(k)
		if err := change(next); err != nil {
			return err
		}
		if err := s.write(ctx, next); !errors.Is(err, errOvertaken) {
			return err
		}
	}
}

func (s *Sealer) write(ctx context.Context, next *step) (err error) {
	if next.from != "" && next.head.Position == s.state.head.Position && len(next.closed) == 0 && next.handover == "" && s.state.restored == nil {
		return nil
	}
	if next.from == "" {
		next.head.began, err = s.History.Head(ctx)
	}
	if err == nil {
		err = next.sign(time.Now())
	}
	if err == nil {
		err = s.db.write(ctx, &next.change)
	}
	s.checked = err == nil
	if s.checked {
		s.state = new(next.state)
		s.headFile.note(&s.state.head)
	}
	return err
}

// take seals those of the entries that are new. They must be all that the ledger has after a position.
func (s *Sealer) take(ctx context.Context, after domain.Position, entries []entry) error {
	return s.locked(ctx, func() error {
		if slices.ContainsFunc(entries, func(e entry) bool { return e.stream == domain.RestoreStream }) {
			s.checked = false
		}
		return s.extend(ctx, func(next *step) error {
			if next.head.Position < after {
				return errors.New("the seals have gone back while they were being extended")
			}
			for i := range entries {
				if entries[i].position > next.head.Position {
					if err := next.add(&entries[i]); err != nil {
						return err
					}
				}
			}
			return nil
		})
	})
}

// catchUp seals all that has been acknowledged, and returns the position that is then sealed.
func (s *Sealer) catchUp(ctx context.Context) (sealed domain.Position, _ error) {
	head, err := s.History.Head(ctx)
	if err != nil {
		return 0, err
	}
	err = s.locked(ctx, func() error {
		err := s.load(ctx)
		sealed = s.state.head.Position
		return err
	})
	if err != nil || sealed >= head {
		return sealed, err
	}
	// Commits may have been purged before there was a key, so this walk takes in cold storage.
	err = s.History.Walk(ctx, sealed, head, func(commits []history.Entry) (err error) {
		entries := make([]entry, len(commits))
		for i := range commits {
			if c := &commits[i]; c.Place == history.Forgotten {
				entries[i] = entry{position: c.Position, hash: c.Hash(), stream: c.Stream}
			} else {
				entries[i] = entryOf(&c.Commit)
			}
		}
		if err = s.take(ctx, sealed, entries); err == nil {
			sealed = entries[len(entries)-1].position
		}
		return err
	})
	return sealed, err
}

// Run seals until ctx ends or something stands in the way. It writes nothing while the log is idle.
func (s *Sealer) Run(ctx context.Context) error {
	sealed, err := s.catchUp(ctx)
	if err != nil {
		return err
	}
	return s.History.Follow(ctx, ledger.Cursor{After: sealed, Pace: pace}, func(batch ledger.Batch) error {
		if len(batch.Commits) == 0 {
			return nil
		}
		entries := make([]entry, len(batch.Commits))
		for i := range batch.Commits {
			entries[i] = entryOf(&batch.Commits[i])
		}
		after := sealed
		sealed = entries[len(entries)-1].position
		return s.take(ctx, after, entries)
	})
}

// Checkpoint seals all that has been acknowledged, and returns the checkpoint of that.
func (s *Sealer) Checkpoint(ctx context.Context) (*Checkpoint, error) {
	st, _, err := s.closed(ctx)
	if err != nil {
		return nil, err
	}
	return &st.head, nil
}

// closed catches up and ends the open seal, so that the checkpoint is a root of whole seals.
func (s *Sealer) closed(ctx context.Context) (st *state, k key, err error) {
	if _, err := s.catchUp(ctx); err != nil {
		return nil, k, err
	}
	err = s.locked(ctx, func() error {
		if err := s.extend(ctx, (*step).close); err != nil {
			return err
		}
		st = s.state
		k, err = s.keyFor(st.head.Key)
		return err
	})
	return st, k, err
}

// unsealed reports whether this node has no key and the ledger has never had one.
func (s *Sealer) unsealed(ctx context.Context) (bool, error) {
	if s.HasKey() {
		return false, nil
	}
	head, err := s.db.head(ctx)
	return err == nil && head == "", err
}

// PurgeLimit returns the position above which nothing may be purged, because it is not sealed.
func (s *Sealer) PurgeLimit(ctx context.Context) (domain.Position, error) {
	if unsealed, err := s.unsealed(ctx); unsealed || err != nil {
		return math.MaxInt64, err
	}
	return s.catchUp(ctx)
}

// SignPurge signs the statement of a JobsPurged. In a ledger that has no key, the signature is empty.
func (s *Sealer) SignPurge(ctx context.Context, statement []byte) (signature string, _ error) {
	if unsealed, err := s.unsealed(ctx); unsealed || err != nil {
		return "", err
	}
	err := s.locked(ctx, func() error {
		if err := s.load(ctx); err != nil {
			return err
		}
		k, err := s.keyFor(s.state.head.Key)
		if err != nil {
			return err
		}
		raw, err := k.Sign(statement)
		signature = base64.StdEncoding.EncodeToString(raw)
		return err
	})
	return signature, err
}
