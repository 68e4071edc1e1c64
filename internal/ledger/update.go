package ledger

import (
	"context"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// View is some state that has been folded from the log.
type View interface {
	// Refresh folds the commits that have come since the view was last read.
	Refresh(ctx context.Context, log Log) error
}

// Decide returns the commit that follows from a view: its stream, its events, and as After the
// position that the view has reached. It returns no events if there is nothing to do.
// The commit is Conditional unless its kind is Request, and is given an id.
type Decide func() (Entry, error)

// Update appends what decide returns, on condition that the stream has not changed since the view was read.
// If it has, Update refreshes the view and decides again. It returns the commit's position, or zero if there is none.
//
// No condition guards a decision to do nothing, so the view must have been read just before the call.
func Update(ctx context.Context, log Log, view View, decide Decide) (position domain.Position, _ error) {
	written := func(_ Entry, at domain.Position) bool {
		position = at
		return false
	}
	err := UpdateAll(ctx, log, Change{View: view, Decide: decide, Written: written})
	return position, err
}

// Change is the update of one stream, which may take several commits.
type Change struct {
	View   View
	Decide Decide
	// Written is told of each commit that is durable, and reports whether to decide on another. It may be nil.
	Written func(entry Entry, at domain.Position) (more bool)
}

// UpdateAll is Update for several streams, which must differ. Each round takes one call of Append for all of them.
func UpdateAll(ctx context.Context, log Log, changes ...Change) error {
	for {
		var entries []Entry
		var writing []Change
		for _, change := range changes {
			entry, err := change.Decide()
			if err != nil {
				return err
			}
			if len(entry.Events) == 0 {
				continue
			}
			entry.ID = uuid.New()
			if entry.Kind != Request {
				entry.Kind = Conditional
			}
			entries = append(entries, entry)
			writing = append(writing, change)
		}
		if len(entries) == 0 {
			return nil
		}
		receipts, err := log.Append(ctx, entries)
		if err != nil {
			return err
		}
		changes = nil
		for i, change := range writing {
			again := true
			if !receipts[i].Conflict {
				again = change.Written != nil && change.Written(entries[i], receipts[i].Position)
			} else if err := change.View.Refresh(ctx, log); err != nil {
				return err
			}
			if again {
				changes = append(changes, change)
			}
		}
	}
}

// JobsView is some jobs of one stream, as they stood at a position.
type JobsView struct {
	Stream  string
	Jobs    map[uuid.UUID]*domain.Job
	Through domain.Position
}

// Refresh brings the jobs up to the log's head.
func (v *JobsView) Refresh(ctx context.Context, log Log) error {
	head, err := log.Head(ctx)
	if err != nil {
		return err
	}
	return v.ReadThrough(ctx, log, head)
}

// ReadThrough brings the jobs up to a position. It stops there, since a busy stream has no end.
func (v *JobsView) ReadThrough(ctx context.Context, log Log, through domain.Position) error {
	if through <= v.Through {
		return nil
	}
	for commit, err := range Range(ctx, log, v.Stream, v.Through, through, StreamPage) {
		if err != nil {
			return err
		}
		v.Fold(commit.Events, commit.Position)
	}
	v.Through = through
	return nil
}

// Fold applies the events of the commit at a position.
func (v *JobsView) Fold(events []domain.Event, at domain.Position) {
	for _, e := range events {
		if job := v.Jobs[e.Job]; job != nil {
			job.Evolve(e, at)
		}
	}
	v.Through = at
}
