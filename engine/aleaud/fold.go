package aleaud

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// job is one that bears on an IDoc's status.
type job struct {
	domain.Job
	first    uuid.UUID // names its arrival
	original uuid.UUID // itself, unless it is a copy
	parent   uuid.UUID // of the original
	since    domain.Position
	ignored  bool
	// replaced says that it has a later copy, or that a later copy of a job above it makes its follow-ups anew.
	replaced bool
	// alreadyMade is the types of the follow-ups that a copy leaves out, so that the earlier ones go on counting.
	alreadyMade []string
}

// standing counts a job that was replaced only for as long as it is unfinished.
func (j *job) standing() standing {
	switch {
	case j.State == domain.Failed || j.State == domain.Blacklisted:
		return failed
	case !j.State.Finished():
		return open
	case j.replaced:
		return done
	case j.State == domain.Archived:
		return givenUp
	case j.ignored && j.parent == uuid.Nil:
		return ignored
	}
	return done
}

// arrival is the submitted jobs of one domain.Acknowledgement, as far as one batch of commits has them.
type arrival struct {
	*domain.Acknowledgement
	jobType string
	seen    int
	since   domain.Position
}

// fold works out what a batch of commits changes.
type fold struct {
	known    map[uuid.UUID]*job // at first, the stored jobs that the commits name
	changed  map[uuid.UUID]*job
	arrivals map[uuid.UUID]*arrival
	// These hold arrivals, by their first jobs: those whose status may have changed, and those that have a new copy.
	due, copied map[uuid.UUID]bool
}

func newFold(stored []*job) *fold {
	f := &fold{
		known: map[uuid.UUID]*job{}, changed: map[uuid.UUID]*job{}, arrivals: map[uuid.UUID]*arrival{},
		due: map[uuid.UUID]bool{}, copied: map[uuid.UUID]bool{},
	}
	for _, j := range stored {
		f.known[j.ID] = j
	}
	return f
}

// namedIn returns the jobs that a fold of the commits has to know, where they are stored.
func namedIn(commits []domain.Commit) (ids []uuid.UUID) {
	for _, commit := range commits {
		for _, e := range commit.Events {
			ids = append(ids, e.Job)
			if created, ok := e.Fact.(*domain.JobCreated); ok && created.CopyOf != uuid.Nil {
				ids = append(ids, created.CopyOf)
			}
		}
	}
	return slices.Compact(ids)
}

func (f *fold) apply(e domain.Event, at domain.Position) {
	if created, ok := e.Fact.(*domain.JobCreated); ok && f.known[e.Job] == nil {
		f.create(e.Job, created, at)
	}
	j := f.known[e.Job]
	if j == nil || j.State.Finished() {
		return
	}
	if _, arrives := e.Fact.(*domain.JobCreated); arrives && j.replaced {
		f.copied[j.first] = true // only now is its type known, which may be one that the copies leave out
	}
	before := j.standing()
	j.Evolve(e, at)
	if success, ok := e.Fact.(*domain.JobSucceeded); ok {
		j.ignored = success.Ignored != ""
		f.expect(j, success.FollowUps, at)
	}
	f.changed[j.ID] = j
	if j.standing() != before {
		f.due[j.first] = true
	}
}

func (f *fold) create(id uuid.UUID, created *domain.JobCreated, at domain.Position) {
	if source := f.known[created.CopyOf]; source != nil {
		copied := &job{first: source.first, original: source.original, parent: source.parent, since: at}
		for _, made := range created.AlreadyMade {
			copied.alreadyMade = append(copied.alreadyMade, made.Type)
		}
		f.add(id, copied)
		f.copied[source.first] = true
		return
	}
	a := created.Acknowledgement
	if a == nil {
		return
	}
	if f.arrivals[a.First] == nil {
		f.arrivals[a.First] = &arrival{Acknowledgement: a, jobType: created.Type, since: at}
	}
	f.arrivals[a.First].seen++
	f.add(id, &job{first: a.First, original: id, since: at})
}

// expect enters a job's follow-ups with its success, so that its flow is open while they do not exist.
func (f *fold) expect(parent *job, followUps *domain.FollowUps, at domain.Position) {
	if followUps == nil {
		return
	}
	for i := range followUps.Count {
		id := followUps.ID(i)
		f.add(id, &job{first: parent.first, original: id, parent: parent.ID, since: at, replaced: parent.replaced})
	}
}

func (f *fold) add(id uuid.UUID, j *job) {
	j.ID, j.State = id, domain.Created
	f.known[id], f.changed[id] = j, j
	f.due[j.first] = true
}

// markReplaced takes all jobs of some arrivals, and returns those whose mark it has changed.
func markReplaced(jobs []*job) (changed []*job) {
	slices.SortFunc(jobs, func(a, b *job) int { return cmp.Compare(a.since, b.since) }) // parents come first
	chains := map[uuid.UUID][]*job{}
	laterCopies := map[uuid.UUID][]*job{}
	for _, j := range slices.Backward(jobs) {
		laterCopies[j.ID] = chains[j.original]
		chains[j.original] = append(chains[j.original], j)
	}
	remade := map[uuid.UUID]bool{}
	for _, j := range jobs {
		makesAnew := func(copied *job) bool { return !slices.Contains(copied.alreadyMade, j.Type) }
		remade[j.ID] = remade[j.parent] || slices.ContainsFunc(laterCopies[j.parent], makesAnew)
		if replaced := remade[j.ID] || len(laterCopies[j.ID]) > 0; replaced != j.replaced {
			j.replaced = replaced
			changed = append(changed, j)
		}
	}
	return changed
}
