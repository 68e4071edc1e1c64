package jobs

import (
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// maxParked bounds the waiting jobs that a rebuild keeps in memory, at about 100 bytes each.
const maxParked = 1_500_000

// parked is jobs that only wait for their turn, in a form that the garbage collector need not look at.
// A rebuild that passes a long backlog then does not have to read those jobs back.
type parked struct {
	jobs    map[uuid.UUID]parkedJob
	types   []string
	numbers map[string]int32 // of the types
}

// parkedJob lacks the queue, which the stream of the job's next event names.
type parkedJob struct {
	position, last domain.Position
	createdMicros  int64
	size, jobType  int32
}

// add takes a job whose row has been dealt with, if it can.
func (p *parked) add(j *job) bool {
	queued := j.State == domain.Queued && len(j.trail) == 2
	if !j.Plain() || (!j.fresh() && !queued) || len(p.jobs) >= maxParked || j.PayloadSize != int64(int32(j.PayloadSize)) {
		return false
	}
	if p.jobs == nil {
		p.jobs, p.numbers = map[uuid.UUID]parkedJob{}, map[string]int32{}
	}
	number, known := p.numbers[j.Type]
	if !known {
		number, p.types = int32(len(p.types)), append(p.types, j.Type)
		p.numbers[j.Type] = number
	}
	p.jobs[j.ID] = parkedJob{j.Position, j.last, j.createdAt.UnixMicro(), int32(j.PayloadSize), number}
	return true
}

// parkNew takes in a sketch's fresh job without its ever being among the changed ones, if it can.
func (f *fold) parkNew(c *changes, commit *domain.Commit, created *domain.Event) bool {
	j := job{createdAt: commit.At, last: commit.Position}
	if j.Evolve(*created, commit.Position); !f.parked.add(&j) {
		return false
	}
	f.rider.Observe(commit.At, created, Known{Type: j.Type, CreatedAt: commit.At})
	c.count(&j, 1)
	return true
}

// unpark gives a job back, or nil.
func (f *fold) unpark(id uuid.UUID, stream string) *job {
	found, ok := f.parked.jobs[id]
	if !ok {
		return nil
	}
	delete(f.parked.jobs, id)
	queue, _ := domain.StreamQueue(stream)
	j := f.remember(id, f.parked.types[found.jobType], time.UnixMicro(found.createdMicros))
	if j.makeFresh(found.position, queue, int64(found.size)); found.last != found.position {
		j.State, j.last, j.trail, j.hasRow = domain.Queued, found.last, append(j.trail, int64(found.last)), true
	}
	return j
}
