package domain

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
)

// Priority chooses among queues, and never within one. Zero means that none was given: the job then
// takes its type's or its parent's, and otherwise counts as normal.
type Priority uint8

// The priorities, of which a greater one is more urgent.
const (
	LowPriority Priority = iota + 1
	NormalPriority
	HighPriority
)

var priorityNames = [...]string{LowPriority: "low", NormalPriority: "normal", HighPriority: "high"}

// ParsePriority reads high, normal or low, in any case.
func ParsePriority(text string) (Priority, error) {
	for p := LowPriority; p <= HighPriority; p++ {
		if strings.EqualFold(text, priorityNames[p]) {
			return p, nil
		}
	}
	return 0, fmt.Errorf("the priority is %.60q; it must be high, normal or low", text)
}

// Check refuses a number that is no priority.
func (p Priority) Check() error {
	if p > HighPriority {
		return fmt.Errorf("the priority is %d; it must be HighPriority, NormalPriority, LowPriority or zero", uint8(p))
	}
	return nil
}

// OrNormal returns the priority as it counts.
func (p Priority) OrNormal() Priority { return cmp.Or(p, NormalPriority) }

// String returns the priority's name, which is empty if none was given.
func (p Priority) String() string {
	if p > HighPriority {
		return fmt.Sprintf("Priority(%d)", uint8(p))
	}
	return priorityNames[p]
}

// MarshalText returns the priority's name.
func (p Priority) MarshalText() ([]byte, error) { return []byte(p.String()), p.Check() }

// UnmarshalText is ParsePriority.
func (p *Priority) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePriority(string(text))
	return err
}

// Urgency is what the job counts for in its queues. One that is to be archived will not run, and so
// counts as low. A unit counts at least as much as the jobs behind it in the queues that it heads.
func (j *Job) Urgency() Priority {
	urgency := j.Priority.OrNormal()
	if j.ArchiveRequest != nil {
		urgency = LowPriority
	}
	for _, behind := range j.Raised {
		urgency = max(urgency, behind)
	}
	return urgency
}

// raise notes what waits behind a unit in one of its queues.
func (j *Job) raise(queue string, behind Priority) {
	if j.Raised[queue] == behind {
		return
	}
	raised := map[string]Priority{}
	maps.Copy(raised, j.Raised)
	raised[queue] = behind
	if behind == 0 {
		delete(raised, queue)
	}
	j.Raised = raised
}

// urgencies counts a queue's jobs that are not normal, so that its priority takes no walk through them.
type urgencies struct{ low, high int32 }

func (u *urgencies) add(urgency Priority, n int32) {
	switch urgency {
	case LowPriority:
		u.low += n
	case HighPriority:
		u.high += n
	default:
	}
}

// AllNormal reports whether every job of the queue counts as normal.
func (q *Queue) AllNormal() bool { return q.urgencies == urgencies{} }

// PriorityFrom returns the greatest urgency among the jobs from a place on, or low if there are none.
// Its cost grows with the number of jobs before that place.
func (q *Queue) PriorityFrom(place Position) Priority {
	rest, counts := q.entries, q.urgencies
	for len(rest) > 0 && rest[0].position < place {
		counts.add(rest[0].urgency, -1)
		rest = rest[1:]
	}
	switch {
	case counts.high > 0:
		return HighPriority
	case int(counts.low) < len(rest):
		return NormalPriority
	}
	return LowPriority
}

// Recount takes note that a unit's urgency has changed, which happens in the unit's own stream.
func (q *Queue) Recount(unit *Job) {
	if q.seek(unit.Position) {
		q.recount(q.found)
	}
}

func (q *Queue) recount(i int) {
	e := &q.entries[i]
	q.urgencies.add(e.urgency, -1)
	e.urgency = q.expand(i).Urgency()
	q.urgencies.add(e.urgency, 1)
}
