package query

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

// Verdict answers whether all of a flow's deliveries have arrived.
type Verdict string

// The verdicts. The first that applies is given.
const (
	FlowFailed   Verdict = "FAILED"
	FlowOpen     Verdict = "OPEN"
	FlowGivenUp  Verdict = "GIVEN_UP"
	FlowUnknown  Verdict = "UNKNOWN" // some of its jobs are forgotten, hidden or past the limit
	FlowIgnored  Verdict = "IGNORED"
	FlowComplete Verdict = "COMPLETE"
)

// Flow is a message and all that came of it, as one caller sees it.
type Flow struct {
	ID      uuid.UUID // its first job that the caller sees
	Verdict Verdict
	// OutcomeCounts counts the jobs that are not replaced.
	OutcomeCounts
	JobCount  int
	Forgotten bool // its jobs name others that the ledger no longer has
	Hidden    bool // it has jobs that the caller does not see
	Truncated bool // it has more than MaxTraced jobs, and only the oldest are judged
	AsOf      AsOf

	roots []*TracedJob
	jobs  []*TracedJob    // oldest first
	began domain.Position // of the job that ID names
	read  int             // its jobs, with the hidden ones
}

// TracedJob is a job in its flow's tree.
type TracedJob struct {
	FlowJob
	Outcome domain.Outcome
	// Replaced says that it no longer counts: it has a later copy, or a later copy of a job above it has made its branch anew.
	Replaced           bool
	ForgottenFollowUps int
	Above              *TracedJob // its parent, unless that is forgotten or hidden
	Level              int        // how many jobs of the tree are above it

	below    []*TracedJob
	remade   bool            // its branch is made anew
	original domain.Position // of the first of its copies that is known
}

// message names a job together with its copies.
func (j *FlowJob) message() uuid.UUID { return cmp.Or(j.Original, j.ID) }

// judgeFlow takes a flow's jobs, oldest first. It judges them all, and then leaves out what the caller does not see.
func judgeFlow(jobs []FlowJob, truncated bool, caller auth.Principal) *Flow {
	flow := &Flow{Truncated: truncated, read: len(jobs)}
	all := flow.link(jobs)
	markReplaced(all)
	for _, j := range all {
		if truncated {
			j.ForgottenFollowUps = 0 // they lie past the limit
		}
		flow.Forgotten = flow.Forgotten || j.ForgottenFollowUps > 0
		if !caller.Sees(j.Type) {
			flow.Hidden = true
			continue
		}
		if caller.Limited() {
			j.ForgottenFollowUps = 0 // they may be of any type
		}
		if j.Above != nil && !caller.Sees(j.Above.Type) {
			j.Above = nil
		}
		flow.add(j)
	}
	flow.Verdict = flow.verdict()
	return flow
}

// link gives each job its parent, and notes whether any job that they name is missing.
func (f *Flow) link(jobs []FlowJob) []*TracedJob {
	all := make([]*TracedJob, len(jobs))
	byID := make(map[uuid.UUID]*TracedJob, len(jobs))
	originals := map[uuid.UUID]domain.Position{}
	for i, job := range jobs {
		originals[job.message()] = cmp.Or(originals[job.message()], job.Position)
		j := &TracedJob{
			FlowJob: job, Outcome: domain.OutcomeOf(job.State, job.Ignored != "", job.Awaits),
			ForgottenFollowUps: job.FollowUps - job.Awaited, Above: byID[job.Parent], original: originals[job.message()],
		}
		for _, named := range []uuid.UUID{job.Origin, job.Parent, job.CopyOf} {
			f.Forgotten = f.Forgotten || named != uuid.Nil && byID[named] == nil
		}
		if j.Above != nil && job.CopyOf == uuid.Nil {
			j.Above.ForgottenFollowUps--
		}
		all[i], byID[job.ID] = j, j
	}
	return all
}

// markReplaced judges each message by its latest copy. A copy need not make all follow-ups anew, so those of an
// earlier one count until a later one has made some of their type. A job that is unfinished always counts.
func markReplaced(jobs []*TracedJob) {
	type route struct {
		parent  uuid.UUID
		jobType string
	}
	latest := map[route]domain.Position{} // the last copy of the parent that took the route
	for _, j := range jobs {
		if j.Above != nil {
			taken := route{j.Above.message(), j.Type}
			latest[taken] = max(latest[taken], j.Above.Position)
		}
	}
	for _, j := range jobs {
		if j.Above != nil {
			j.remade = j.Above.remade || latest[route{j.Above.message(), j.Type}] > j.Above.Position
		}
		j.Replaced = (j.Copied || j.remade) && !j.Open()
	}
}

func (f *Flow) add(j *TracedJob) {
	if len(f.jobs) == 0 {
		f.ID, f.began = j.ID, j.Position
	}
	f.jobs = append(f.jobs, j)
	f.JobCount++
	if !j.Replaced {
		f.OutcomeCounts.add(j.Outcome, 1)
	}
	if j.Above == nil {
		f.roots = append(f.roots, j)
		return
	}
	j.Level = j.Above.Level + 1
	j.Above.below = append(j.Above.below, j)
}

func (f *Flow) verdict() Verdict {
	switch {
	case f.Failed > 0:
		return FlowFailed
	case f.Open > 0:
		return FlowOpen
	case f.GivenUp > 0:
		return FlowGivenUp
	case f.Forgotten || f.Hidden || f.Truncated:
		return FlowUnknown
	case f.Ignored > 0:
		return FlowIgnored
	}
	return FlowComplete
}

// Tree returns up to limit jobs, each followed by those below it and then by its copies.
// Of a larger flow it chooses the jobs that need attention, with those above them, and then the oldest.
func (f *Flow) Tree(limit int) (tree []*TracedJob) {
	chosen := map[*TracedJob]bool{}
	choose := func(wanted func(*TracedJob) bool) {
		for _, j := range f.jobs {
			var path []*TracedJob
			for next := j; wanted(j) && next != nil && !chosen[next]; next = next.Above {
				path = append(path, next)
			}
			if len(chosen)+len(path) > limit {
				continue
			}
			for _, step := range path {
				chosen[step] = true
			}
		}
	}
	for _, outcome := range []domain.Outcome{domain.OutcomeFailed, domain.OutcomeGivenUp, domain.OutcomeOpen} {
		choose(func(j *TracedJob) bool { return !j.Replaced && j.Outcome == outcome })
	}
	choose(func(*TracedJob) bool { return true })

	var walk func([]*TracedJob)
	walk = func(siblings []*TracedJob) {
		for _, j := range slices.SortedStableFunc(slices.Values(siblings), byOriginal) {
			if chosen[j] {
				tree = append(tree, j)
				walk(j.below)
			}
		}
	}
	walk(f.roots)
	return tree
}

func byOriginal(a, b *TracedJob) int { return cmp.Compare(a.original, b.original) }
