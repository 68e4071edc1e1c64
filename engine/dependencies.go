package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	dependencyPage = 5000
	dependencyPace = 5 * time.Millisecond
	// While no job waits for another, the log is only skimmed for one that does.
	skimPace = 100 * time.Millisecond
)

// Dependencies is what the duty that releases dependent jobs needs to know.
type Dependencies interface {
	// Dependents returns the unfinished jobs that wait for others, as they stood at one position.
	Dependents(ctx context.Context, each func(*domain.Job)) (asOf domain.Position, err error)
	// Nominate is that of query.Reads.
	Nominate(ctx context.Context, selection domain.Selection, through domain.Position, page func([]domain.Job, domain.Position) error) error
}

// dependent is a job that waits for another.
type dependent struct {
	stream string
	place  domain.Position
}

// watch is who waits for whom. A dependency's end is written into each dependent's
// own stream, so an executor learns of it as of everything else, and so does history.
type watch struct {
	waiting  map[uuid.UUID]map[uuid.UUID]dependent // by dependency, then by job
	unasked  map[uuid.UUID]bool                    // dependencies that may have finished before they were watched
	finished map[uuid.UUID]bool
}

// releaseDependents is the leader's duty that tells jobs when their dependencies
// have finished. Telling one twice, as two leaders might, changes nothing.
func (n *Node) releaseDependents(ctx context.Context, _ Term) error {
	w := &watch{waiting: map[uuid.UUID]map[uuid.UUID]dependent{}, unasked: map[uuid.UUID]bool{}, finished: map[uuid.UUID]bool{}}
	asOf, err := n.opts.Dependencies.Dependents(ctx, w.add)
	if err != nil {
		return err
	}
	return n.opts.Log.Follow(ctx, ledger.Cursor{After: asOf, Pace: dependencyPace}, func(batch ledger.Batch) error {
		for i := range batch.Commits {
			if err := w.fold(&batch.Commits[i]); err != nil {
				return err
			}
		}
		if !batch.CaughtUp {
			return nil
		}
		if len(w.waiting) == 0 && len(batch.Commits) > 0 {
			return retry.Sleep(ctx, skimPace)
		}
		failure := n.tellDependents(ctx, w)
		if concernsAll(failure) {
			return failure
		}
		if err := w.ask(ctx, n.opts.Dependencies, batch.Through); err != nil {
			return err
		}
		return cmp.Or(n.tellDependents(ctx, w), failure)
	})
}

func (w *watch) add(job *domain.Job) {
	for _, id := range job.DependsOn {
		if w.waiting[id] == nil {
			w.waiting[id], w.unasked[id] = map[uuid.UUID]dependent{}, true
		}
		w.waiting[id][job.ID] = dependent{job.Stream(), job.Position}
	}
}

func (w *watch) fold(stored *ledger.Commit) error {
	if len(w.waiting) == 0 && !bytes.Contains(stored.Records, []byte(`"dependsOn"`)) {
		return nil // the usual case costs no decoding
	}
	commit, err := stored.Decode()
	for _, e := range commit.Events {
		switch fact := e.Fact.(type) {
		case *domain.JobCreated:
			var job domain.Job
			job.Evolve(e, commit.Position)
			w.add(&job)
		case *domain.JobDependencyFinished:
			delete(w.waiting[fact.Dependency], e.Job)
		case *domain.JobSucceeded, *domain.JobArchived:
			if w.waiting[e.Job] != nil {
				w.finished[e.Job] = true
			}
		}
	}
	return err
}

// ask finds out which newly watched jobs have finished already. One that is gone was purged, and so has.
func (w *watch) ask(ctx context.Context, jobs Dependencies, through domain.Position) error {
	for ids := range slices.Chunk(slices.Collect(maps.Keys(w.unasked)), dependencyPage) {
		for _, id := range ids {
			w.finished[id] = true
		}
		err := jobs.Nominate(ctx, domain.Selection{IDs: ids}, through, func(found []domain.Job, _ domain.Position) error {
			for i := range found {
				if !found[i].State.Finished() {
					delete(w.finished, found[i].ID)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	w.unasked = map[uuid.UUID]bool{}
	return nil
}

func (n *Node) tellDependents(ctx context.Context, w *watch) error {
	var entries []ledger.Entry
	for id := range w.finished {
		for job, d := range w.waiting[id] {
			entries = append(entries, ledger.Entry{ID: uuid.New(), Stream: d.stream, Kind: ledger.Submission, Events: []domain.Event{{
				Job: job, Actor: domain.NodeActor(n.opts.Name), Fact: &domain.JobDependencyFinished{Dependency: id, Place: d.place},
			}}})
		}
		delete(w.waiting, id)
		delete(w.unasked, id)
	}
	if len(w.finished) > 0 {
		w.finished = map[uuid.UUID]bool{}
	}
	return n.appendPages(ctx, entries, dependencyPage)
}

// appendPages halves a page that the database rejects, so that all other entries are written. It then returns the rejection.
func (n *Node) appendPages(ctx context.Context, entries []ledger.Entry, size int) (rejection error) {
	for page := range slices.Chunk(entries, size) {
		_, err := n.opts.Log.Append(ctx, page)
		if errors.Is(err, ledger.ErrRejected) && len(page) > 1 {
			err = n.appendPages(ctx, page, (len(page)+1)/2)
		}
		if concernsAll(err) {
			return err
		}
		rejection = cmp.Or(rejection, err)
	}
	return rejection
}

// concernsAll is true of any error but a rejection, which concerns one job. That job is told when the duty is taken up again.
func concernsAll(err error) bool { return err != nil && !errors.Is(err, ledger.ErrRejected) }
