package audit

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/mod/sumdb/tlog"
)

// Refusal says why a node will not sign, in words meant for its operators.
type Refusal struct{ error }

func (r Refusal) Unwrap() error { return r.error }

func refuse(format string, args ...any) error { return Refusal{fmt.Errorf(format, args...)} }

func tampered(cause error) error {
	return refuse("the seals in the database have been altered, so nothing more is signed: %w. 'jobledger audit verify' says more", cause)
}

// state is the seals as their signed head vouches for them.
type state struct {
	head  Checkpoint // its Text is empty before the first seal
	chain chain
	tree  tree
	open  []byte
	count int // of the entries in open
	// restored is a restore that the log records and the head does not yet.
	restored *Window
}

// readState checks the tables against their head. The closed seals that known has are not read again.
func readState(ctx context.Context, db store, ledger uuid.UUID, known tree) (*state, error) {
	tables, err := db.read(ctx, known.size)
	if err != nil {
		return nil, err
	}
	if tables.head == "" {
		if len(tables.roots) > 0 || len(tables.open) > 0 || len(tables.handovers) > 0 {
			return nil, tampered(errNoHead)
		}
		return &state{head: Checkpoint{Ledger: ledger}}, nil
	}
	head, err := parseCheckpoint(tables.head)
	if err != nil {
		return nil, tampered(err)
	}
	st := &state{head: *head, tree: tree{known.size, slices.Clip(known.stored)}, open: tables.open}
	for _, root := range tables.roots {
		var hash tlog.Hash
		copy(hash[:], root)
		st.tree.add(hash)
	}
	agrees := st.tree.size == head.seals && st.tree.holds(head)
	if !agrees && known.size > 0 {
		return readState(ctx, db, ledger, tree{})
	}
	st.chain, err = readChain(ledger, tables.handovers, head.Key)
	entries, _ := decodeEntries(st.open) // the hash tells
	st.count = len(entries)
	switch {
	case head.Ledger != ledger:
		return nil, tampered(fmt.Errorf("they are those of the ledger %s, and this is %s", head.Ledger, ledger))
	case err != nil:
		return nil, tampered(err)
	case !agrees || len(st.open) != head.openBytes || !head.opens(st.open):
		return nil, tampered(errNotAsSigned)
	}
	return st, nil
}

var (
	errNoHead      = errors.New("their signed head is gone")
	errNotAsSigned = errors.New("they are not those that their head signs")
)

// opens reports whether a seal's entries begin with those that were open at the checkpoint.
func (c *Checkpoint) opens(entries []byte) bool {
	return c.openBytes == 0 || len(entries) >= c.openBytes && sha256.Sum256(entries[:c.openBytes]) == c.openHash
}

// entries returns a seal's entries and their bytes, checked against the tree. The number after the last is the open seal's.
func (st *state) entries(ctx context.Context, db store, number int64) ([]entry, *index, []byte, error) {
	if number == st.tree.size {
		entries, err := decodeEntries(st.open)
		return entries, nil, st.open, err
	}
	row, err := db.seal(ctx, number)
	if err != nil {
		return nil, nil, nil, err
	}
	if entries, _ := decodeEntries(row.entries); len(entries) > 0 {
		if x := newIndex(entries); summarize(number, entries, x).root() == st.tree.leaf(number) {
			return entries, x, row.entries, nil
		}
	}
	return nil, nil, nil, tampered(fmt.Errorf("seal %d is not the one that was signed", number))
}

// step works out the next state and the change that leads there. The state that it starts from stays as it is.
type step struct {
	state
	change
	key key
}

func (st *state) step(k key) *step {
	next := &step{state: *st, change: change{from: st.head.Text, partStart: len(st.open)}, key: k}
	next.tree.stored, next.open = slices.Clip(st.tree.stored), slices.Clip(st.open)
	if w := st.restored; w != nil {
		next.head.Restores = append(slices.Clip(st.head.Restores), *w)
		next.head.Position = w.Through
		next.restored = nil
	}
	return next
}

func (s *step) add(e *entry) error {
	s.open, s.count = e.appendTo(s.open), s.count+1
	s.head.Position, s.head.Commits = e.position, s.head.Commits+1
	if s.count == sealCommits {
		return s.close()
	}
	return nil
}

// close ends the open seal, if there is one.
func (s *step) close() error {
	entries, err := decodeEntries(s.open)
	if len(entries) == 0 {
		return err
	}
	sum := summarize(s.tree.size, entries, newIndex(entries))
	note, err := sign(sealStatement(s.head.Ledger, sum), s.key)
	s.closed = append(s.closed, sealRow{sum.Number, sum.root(), note, s.open})
	s.tree.add(sum.root())
	s.open, s.count, s.partStart = nil, 0, 0
	return err
}

func (s *step) sign(at time.Time) (err error) {
	h := &s.head
	h.seals = s.tree.size
	h.root = s.tree.root(s.tree.size)
	h.openBytes = len(s.open)
	h.openHash = sha256.Sum256(s.open)
	h.At, h.Key = at.UTC().Truncate(time.Second), s.key.public
	if len(s.chain.keys) == 0 {
		s.chain.keys = []string{h.Key}
	}
	h.Text, err = sign(h.statement(), s.key)
	s.to, s.part = h.Text, s.open[s.partStart:]
	return err
}
