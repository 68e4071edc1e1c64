package jobs

import (
	"time"

	"github.com/jobledger/jobledger/domain"
)

// changes is what a batch does to the tables.
type changes struct {
	finished []*job  // those that the writer has yet to get
	jobs     []*job  // every job that was touched
	replaced []int64 // the positions of those that have a row already
	counts   map[countKey]int64
	queues   map[string]queueChange
	indexes  []newIndex
	late     []lateReport
	bulk     bool
}

type countKey struct {
	span, start int64
	jobType     string
	state       domain.State
	node        string
}

type queueChange struct {
	jobs, unfinished    int64
	reblocked           bool // the fields below replace the stored ones
	cause               string
	blockedAt, causedAt time.Time
}

func newChanges(bulk bool) *changes {
	return &changes{counts: map[countKey]int64{}, queues: map[string]queueChange{}, bulk: bulk}
}

func (c *changes) create(j *job, queues []string) {
	j.touched, c.jobs = true, append(c.jobs, j)
	c.tally(queues, 1, 1)
}

// tally adds to the counters of queues.
func (c *changes) tally(queues []string, jobs, unfinished int64) {
	if c.bulk {
		return
	}
	for _, name := range queues {
		q := c.queues[name]
		q.jobs, q.unfinished = q.jobs+jobs, q.unfinished+unfinished
		c.queues[name] = q
	}
}

// touch notes that a job is about to change.
func (c *changes) touch(j *job) {
	if j.touched {
		return
	}
	j.touched, c.jobs = true, append(c.jobs, j)
	if j.hasRow {
		c.replaced = append(c.replaced, int64(j.Position))
	}
	c.count(j, -1)
}

// count adds to the second in which a job was created. The longer spans are summed from those.
func (c *changes) count(j *job, n int64) {
	c.counts[countKey{start: j.createdAt.Unix(), jobType: j.Type, state: j.State, node: j.Node}] += n
}

// block notes whether a head blocks its queues.
func (c *changes) block(j *job) {
	for _, name := range j.Queues {
		q := c.queues[name]
		q.reblocked, q.cause = true, j.cause
		q.blockedAt, q.causedAt = time.Time{}, time.Time{}
		if j.cause != "" {
			q.blockedAt, q.causedAt = j.blockedAt, j.causedAt
		}
		c.queues[name] = q
	}
}
