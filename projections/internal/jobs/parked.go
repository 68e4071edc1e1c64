package jobs

import (
	"math"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// These bound the waiting jobs that a fold keeps in memory, at about 100 bytes each.
const (
	maxParked     = 150_000
	maxBulkParked = 1_500_000
)

// parked is jobs that only wait for their turn, in a form that the garbage collector need not look at.
// They then need not be read back when their turn comes.
type parked struct {
	limit   int
	jobs    map[uuid.UUID]parkedJob
	types   []string
	numbers map[string]uint16 // of the types
}

// parkedJob lacks the queue, which the stream of the job's next event names.
type parkedJob struct {
	position, last domain.Position
	createdMicros  int64
	size           int32
	jobType        uint16
	priority       domain.Priority
}

// add takes a job whose row has been dealt with, if it can.
func (p *parked) add(j *job) bool {
	queued := j.State == domain.Queued && len(j.trail) == 2
	return j.Plain() && (j.fresh() || queued) && p.put(j.ID, j.Position, j.last, j.createdAt.UnixMicro(), j.PayloadSize, j.Type, j.Priority)
}

func (p *parked) put(id uuid.UUID, position, last domain.Position, createdMicros, size int64, jobType string, priority domain.Priority) bool {
	if len(p.jobs) >= p.limit || size != int64(int32(size)) || len(p.types) > math.MaxUint16 {
		return false
	}
	if p.jobs == nil {
		p.jobs, p.numbers = map[uuid.UUID]parkedJob{}, map[string]uint16{}
	}
	number, known := p.numbers[jobType]
	if !known {
		number, p.types = uint16(len(p.types)), append(p.types, jobType)
		p.numbers[jobType] = number
	}
	p.jobs[id] = parkedJob{position, last, createdMicros, int32(size), number, priority}
	return true
}

func (p *parked) has(id uuid.UUID) bool {
	_, found := p.jobs[id]
	return found
}

// parkNew parks a job that a bulk load sees created, so that no row is written for it yet. It reports whether there was room.
func (f *fold) parkNew(c *changes, commit *domain.Commit, created *domain.Event) bool {
	j := job{createdAt: commit.At, last: commit.Position}
	j.Evolve(*created, commit.Position)
	if !f.parked.add(&j) {
		return false
	}
	f.extension.Observe(commit.At, created, Known{Type: j.Type, CreatedAt: commit.At})
	c.count(&j, 1)
	return true
}

// unpark takes a job out of the parked ones and returns it, or nil.
func (f *fold) unpark(id uuid.UUID, stream string) *job {
	found, ok := f.parked.jobs[id]
	if !ok {
		return nil
	}
	delete(f.parked.jobs, id)
	queue, _ := domain.StreamQueue(stream)
	j := f.remember(id, f.parked.types[found.jobType], time.UnixMicro(found.createdMicros))
	j.hasRow, j.Priority = !f.bulk, found.priority
	j.makeFresh(found.position, queue, int64(found.size))
	if found.last != found.position {
		j.State = domain.Queued
		j.last = found.last
		j.trail = append(j.trail, int64(found.last))
		j.hasRow = true
	}
	return j
}
