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
	quiet     quiet
	groupSize int
	grouping  bool
	waiting   fifo[suspect] // for a place in the group
	running   int           // in the group
}

// suspect is a lane that waits. It does so with its permit, or a quiet could never meet one.
type suspect struct {
	lane   *lane
	deaths int
}

func detain(l *lane, job *domain.Job, g *gate) suspect {
	g.permits.take()
	l.suspect = g
	return suspect{l, job.Deaths}
}

func (s suspect) release() *lane {
	s.lane.suspect.permits.putBack()
	s.lane.suspect = nil
	return s.lane
}

// count is how many suspects run or wait.
func (s *suspects) count() int {
	n := s.running + s.waiting.len() + s.quiet.waiting.len()
	if s.quiet.running != nil {
		n++
	}
	return n
}

func (s *suspects) grouped(job *domain.Job) bool { return s.grouping && job.Deaths == 1 }

// groupHasRoom is false while a suspect is about that one more death would blacklist.
func (s *suspects) groupHasRoom() bool {
	q := &s.quiet
	return s.running < s.groupSize && !q.alone && q.waiting.len() == 0 && (q.running == nil || q.running.Job.Deaths == 1)
}

func (s *suspects) admit(l *lane, job *domain.Job, g *gate, live int, free bool, now time.Time) domain.Admission {
	if s.grouped(job) {
		if free && s.groupHasRoom() {
			return domain.Admitted
		}
		s.waiting.push(detain(l, job, g))
		return domain.NotYet
	}
	if free && s.running == 0 && s.quiet.hasRoom(live) {
		if s.quiet.crowded {
			return domain.Admitted
		}
		return domain.AdmittedAlone
	}
	s.quiet.lineUp(detain(l, job, g), now)
	return domain.NotYet
}

func (s *suspects) summon(live int) *lane {
	switch {
	case s.quiet.waiting.len() > 0 && s.running == 0 && s.quiet.hasRoom(live):
		return s.quiet.waiting.pop().release()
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
		s.quiet.start(a, now)
	}
}

func (s *suspects) retire(a *Attempt) {
	if a.grouped {
		s.running--
	}
	s.quiet.retire(a)
}

func (s *suspects) forgetWaiting() {
	for s.quiet.waiting.len() > 0 {
		s.quiet.waiting.pop().release()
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
	q := &s.quiet
	if s.grouping || q.waiting.len() == 0 {
		return
	}
	if !q.crowded && (q.waiting.len() < manySuspects || now.Sub(q.since) < singleFileTime) {
		return
	}
	s.grouping = true
	for range q.waiting.len() {
		next := q.waiting.pop()
		if next.deaths == 1 {
			s.waiting.push(next)
		} else {
			q.waiting.push(next)
		}
	}
}
