package plan

import (
	"time"

	"github.com/jobledger/jobledger/domain"
)

// Suspects go on in groups once single file has lasted this long and this many still wait.
const (
	singleFileTime = 3 * time.Second
	manySuspects   = 3
)

// GroupSize is how many suspects may run together: a sixth of the workers.
func GroupSize(concurrency int) int { return max(2, concurrency/6) }

// suspects reruns the jobs that were running on a node that died. They begin in single file,
// where a second death has one culprit. If that takes long, those with one death go on in groups,
// beside other jobs. A death then blacklists nobody, but narrows the suspects down to one group,
// whose members run in single file for as long as it takes.
type suspects struct {
	isolation isolation
	groupSize int
	grouping  bool
	waiting   fifo[suspect] // for a place in the group
	running   int           // in the group
}

// suspect is a queue that waits. It does so with its permit, or it might never have one at the moment when the node is empty.
type suspect struct {
	queue  *queueState
	deaths int
}

func newSuspect(q *queueState, job *domain.Job, t *typeState) suspect {
	t.permits.take()
	q.suspect = t
	return suspect{q, job.Deaths}
}

func (s suspect) release() *queueState {
	s.queue.suspect.permits.putBack()
	s.queue.suspect = nil
	return s.queue
}

// count is how many suspects run or wait.
func (s *suspects) count() int {
	n := s.running + s.waiting.len() + s.isolation.waiting.len()
	if s.isolation.running != nil {
		n++
	}
	return n
}

func (s *suspects) grouped(job *domain.Job) bool { return s.grouping && job.Deaths == 1 }

// groupHasRoom is false while a suspect is about that one more death would blacklist.
func (s *suspects) groupHasRoom() bool {
	single := &s.isolation
	return s.running < s.groupSize && !single.alone && single.waiting.len() == 0 && (single.running == nil || single.running.Job.Deaths == 1)
}

func (s *suspects) admit(q *queueState, job *domain.Job, t *typeState, live int, free bool, now time.Time) domain.Admission {
	if s.grouped(job) {
		if free && s.groupHasRoom() {
			return domain.Admitted
		}
		s.waiting.push(newSuspect(q, job, t))
		return domain.NotYet
	}
	if free && s.running == 0 && s.isolation.hasRoom(live) {
		if s.isolation.expired {
			return domain.Admitted
		}
		return domain.AdmittedAlone
	}
	s.isolation.enqueue(newSuspect(q, job, t), now)
	return domain.NotYet
}

func (s *suspects) nextQueue(live int) *queueState {
	switch {
	case s.isolation.waiting.len() > 0 && s.running == 0 && s.isolation.hasRoom(live):
		return s.isolation.waiting.pop().release()
	case s.waiting.len() > 0 && s.groupHasRoom():
		return s.waiting.pop().release()
	}
	return nil
}

func (s *suspects) start(a *Attempt, now time.Time) {
	a.grouped = s.grouped(&a.Job)
	if a.grouped {
		s.running++
	} else {
		s.isolation.start(a, now)
	}
}

func (s *suspects) retire(a *Attempt) {
	if a.grouped {
		s.running--
	}
	s.isolation.retire(a)
}

func (s *suspects) forgetWaiting() {
	for s.isolation.waiting.len() > 0 {
		s.isolation.waiting.pop().release()
	}
	for s.waiting.len() > 0 {
		s.waiting.pop().release()
	}
}

// regroup takes the suspects with one death out of single file, when it is time.
func (s *suspects) regroup(now time.Time) {
	if s.count() == 0 {
		s.grouping = false
	}
	single := &s.isolation
	if s.grouping || single.waiting.len() == 0 {
		return
	}
	if !single.expired && (single.waiting.len() < manySuspects || now.Sub(single.since) < singleFileTime) {
		return
	}
	s.grouping = true
	for range single.waiting.len() {
		next := single.waiting.pop()
		if next.deaths == 1 {
			s.waiting.push(next)
		} else {
			single.waiting.push(next)
		}
	}
}
