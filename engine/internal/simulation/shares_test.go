package simulation

import (
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/internal/attempt"
)

// checkShares holds a type that has just been given a worker to its share of the workers and the memory.
func (r *run) checkShares(jobType string) {
	var workers, large int
	var ofType, inAll int64
	for _, t := range r.tasks {
		var bytes int64
		if t.Job.PayloadSize > 128<<10 {
			bytes = min(t.Job.PayloadSize*int64(max(1, policies[t.Job.Type].Expansion)), jobMemory/2)
			large++
		}
		inAll += bytes
		if t.Job.Type == jobType {
			workers++
			ofType += bytes
		}
	}
	reserve := attempt.Reserve(r.node.concurrency)
	r.require(workers <= r.node.concurrency-reserve, "shares: %s holds %d of the workers of %s", jobType, workers, r.name)
	r.require(ofType <= jobMemory/2 && inAll <= jobMemory, "shares: %s holds %d bytes of the %d in use on %s", jobType, ofType, inAll, r.name)
	if reserve > 0 && workers == r.node.concurrency-reserve {
		r.note("a type is at its share", r.name)
	}
	if large > 1 {
		r.note("large jobs run together", r.name)
	}
}

// checkSuspects lets suspects run together only in a group, and only while another death would blacklist none of them.
func (r *run) checkSuspects() {
	suspects, deaths := 0, 0
	for _, t := range r.tasks {
		if t.Job.Deaths > 0 {
			suspects++
			deaths = max(deaths, t.Job.Deaths)
		}
	}
	if suspects > 1 {
		// One that began in single file may still be running beside the group.
		r.require(deaths == 1 && suspects <= plan.GroupSize(r.node.concurrency)+1, "suspects: %s runs %d, one with %d deaths", r.name, suspects, deaths)
		r.note("suspects run together", r.name)
	}
}

// checkEnding keeps the account of which refused jobs have been overtaken.
func (r *run) checkEnding(a *plan.Attempt, ending domain.Ending) {
	j := r.record.byID[a.Job.ID]
	switch {
	case a.Job.Run != r.name:
	case ending.Unavailable:
		j.blamable[a.Job.Attempt] = j.refusals[r.name] && ending.Ambiguous && ending.RetryAt.IsZero()
		j.refusals[r.name] = false
	case ending.Error == "" && ending.Interruption == "":
		for _, other := range r.record.jobs {
			if _, refused := other.refusals[r.name]; refused && other.Type == j.Type {
				other.refusals[r.name] = true
			}
		}
	}
}

func (w *world) checkFailure(j *job, failed *domain.JobFailed) {
	if failed.Error == "away" && !failed.Unavailable {
		w.require(j.blamable[failed.Attempt], "outages: %v uses an attempt though nothing got through since its last refusal", j)
		w.note("a refusal uses an attempt", j.String())
	}
}

// checkCleared shows that no job is left with the blame for a run that came back.
func (w *world) checkCleared() {
	for _, j := range w.record.jobs {
		for _, r := range w.runs {
			blamed := slices.Contains(j.diedOn, r.name) || slices.Contains(j.DiedOn, r.name)
			w.require(j.finished || !r.cameBack || !blamed, "suspects: %v is blamed for the death of %s, which came back", j, r.name)
		}
	}
}
