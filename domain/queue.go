package domain

import (
	"cmp"
	"slices"
	"unique"

	"github.com/google/uuid"
)

// Queue is the unfinished jobs of one stream, in order: those of a queue, or a
// unit by itself.
type Queue struct {
	queues  []string // its own name; none for a unit's stream
	entries []entry
	epoch   uint64 // the highest that has written here
	found   int    // where the last search ended; events about waiting jobs tend to come in order
	queued  int    // no job before this index lacks its JobQueued

	urgencies urgencies
	spare     *Job // the memory of a job that has finished, for the next one that is expanded
}

// entry keeps a plain waiting job in a sixth of a Job's memory.
type entry struct {
	id       uuid.UUID
	position Position
	size     int64
	jobType  unique.Handle[string]
	queued   bool
	priority Priority
	urgency  Priority // as it is counted in urgencies
	expanded bool     // the queue has made job itself, so nobody else holds it
	job      *Job     // set when the job is not plain; the fields from size to priority are then stale
}

// NewQueue returns the empty state of a queue's or a unit's stream.
func NewQueue(stream string) *Queue {
	if name, ok := StreamQueue(stream); ok {
		return &Queue{queues: []string{name}}
	}
	return &Queue{}
}

// Add puts an unfinished job at the end. A unit is added to its own stream and,
// by the same pointer, to each of its queues, which thus see it evolve.
func (q *Queue) Add(job *Job) {
	e := entry{id: job.ID, position: job.Position, urgency: job.Urgency()}
	q.urgencies.add(e.urgency, 1)
	if job.Plain() {
		e.size, e.jobType = job.PayloadSize, unique.Make(job.Type)
		e.queued, e.priority = job.State == Queued, job.Priority
	} else {
		e.job = job
	}
	q.entries = append(q.entries, e)
}

// Len is the number of unfinished jobs.
func (q *Queue) Len() int {
	q.dropFinished()
	return len(q.entries)
}

// Head returns the first unfinished job, or nil. The caller must not change it, nor keep it beyond its end.
func (q *Queue) Head() *Job {
	if q.Len() == 0 {
		return nil
	}
	return q.expand(0)
}

// Behind returns the positions of at most n jobs that wait behind the head, up to the first unit.
func (q *Queue) Behind(n int) (positions []Position) {
	for i := 1; i <= n && i < q.Len() && (q.entries[i].job == nil || !q.entries[i].job.IsUnit()); i++ {
		positions = append(positions, q.entries[i].position)
	}
	return positions
}

// Evolve folds a commit of the stream. Events of jobs that it does not hold,
// such as the leftovers of purged ones, change nothing.
func (q *Queue) Evolve(c Commit) {
	for _, e := range c.Events {
		switch fact := e.Fact.(type) {
		case *JobCreated:
			job := new(Job)
			job.Evolve(e, c.Position)
			q.Add(job)
			continue
		case *JobDispatched:
			q.epoch = max(q.epoch, fact.Epoch)
		case *JobStarted:
			q.epoch = max(q.epoch, fact.Epoch)
		case *JobDependencyFinished:
			q.seek(fact.Place)
		case *JobReindexed:
			if !q.seek(fact.Place) { // most are of finished jobs, and must not each cost a walk through the queue
				continue
			}
		}
		i, ok := q.find(e.Job)
		if !ok {
			continue
		}
		if _, queued := e.Fact.(*JobQueued); queued && q.entries[i].job == nil {
			q.entries[i].queued = true
		} else {
			q.expand(i).Evolve(e, c.Position)
			q.recount(i)
		}
	}
}

// seek makes the next search begin at a place, and reports whether a job stands there.
func (q *Queue) seek(place Position) (taken bool) {
	q.found, taken = slices.BinarySearchFunc(q.entries, place, func(e entry, at Position) int { return cmp.Compare(e.position, at) })
	return taken
}

func (q *Queue) find(id uuid.UUID) (int, bool) {
	if q.Len() == 0 || id == uuid.Nil {
		return 0, false
	}
	if q.entries[0].id == id {
		return 0, true
	}
	for n := range len(q.entries) {
		if i := (q.found + n) % len(q.entries); q.entries[i].id == id {
			q.found = i
			return i, true
		}
	}
	return 0, false
}

// at returns a copy of the job at an index.
func (q *Queue) at(i int) Job {
	e := &q.entries[i]
	if e.job != nil {
		return *e.job
	}
	job := Job{ID: e.id, Position: e.position, Type: e.jobType.Value(), Queues: q.queues, State: Created, PayloadSize: e.size, Priority: e.priority}
	if e.queued {
		job.State = Queued
	}
	return job
}

// expand returns the job at an index, and keeps it as a whole Job from then on.
func (q *Queue) expand(i int) *Job {
	e := &q.entries[i]
	if e.job != nil {
		return e.job
	}
	job := q.spare
	q.spare = nil
	if job == nil {
		job = new(Job)
	}
	*job = q.at(i)
	e.job, e.expanded = job, true
	return job
}

// dropFinished looks at the front only, because only a head can finish.
func (q *Queue) dropFinished() {
	for len(q.entries) > 0 && q.entries[0].job != nil && q.entries[0].job.State.Finished() {
		q.urgencies.add(q.entries[0].urgency, -1)
		if q.entries[0].expanded {
			q.spare = q.entries[0].job
		}
		q.entries[0] = entry{}
		q.entries = q.entries[1:]
		q.found, q.queued = max(q.found-1, 0), max(q.queued-1, 0)
	}
}

// hasOwnStream reports whether the job is a unit that holds a place here but has its
// events in a stream of its own.
func (q *Queue) hasOwnStream(job *Job) bool { return job.IsUnit() && len(q.queues) > 0 }

// lacksQueued reports whether JobQueued is still to be written here for the job at an index.
func (q *Queue) lacksQueued(i int) bool {
	if job := q.entries[i].job; job != nil {
		return job.State == Created && !q.hasOwnStream(job)
	}
	return !q.entries[i].queued
}

// firstUnqueued returns the first index from which jobs may lack their JobQueued.
func (q *Queue) firstUnqueued() int {
	for q.queued < len(q.entries) && !q.lacksQueued(q.queued) {
		q.queued++
	}
	return q.queued
}
