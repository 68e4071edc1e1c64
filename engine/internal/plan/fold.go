package plan

import (
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Follow folds the log's next batch.
func (p *Plan) Follow(batch ledger.Batch) error {
	for i := range batch.Commits {
		if err := p.follow(&batch.Commits[i]); err != nil {
			return err
		}
	}
	p.through = max(p.through, batch.Through)
	p.cluster.Through = max(p.cluster.Through, p.through)
	p.beaten = slices.DeleteFunc(p.beaten, func(l *lane) bool {
		if l.behind > p.through {
			return false
		}
		p.touch(l)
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
	switch {
	case control && stored.Position > p.cluster.Through:
	case (isQueue && p.follows(queue) || domain.IsUnitStream(stored.Stream)) && stored.Position > p.loadedAt:
	default:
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
	if p.noteOwned(); p.stale {
		return
	}
	// In the order of their names, so that the same inputs give the same effects.
	for _, stream := range slices.Sorted(maps.Keys(p.lanes)) {
		p.touch(p.lanes[stream])
	}
}

func (p *Plan) fold(commit domain.Commit) {
	first := commit.Events[0]
	if _, creates := first.Fact.(*domain.JobCreated); creates {
		job := new(domain.Job)
		job.Evolve(first, commit.Position)
		p.Add(job)
		return
	}
	if queue, ok := domain.StreamQueue(commit.Stream); ok && p.aside.queues[queue] {
		p.wantWhole()
		return
	}
	l := p.lanes[commit.Stream]
	if l == nil {
		return
	}
	l.queue.Evolve(commit)
	p.touch(l)
	if l.unit != nil && l.unit.State.Finished() {
		for _, queue := range l.unit.Queues {
			p.touch(p.lanes[domain.QueueStream(queue)])
		}
	}
	// An operator who restarts a job wants its destination tried now.
	if _, restarts := first.Fact.(*domain.JobRestarted); restarts && l.queue.Len() > 0 {
		p.workers.gate(l.queue.Head().Type).outage.tryNow()
	}
}
