package simulation

import (
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
)

// settleTimeout is how long a cluster without faults may take to do what it can.
const settleTimeout = 10 * time.Minute

// weather is what a seed is made of. Each seed leaves out about half of all that
// could happen, since one fault often hides another: a takeover mends a lost wake-up.
type weather struct {
	priorities    bool
	length        time.Duration
	queues        int
	types         []string
	appendEntries int
	flood         int // plan.Config.Flood

	units, dependencies, errors, killers, deploys bool
	poison, large, long, flows                    bool
	delays, lostReplies, lag, skew                bool
}

func (w *world) forecast() weather {
	types := slices.DeleteFunc(slices.Clone(jobTypes), func(string) bool { return w.oneIn(2) })
	return weather{
		length: 2*time.Second + w.upTo(15*time.Second), queues: 1 + w.IntN(10), appendEntries: pick(w, []int{1, 3, 500}),
		types: append(types, pick(w, jobTypes)), flood: w.IntN(2),
		units: w.oneIn(2), dependencies: w.oneIn(2), errors: w.oneIn(2), killers: w.oneIn(4), deploys: w.oneIn(4),
		poison: w.oneIn(4), large: w.oneIn(3), long: w.oneIn(4), flows: w.oneIn(2), priorities: w.oneIn(2),
		delays: w.oneIn(2), lostReplies: w.oneIn(2), lag: w.oneIn(2), skew: w.oneIn(2),
	}
}

func (w *world) faults() []func() {
	onNode := func(do func(*run)) func() {
		return func() {
			if r := pick(w, w.nodes).run; !r.over {
				do(r)
			}
		}
	}
	until := func(what, who string) time.Time {
		w.note(what, who)
		return w.now.Add(w.upTo(3 * leaseLength))
	}
	return []func(){
		onNode(func(r *run) { r.end("crash", w.upTo(4*time.Second)) }),
		onNode(func(r *run) { r.frozenUntil = until("freeze", r.name) }),
		onNode(func(r *run) { r.cutUntil = until("cut off", r.name) }),
		onNode(func(r *run) { r.later(0, r.drain) }),
		onNode(func(r *run) { r.lameUntil = until("backlog unreadable", r.name) }),
		func() { w.db.awayUntil = until("outage", "database") },
		func() {
			jobType := pick(w, w.weather.types)
			w.record.awayUntil[jobType] = until("system away", jobType)
		},
		func() {
			if len(w.nodes) < 5 {
				w.addNode()
			}
		},
		w.pause,
		w.takeBack,
		func() { w.command((*domain.Job).Restart) },
		func() { w.command((*domain.Job).Archive) },
		func() { w.command((*domain.Job).Cancel) },
	}
}

func (w *world) storm() {
	w.stormy = true
	for range 1 + w.IntN(3) {
		w.addNode()
	}
	w.agent()
	for range 2 + w.IntN(10) {
		burst := w.upTo(w.weather.length)
		for range 1 + w.IntN(10) {
			w.after(burst+w.upTo(50*ms), w.submit)
		}
	}
	for i, fault := range w.faults() {
		times := 1 + w.IntN(3)
		if i >= 8 { // operators' commands are cheap, and need luck to meet a race
			times *= 3
		}
		for range times * w.IntN(2) {
			w.after(w.upTo(w.weather.length), fault)
		}
	}
	w.pass(w.weather.length + 50*ms)
	w.stormy, w.record.calmSince = false, w.now
}

// calm shows that, with no more faults and no help, only what waits for a failed job is left.
func (w *world) calm() {
	w.pass(3*leaseLength + 2*time.Second) // what the storm began has ended or arrived
	for w.failure == nil && len(w.record.cluster.Pauses()) > 0 {
		w.resume(w.record.cluster.Pauses()[0].Switch)
		w.pass(10 * ms)
	}
	for _, n := range w.nodes {
		if r := n.run; r.partial {
			r.later(0, r.drain)
		}
	}
	w.await(func() *job {
		return w.record.first(func(j *job) bool { return !j.finished && !j.stuck() && !j.poison && !w.record.waits(j) })
	})
	w.checkCleared()
}

// mend shows that an operator can bring every job to an end.
func (w *world) mend() {
	w.await(func() *job {
		for _, j := range w.record.jobs {
			if j.poison && j.State == domain.Retrying || j.stuck() && (j.killer || j.poison || w.oneIn(3) || !w.order(j, (*domain.Job).Restart)) {
				w.order(j, (*domain.Job).Archive)
			}
		}
		return w.record.first(func(j *job) bool { return !j.finished || w.record.lacksFollowUps(j, w.db.head()) })
	})
}

func (w *world) await(left func() *job) {
	deadline := w.now.Add(settleTimeout)
	for j := left(); j != nil && w.failure == nil; j = left() {
		w.require(w.now.Before(deadline), "hang: %v stays %s, and nothing holds it", j, j.State)
		w.pass(500 * ms)
	}
}

// rest shows that a cluster with no work holds nothing and does nothing.
func (w *world) rest() {
	w.pass(2 * leaseLength)
	head := w.db.head()
	w.pass(leaseLength)
	w.require(w.db.head() == head, "busy loop: an idle cluster writes to the log")
	for _, n := range w.nodes {
		r := n.run
		w.require(r.plan.Idle() && r.plan.Running() == 0 && len(r.prepared) == 0, "leak: %s keeps a worker, a commit or a permit", r.name)
		w.require(r.wakeAt.IsZero(), "busy loop: %s is idle and still wakes", r.name)
		for _, c := range w.db.book.Claims {
			w.require(c.Run != r.name, "leak: the book has %d held and %d wanted for %s", c.Held, c.Wanted, r.name)
		}
	}
	for slot := range domain.Slot(domain.Slots) {
		owns := func(n *node) bool {
			member, _ := w.record.cluster.Member(n.run.name)
			return slices.Contains(member.Slots, slot)
		}
		w.require(slices.ContainsFunc(w.nodes, owns), "slot %d has no live owner", slot)
	}
}
