package followup

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Success is a job that has succeeded with follow-ups.
type Success struct {
	Job       uuid.UUID
	Stream    string
	At        domain.Position
	FollowUps *domain.FollowUps

	created map[uuid.UUID]bool
}

// Due is the successes whose follow-ups have yet to be created, as a reader of the ledger knows them.
//
// Keys refuse a second creation, but they expire. So a reader that starts in the past first reads on to
// the present, and notes which follow-ups exist. From there on it need not look, since it deals only with new successes.
type Due struct {
	// Present is the ledger's head when the reader started.
	Present domain.Position

	open map[uuid.UUID]*Success // by the parent's id
}

// FoldBatch takes the ledger's next commits.
func (d *Due) FoldBatch(batch ledger.Batch) error {
	for i := range batch.Commits {
		if err := d.Fold(&batch.Commits[i]); err != nil {
			return err
		}
	}
	return nil
}

// Fold takes the ledger's next commit.
func (d *Due) Fold(stored *ledger.Commit) error {
	mayCreate := stored.Position <= d.Present && len(d.open) > 0
	if !mayCreate && stored.Events == nil && !bytes.Contains(stored.Records, []byte(`"followUps"`)) {
		return nil // the usual case costs no decoding
	}
	commit, err := stored.Decode()
	for _, e := range commit.Events {
		switch fact := e.Fact.(type) {
		case *domain.JobSucceeded:
			if fact.FollowUps != nil {
				d.add(&Success{Job: e.Job, Stream: commit.Stream, At: commit.Position, FollowUps: fact.FollowUps})
			}
		case *domain.JobCreated:
			if fact.CopyOf == uuid.Nil {
				d.Exists(fact.Parent, e.Job)
			}
		}
	}
	return err
}

func (d *Due) add(s *Success) {
	if d.open == nil {
		d.open = map[uuid.UUID]*Success{}
	}
	d.open[s.Job] = s
}

// Exists notes that one of a parent's follow-ups has been created.
func (d *Due) Exists(parent, followUp uuid.UUID) {
	s := d.open[parent]
	if s == nil {
		return
	}
	if s.created == nil {
		s.created = map[uuid.UUID]bool{}
	}
	s.created[followUp] = true
	if len(s.created) == s.FollowUps.Count {
		delete(d.open, parent)
	}
}

// Open returns the successes in the ledger's order, which is the order in which to create their follow-ups.
func (d *Due) Open() []*Success {
	return slices.SortedFunc(maps.Values(d.open), func(a, b *Success) int { return cmp.Compare(a.At, b.At) })
}

// Take is Open for a reader that has come as far as a position, and forgets what it returns. Short of the present it returns nothing.
func (d *Due) Take(through domain.Position) []*Success {
	if through < d.Present || len(d.open) == 0 {
		return nil
	}
	open := d.Open()
	d.open = nil
	return open
}
