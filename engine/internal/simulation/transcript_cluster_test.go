package simulation_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/internal/ledger"
)

// maxRounds is far above what a command needs, so only a busy loop reaches it.
const maxRounds = 10_000

var start = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// cluster is real plans on a log in memory. Unlike in the simulation, nothing
// takes time or goes wrong unless a transcript says so.
type cluster struct {
	t         *testing.T
	now       time.Time
	policies  map[string]domain.Policy
	limits    map[string]domain.Limit
	nodes     []*node
	log       []ledger.Commit // position p is at index p-1
	book      permit.Book
	committed map[string]domain.Ending // the markers of the jobs whose transactions have been committed
	output    []string
}

type node struct {
	name    string
	plan    *plan.Plan
	through domain.Position // of the log, as the plan has seen it
	running map[string]*plan.Attempt
	wakeAt  time.Time
}

func newCluster(t *testing.T) *cluster {
	return &cluster{
		t: t, now: start, policies: map[string]domain.Policy{"default": policy(3, nil)},
		limits: map[string]domain.Limit{}, committed: map[string]domain.Ending{},
	}
}

func policy(attempts int, resources []string) domain.Policy {
	return domain.Policy{Attempts: attempts, Backoff: time.Second, MaxBackoff: time.Minute, Timeout: time.Minute, Resources: resources}
}

func (c *cluster) print(format string, args ...any) {
	c.output = append(c.output, fmt.Sprintf(format, args...))
}

func (c *cluster) head() domain.Position { return domain.Position(len(c.log)) }

func (c *cluster) append(entry ledger.Entry) ledger.Receipt {
	c.log = append(c.log, ledger.Commit{ID: entry.ID, Position: c.head() + 1, Stream: entry.Stream, At: c.now, Events: entry.Events})
	c.printCommit(entry)
	return ledger.Receipt{Position: c.head()}
}

func (c *cluster) write(stream string, event domain.Event) {
	c.append(ledger.Entry{Stream: stream, Events: []domain.Event{event}})
}

func (c *cluster) view() ledger.ClusterView {
	view := ledger.ClusterView{Through: c.head()}
	for _, commit := range c.log {
		view.Evolve(domain.Commit{At: commit.At, Events: commit.Events})
	}
	return view
}

// jobs folds the log, as the read model does.
func (c *cluster) jobs() (jobs []*domain.Job) {
	byID := map[uuid.UUID]*domain.Job{}
	for _, commit := range c.log {
		for _, e := range commit.Events {
			if _, creates := e.Fact.(*domain.JobCreated); creates {
				byID[e.Job] = new(domain.Job)
				jobs = append(jobs, byID[e.Job])
			}
			if job := byID[e.Job]; job != nil {
				job.Evolve(e, commit.Position)
			}
		}
	}
	return jobs
}

func (c *cluster) job(name string) *domain.Job {
	jobs := c.jobs()
	i := slices.IndexFunc(jobs, func(job *domain.Job) bool { return job.ID == idOf(name) })
	require.GreaterOrEqual(c.t, i, 0, "there is no job %s", name)
	return jobs[i]
}

func (c *cluster) start(name string, workers int) {
	config := plan.Config{Node: name, Run: name, Concurrency: workers, Policies: c.policies, Limits: c.limits}
	c.nodes = append(c.nodes, &node{name: name, plan: plan.New(config, c.view()), running: map[string]*plan.Attempt{}})
	c.assignSlots()
}

func (c *cluster) kill(name string) {
	c.nodes = slices.DeleteFunc(c.nodes, func(n *node) bool { return n.name == name })
	c.assignSlots()
}

func (c *cluster) assignSlots() {
	var live []domain.Candidate
	for _, n := range c.nodes {
		live = append(live, domain.Candidate{Node: n.name, Run: n.name})
	}
	view := c.view()
	if assigned := view.Assign(1, live); assigned != nil {
		c.write(domain.ClusterStream, domain.Event{Actor: "orchestrator", Fact: assigned})
	}
}

// end makes a job's processor return.
func (c *cluster) end(name string, ending domain.Ending) {
	for _, n := range c.nodes {
		if a := n.running[name]; a != nil {
			delete(n.running, name)
			n.plan.Ended(a, ending, c.now)
			return
		}
	}
	c.t.Fatalf("no node runs job %s", name)
}

// wait moves the clock, and stops wherever a plan has asked to be woken.
func (c *cluster) wait(d time.Duration) {
	end := c.now.Add(d)
	for c.now.Before(end) {
		next := end
		for _, n := range c.nodes {
			if n.wakeAt.After(c.now) && n.wakeAt.Before(next) {
				next = n.wakeAt
			}
		}
		c.now = next
		c.settle()
	}
}

// settle steps the plans until none has anything more to do at this moment.
func (c *cluster) settle() {
	for range maxRounds {
		busy := false
		for _, n := range c.nodes {
			busy = c.step(n) || busy
		}
		if !busy {
			return
		}
	}
	c.t.Fatal("the plans never come to rest")
}

// step is one round of the executor's loop. The plan has seen the whole log when it decides, so no condition fails.
func (c *cluster) step(n *node) (busy bool) {
	c.load(n)
	c.follow(n)
	c.load(n)
	effects := n.plan.Step(c.now)
	n.wakeAt = effects.WakeAt
	var receipts []ledger.Receipt
	for _, entry := range effects.Append {
		receipts = append(receipts, c.append(entry))
	}
	n.plan.Appended(effects.Append, receipts)
	for _, a := range effects.Start {
		n.running[nameOf(a.Job.ID)] = a
	}
	for _, a := range effects.Fence {
		ending, committed := c.committed[nameOf(a.Job.ID)]
		if !committed {
			ending.Interruption = domain.NodeDied
		}
		n.plan.Ended(a, ending, c.now)
	}
	if effects.Claim != nil {
		book, grant, changed := c.book.Settle(*effects.Claim, c.now)
		if changed {
			c.book = book
		}
		n.plan.Granted(effects.Claim, grant, c.now)
	}
	return len(effects.Append)+len(effects.Start)+len(effects.Fence) > 0 || effects.Claim != nil
}

func (c *cluster) follow(n *node) {
	require.NoError(c.t, n.plan.Follow(ledger.Batch{Commits: c.log[n.through:], Through: c.head()}))
	n.through = c.head()
}

func (c *cluster) load(n *node) {
	slots, wanted := n.plan.Wants()
	if !wanted {
		return
	}
	n.plan.Reset(slots)
	for _, job := range c.jobs() {
		if !job.State.Finished() {
			n.plan.Add(job)
		}
	}
	n.through = n.plan.Loaded(c.head(), c.head())
	c.follow(n)
}
