package plan

import (
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Follow folds the log's next batch.
func (p *Plan) Follow(batch ledger.Batch) error {
	p.arrivals.bulk = len(batch.Commits) >= bulkCommits
	for i := range batch.Commits {
		if err := p.follow(&batch.Commits[i]); err != nil {
			return err
		}
	}
	p.through = max(p.through, batch.Through)
	p.cluster.Through = max(p.cluster.Through, p.through)
	p.conflicted = slices.DeleteFunc(p.conflicted, func(q *queueState) bool {
		if q.behind > p.through {
			return false
		}
		p.markDirty(q)
		return true
	})
	return nil
}

func (p *Plan) follow(stored *ledger.Commit) error {
	// Our own commit is folded when it is first heard of, here or by its receipt, so
	// that whatever came after it in its stream is folded after it too.
	if number, ours := p.writes.number(stored.ID); ours {
		p.written(number, stored.Position)
		return nil
	}
	control := stored.Stream == domain.ClusterStream || stored.Stream == domain.ControlStream
	queue, isQueue := domain.StreamQueue(stored.Stream)
	followed := isQueue && p.follows(queue) || domain.IsUnitStream(stored.Stream)
	isNews := control && stored.Position > p.cluster.Through || followed && stored.Position > p.loadedAt
	if !isNews {
		return nil
	}
	commit, err := stored.Decode()
	if err != nil {
		return err
	}
	if control {
		p.foldControl(commit)
	} else {
		p.fold(commit)
	}
	return nil
}

func (p *Plan) foldControl(commit domain.Commit) {
	p.cluster.Evolve(commit)
	p.noteOwned()
	if p.stale {
		return
	}
	// In the order of their names, so that the same inputs give the same effects.
	for _, stream := range slices.Sorted(maps.Keys(p.queues)) {
		p.markDirty(p.queues[stream])
	}
}

func (p *Plan) fold(commit domain.Commit) {
	first := commit.Events[0]
	if _, creates := first.Fact.(*domain.JobCreated); creates {
		job := &p.created
		job.Evolve(first, commit.Position)
		if !job.Plain() {
			p.Add(new(*job)) // its queue keeps the pointer
		} else if !p.arrive(commit.Stream, job) {
			p.Add(job)
		}
		return
	}
	if queue, ok := domain.StreamQueue(commit.Stream); ok && p.deferred.queues[queue] {
		p.wantFullLoad()
		return
	}
	q := p.queues[commit.Stream]
	if q == nil {
		return
	}
	if q.unit == nil {
		q.jobs.Evolve(commit)
		p.markDirty(q)
	} else {
		p.foldUnit(q, commit)
	}
	// An operator who restarts a job wants its destination tried now.
	if _, restarts := first.Fact.(*domain.JobRestarted); restarts && q.jobs.Len() > 0 {
		p.workers.typeState(q.jobs.Head().Type).outage.tryNow()
	}
}

// foldUnit also has the unit's queues looked at, if it has finished or counts differently in them.
func (p *Plan) foldUnit(q *queueState, commit domain.Commit) {
	urgency := q.unit.Urgency()
	q.jobs.Evolve(commit)
	p.markDirty(q)
	if !q.unit.State.Finished() && q.unit.Urgency() == urgency {
		return
	}
	for _, name := range q.unit.Queues {
		if queue := p.queues[domain.QueueStream(name)]; queue != nil {
			queue.jobs.Recount(q.unit)
			p.markDirty(queue)
		}
	}
}
