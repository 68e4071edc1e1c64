package jobs

import "slices"

// postponed is the writes that wait for the last part of a transaction. A job that
// starts in one part and ends in a later one then never gets a row that says it runs.
type postponed struct {
	jobs   []*job // those that have changed, are unfinished, and have no row
	queues map[string]queueChange
	busy   map[string]bool // the first queues of those jobs
}

// newChanges returns those of a part, which go on from the postponed changes of queues.
func (f *fold) newChanges() *changes {
	c := newChanges(f.bulk)
	if f.postponed.queues != nil {
		c.queues = f.postponed.queues
	}
	return c
}

// addJobs takes the jobs that a part has changed, whose rows are about to be deleted.
func (p *postponed) addJobs(changed []*job) {
	p.jobs = slices.DeleteFunc(p.jobs, func(j *job) bool { return j.State.Finished() })
	for _, j := range changed {
		j.touched, j.hasRow = false, false
		if !j.postponed && !j.State.Finished() {
			j.postponed = true
			p.jobs = append(p.jobs, j)
		}
	}
}

// keepQueues keeps the changes of the queues in which a postponed job stands, and returns the others.
func (p *postponed) keepQueues(changed map[string]queueChange) (due map[string]queueChange) {
	if p.busy == nil {
		p.busy = map[string]bool{}
	}
	for _, j := range p.jobs {
		p.busy[j.Queues[0]] = true
	}
	due = map[string]queueChange{}
	for name, change := range changed {
		if !p.busy[name] {
			due[name] = change
			delete(changed, name)
		}
	}
	p.queues = changed
	clear(p.busy)
	return due
}

// end returns the postponed jobs, and forgets everything.
func (p *postponed) end() []*job {
	jobs := p.jobs
	*p = postponed{}
	for _, j := range jobs {
		j.postponed = false
	}
	return jobs
}
