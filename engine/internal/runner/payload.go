package runner

import (
	"errors"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/followup"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/processors"
)

// fetch is one read of the commits that hold some attempts' payloads. Blobs wait
// until the start is durable: one that exhausts the node must count as a death.
type fetch struct {
	refs    []ledger.Ref
	done    chan struct{}
	commits []ledger.Loaded
	err     error
}

func (f *fetch) ask(stream string, position domain.Position) fetchedCommit {
	f.refs = append(f.refs, ledger.Ref{Stream: stream, Position: position})
	return fetchedCommit{f, len(f.refs) - 1}
}

func (f *fetch) underWay() bool {
	select {
	case <-f.done:
		return false
	default:
		return true
	}
}

func (r *Runner) fetch(f *fetch) {
	if len(f.refs) > 0 {
		r.work.Go(func() {
			defer close(f.done)
			f.commits, f.err = r.load(f.refs)
		})
	}
}

func (r *Runner) load(refs []ledger.Ref) ([]ledger.Loaded, error) {
	return retry.Forever(r.alive, r.Logger, "load payloads", func() ([]ledger.Loaded, error) { return r.Log.Load(r.alive, refs) })
}

// job returns what the processor is to see, and what its follow-ups would inherit.
func (r *Runner) job(t *task) (job processors.Job, parent followup.Parent, _ error) {
	if t.fetch.err != nil {
		return job, parent, t.fetch.err
	}
	stored := t.commit()
	commit, err := decode(stored)
	if err != nil {
		return job, parent, err
	}
	created, ok := commit.Events[0].Fact.(*domain.JobCreated)
	if !ok {
		return job, parent, damaged(errors.New("the commit at the job's position does not create it"))
	}
	parent = followup.Parent{ID: t.Job.ID, Created: created}
	if t.Job.IndexedAt != 0 {
		index, err := r.presentIndex(t)
		if err != nil {
			return job, parent, err
		}
		parent = parent.WithIndex(index)
		created = parent.Created
	}
	job = processors.Job{
		ID: t.Job.ID, Type: t.Job.Type, Queue: t.Job.Queues[0], Queues: slices.Clone(t.Job.Queues),
		Attempt: t.Job.Attempts(), Repeated: t.Job.Attempt > 1, Position: uint64(t.Job.Position), Fence: uint64(t.Job.StartedAt),
		CreatedAt: commit.At, CreatedBy: commit.Events[0].Actor, Attributes: maps.Clone(created.Attributes),
		MoreValues: maps.Clone(created.MoreValues), Truncated: slices.Clone(created.Truncated),
	}
	if t.Job.Edits > 0 {
		edits, err := r.load([]ledger.Ref{{Stream: t.Stream, Position: t.Job.PayloadAt()}})
		if err != nil {
			return job, parent, err
		}
		stored = &edits[0]
		if commit, err = decode(stored); err != nil {
			return job, parent, err
		}
	}
	content, _ := ledger.PayloadOf(commit)
	data, err := r.read(t, content, stored.Payload)
	job.Payload = processors.StoredPayload(content, data)
	parent.Payload = content
	return job, parent, err
}

// presentIndex loads the attributes that an edit or a reindexing has given a job.
func (r *Runner) presentIndex(t *task) (none domain.Index, _ error) {
	stored, err := r.load([]ledger.Ref{{Stream: t.Stream, Position: t.Job.IndexedAt}})
	if err != nil {
		return none, err
	}
	commit, err := decode(&stored[0])
	if err != nil {
		return none, err
	}
	for _, e := range commit.Events {
		if index, gives := domain.IndexOf(e.Fact); gives && e.Job == t.Job.ID {
			return index, nil
		}
	}
	return none, damaged(errors.New("the commit that should hold its attributes has none"))
}

func (r *Runner) read(t *task, content domain.Content, inline []byte) ([]byte, error) {
	ctx := t.scope.Context()
	data, err := ledger.ReadContent(ctx, r.Blobs, content, inline)
	if err == nil {
		return data, nil
	}
	return retry.Forever(ctx, r.Logger, "load a payload", func() ([]byte, error) {
		data, err := ledger.ReadContent(ctx, r.Blobs, content, inline)
		if ledger.IsLost(err) {
			err = retry.Stop(damaged(err))
		}
		return data, err
	})
}

func decode(stored *ledger.Loaded) (domain.Commit, error) {
	if stored.Position == 0 {
		return domain.Commit{}, damaged(ledger.ErrNoContent)
	}
	commit, err := stored.Decode()
	if err != nil {
		return commit, damaged(err)
	}
	return commit, nil
}

func damaged(err error) error {
	return processors.Permanent(redact.Prefix("the job's payload cannot be loaded", err))
}
