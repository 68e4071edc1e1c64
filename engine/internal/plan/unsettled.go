package plan

import (
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// Unsettled is a job that this run has started, or may have, and whose ending it does not know to be on record.
type Unsettled struct {
	ID     uuid.UUID
	Stream string
	After  domain.Position // the job had not finished by then
}

// Unsettled may return two jobs of a stream: a commit in flight ends one and starts the next.
func (p *Plan) Unsettled() (jobs []Unsettled) {
	for _, stream := range p.attemptStreams() {
		if a := p.attempts[stream]; !a.foreign {
			jobs = append(jobs, Unsettled{a.Job.ID, stream, a.Job.StartedAt})
		}
	}
	for _, number := range slices.Sorted(maps.Keys(p.writes.inFlight)) {
		w := p.writes.inFlight[number]
		if a := w.starts; a != nil && (w.ends == nil || w.ends.Job.ID != a.Job.ID) {
			jobs = append(jobs, Unsettled{a.Job.ID, a.Stream, p.through})
		}
	}
	return jobs
}
