package simulation

import (
	"fmt"
	"maps"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	maxBehind, maxAhead = 300 * ms, 20 * ms // a node's idea of the database's clock
	shutdownGrace       = 2 * time.Second
	jobMemory           = 8 << 20
	recordGrace         = 10 * time.Second
)

// node is a machine, on which one run follows another.
type node struct {
	name        string
	concurrency int
	run         *run
}

// run is the life of one lease, as in package engine.
type run struct {
	*world
	node    *node
	name    string
	lease   *lease
	partial bool // it lacks a job type, as in a rolling deploy

	over, leaving         bool
	frozenUntil, cutUntil time.Time
	heldUntil             time.Time
	skew                  time.Duration
	assigning             bool
	lameUntil             time.Time // it cannot read its backlog
	impaired              bool      // and has noticed
	cameBack              bool      // after it was found dead
	duty                  *duty     // set while it creates follow-ups

	executor
	runner
}

func (w *world) addNode() {
	n := &node{name: fmt.Sprint("n", len(w.nodes)), concurrency: pick(w, []int{1, 2, 3, 4, 5, 13})}
	w.nodes = append(w.nodes, n)
	w.boot(n)
}

func (w *world) boot(n *node) {
	r := &run{world: w, node: n, name: fmt.Sprint(n.name, ".", len(w.runs)), partial: w.stormy && w.weather.deploys && w.oneIn(3)}
	r.lease = &lease{Candidate: domain.Candidate{Node: n.name, Run: r.name}}
	n.run, w.runs = r, append(w.runs, r)
	known := maps.Clone(policies)
	if r.partial {
		delete(known, pick(w, jobTypes))
	}
	cluster := w.db.cluster()
	r.plan = plan.New(plan.Config{
		Node: n.name, Run: r.name, Concurrency: n.concurrency, Memory: jobMemory, Policies: known, Limits: limits, Flood: w.weather.flood,
	}, cluster)
	r.folded, r.prepared = cluster.Through, map[string]*plan.Attempt{}
	w.note("boot", r.name)
	r.renew()
}

// end stops the run's process. What it has sent may still arrive.
func (r *run) end(why string, rebootIn time.Duration) {
	if !r.over {
		r.over = true
		r.note(why, r.name)
		r.after(rebootIn, func() { r.boot(r.node) })
	}
}

func (r *run) clock() time.Time { return r.now.Add(r.skew) }

func (r *run) held() bool { return r.now.Before(r.heldUntil) }

// later does something in the run's process, as soon after the wait as that is not frozen.
func (r *run) later(wait time.Duration, do func()) {
	r.after(wait, func() {
		switch {
		case r.over:
		case r.now.Before(r.frozenUntil):
			r.later(r.frozenUntil.Sub(r.now)+r.upTo(ms), do)
		default:
			do()
		}
	})
}

// call does something at the database, and then what that gives in the run's process.
func (r *run) call(ask func() (answered func())) {
	r.after(r.cutUntil.Sub(r.now), func() {
		if r.over && r.oneIn(2) {
			return
		}
		r.reach(func() {
			answered := ask()
			r.later(r.latency()+max(0, r.cutUntil.Sub(r.now)), answered)
		})
	})
}

func (r *run) renew() {
	sent, leaving, impaired := r.now, r.leaving, r.impaired
	r.call(func() func() {
		r.lease.Impaired = impaired
		live := r.db.renew(r.lease, leaving, r.now)
		dead, leads, term := r.lease.dead, r.db.leader == r.lease, r.db.term
		return func() {
			if dead {
				r.clearJobs()
				r.end("found dead", 0)
				return
			}
			r.renewed(sent)
			if leads && r.held() {
				r.assign(term, live)
				r.releaseDependents()
				r.takeUpDuty()
			}
			r.later(leaseLength/6-r.now.Sub(sent), r.renew)
		}
	})
}

// clearJobs follows engine.Node.clearJobs.
func (r *run) clearJobs() {
	jobs := r.plan.Unsettled()
	r.reach(func() {
		taken := map[string]bool{}
		for _, job := range jobs {
			if !r.record.byID[job.ID].finished && !taken[job.Stream] {
				taken[job.Stream] = true
				events := []domain.Event{{Job: job.ID, Actor: domain.NodeActor(r.node.name), Fact: &domain.JobCleared{Run: r.name}}}
				r.append(ledger.Entry{ID: r.newID(), Stream: job.Stream, Kind: ledger.Conditional, After: r.db.head(), Events: events})
			}
		}
		r.cameBack = true
	})
}

func (r *run) renewed(sent time.Time) {
	lapsed := !r.held()
	if lapsed {
		r.duty = nil
		r.interrupt(domain.LeaseLost)
	}
	r.heldUntil = sent.Add(leaseLength * 9 / 10)
	r.later(r.heldUntil.Sub(r.now), func() {
		if !r.held() {
			r.interrupt(domain.LeaseLost)
		}
	})
	if r.stormy && r.weather.skew {
		r.skew = maxAhead - r.upTo(maxAhead+maxBehind)
	}
	// The real loop also steps at every renewal, which would hide a lost wake-up.
	if lapsed {
		r.loop()
	}
}

func (r *run) assign(term uint64, live []domain.Candidate) {
	if r.assigning {
		return
	}
	r.assigning = true
	r.call(func() func() {
		assigned, through := r.record.cluster.Assign(term, live), r.db.head()
		return func() {
			if r.assigning = assigned != nil; !r.assigning {
				return
			}
			r.call(func() func() {
				r.append(ledger.Entry{
					ID: r.newID(), Stream: domain.ClusterStream, Kind: ledger.Conditional, After: through,
					Events: []domain.Event{{Actor: domain.NodeActor(r.node.name), Fact: assigned}},
				})
				return func() { r.assigning = false }
			})
		}
	})
}

func (r *run) releaseDependents() {
	for _, j := range r.record.jobs {
		for _, id := range j.DependsOn {
			if r.record.byID[id].finished {
				r.write(j.Stream(), ledger.Submission, domain.Event{Job: j.ID, Fact: &domain.JobDependencyFinished{Dependency: id, Place: j.Position}})
			}
		}
	}
}

func (r *run) drain() {
	if r.leaving {
		return
	}
	r.leaving = true
	r.post(r.plan.Drain)
	r.later(shutdownGrace, func() {
		r.stopping = true
		r.interrupt(domain.NodeStopped)
	})
	r.later(shutdownGrace+recordGrace, func() {
		r.require(r.stormy || r.now.Sub(r.record.calmSince) < shutdownGrace+recordGrace, "hang: %s does not finish draining", r.name)
		r.leave()
	})
}

func (r *run) leave() {
	r.reach(func() { r.lease.dead = true })
	r.end("drained", r.upTo(2*time.Second))
}
