package simulation

import (
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/internal/ledger"
)

const maxAppends = 2

// executor is the loop of package executor, with appointments in place of goroutines.
type executor struct {
	plan    *plan.Plan
	inbox   []func()
	outbox  []ledger.Entry
	appends int
	loading bool
	reader  *reader
	folded  domain.Position // the plan has been given the pauses up to here
	wakeAt  time.Time
	spins   int // steps in a row that did nothing but ask for another at once
}

// reader is one call of Log.Follow.
type reader struct {
	slots         []domain.Slot
	through       domain.Position
	started, busy bool
}

func (r *run) post(news func()) {
	if r.inbox = append(r.inbox, news); len(r.inbox) == 1 {
		r.later(r.upTo(ms/2), r.loop)
	}
}

func (r *run) loop() {
	if r.loading {
		return
	}
	for _, news := range r.inbox {
		news()
	}
	r.inbox = nil
	if r.leaving && r.plan.Idle() {
		r.require(len(r.tasks) == 0, "%s has drained with a processor at work", r.name)
		r.leave()
		return
	}
	if !r.held() {
		return
	}
	r.step()
	if slots, wanted := r.plan.Wants(); wanted {
		r.load(slots)
	}
}

func (r *run) step() {
	var effects plan.Effects
	if r.appends < maxAppends && len(r.outbox) == 0 {
		effects = r.plan.Step(r.clock())
	} else {
		effects = r.plan.Flush(r.clock())
	}
	r.checkDecisions(effects.Append)
	r.outbox = append(r.outbox, effects.Append...)
	for r.appends < maxAppends && len(r.outbox) > 0 {
		n := min(len(r.outbox), r.weather.appendEntries)
		r.send(r.outbox[:n:n])
		r.outbox = r.outbox[n:]
	}
	if effects.Claim != nil {
		r.claim(effects.Claim)
	}
	r.carryOut(&effects)

	if r.spins++; effects.WakeAt.IsZero() || effects.WakeAt.After(r.clock()) || len(effects.Append) > 0 || effects.Claim != nil {
		r.spins = 0
	}
	r.require(r.spins < 100, "busy loop: %s keeps asking to be woken at once", r.name)
	if !effects.WakeAt.Equal(r.wakeAt) {
		r.setTimer(effects.WakeAt)
	}
}

func (r *run) setTimer(at time.Time) {
	if r.wakeAt = at; at.IsZero() {
		return
	}
	r.later(max(0, at.Sub(r.clock()))+r.upTo(ms/10), func() {
		if r.wakeAt.Equal(at) {
			r.wakeAt = time.Time{}
			r.loop()
		}
	})
}

func (r *run) send(entries []ledger.Entry) {
	err := ledger.CheckEntries(entries)
	r.require(err == nil, "%s makes an append that the port refuses: %v", r.name, err)
	r.appends++
	r.call(func() func() {
		receipts := make([]ledger.Receipt, len(entries))
		for i, entry := range entries {
			if r.sabotage.conditions && entry.Kind == ledger.Conditional {
				entry.Kind = ledger.Request
			}
			receipts[i] = r.append(entry)
		}
		// The port hides a lost reply by asking again, so all that shows is a late receipt.
		var retry time.Duration
		if r.losesReply() {
			retry = r.upTo(time.Second)
		}
		return func() {
			r.later(retry, func() {
				r.post(func() {
					r.appends--
					r.plan.Appended(entries, receipts)
				})
			})
		}
	})
}

func (r *run) losesReply() bool {
	lost := r.stormy && r.weather.lostReplies && r.oneIn(10)
	if lost {
		r.note("lost reply", r.name)
	}
	return lost
}

func (r *run) claim(demand *permit.Demand) {
	r.call(func() func() {
		grant := r.settle(*demand)
		if r.losesReply() {
			return func() { r.claim(demand) }
		}
		return func() { r.post(func() { r.plan.Granted(demand, grant, r.clock()) }) }
	})
}

// load blocks the loop, as the real one does.
func (r *run) load(slots []domain.Slot) {
	r.loading, r.reader = true, nil
	lean := r.plan.MayDefer() && r.oneIn(2)
	r.plan.Reset(slots)
	r.call(func() func() {
		asOf := r.db.head()
		if r.weather.lag && len(slots) > 0 {
			asOf -= domain.Position(r.IntN(min(int(asOf), 60) + 1))
		}
		jobs := r.db.backlog(slots, asOf)
		return func() {
			if lean {
				jobs = r.deferBlocked(jobs)
			}
			r.impaired = len(slots) > 0 && r.now.Before(r.lameUntil)
			if r.impaired {
				jobs = jobs[:r.IntN(len(jobs)+1)]
			}
			for _, job := range jobs {
				r.plan.Add(job)
			}
			if r.impaired {
				r.note("load fails", r.name)
				from := r.plan.LoadFailed(r.clock().Add(r.upTo(time.Second)))
				r.loading, r.reader = false, &reader{slots: from.Slots, through: from.After}
				r.follow()
				return
			}
			r.call(func() func() {
				head := r.db.head()
				return func() {
					if len(slots) == 0 {
						asOf = head
					}
					r.loading, r.reader = false, &reader{slots: slots, through: r.plan.Loaded(asOf, head)}
					r.follow()
				}
			})
		}
	})
}

// follow reads the next batch, if there is one and none is on its way.
func (r *run) follow() {
	f := r.reader
	if r.over || f == nil || f.busy || (f.started && f.through == r.db.head()) {
		return
	}
	f.started, f.busy = true, true
	var lag time.Duration
	if r.stormy && r.weather.lag && r.oneIn(8) {
		lag = r.upTo(pick(r.world, []time.Duration{50 * ms, 500 * ms, 4 * time.Second}))
	}
	r.later(lag, func() {
		r.call(func() func() {
			batch := ledger.Batch{Through: min(r.db.head(), f.through+1+domain.Position(r.IntN(40)))}
			for _, commit := range r.db.log[f.through:batch.Through] {
				if slot := domain.StreamSlot(commit.Stream); slot == domain.EverySlot || slices.Contains(f.slots, slot) {
					batch.Commits = append(batch.Commits, commit)
				}
			}
			return func() { r.receive(f, batch) }
		})
	})
}

func (r *run) receive(f *reader, batch ledger.Batch) {
	if r.reader != f {
		return
	}
	err := r.plan.Follow(batch)
	r.require(err == nil, "%s cannot fold the log: %v", r.name, err)
	f.through, f.busy, r.folded = batch.Through, false, max(r.folded, batch.Through)
	r.loop()
	r.follow()
}

// deferBlocked leaves out every queue that a backlog may leave out, however short.
func (r *run) deferBlocked(jobs []*domain.Job) []*domain.Job {
	deferred := map[string]bool{}
	for _, job := range jobs {
		for _, queue := range job.Queues {
			if _, seen := deferred[queue]; !seen || job.IsUnit() {
				deferred[queue] = !job.IsUnit() && job.ArchiveRequest == nil && (job.State == domain.Failed || job.State == domain.Blacklisted)
			}
		}
	}
	return slices.DeleteFunc(jobs, func(job *domain.Job) bool {
		if deferred[job.Queues[0]] {
			r.plan.Defer(job.Queues[0])
			r.note("queue deferred", job.Queues[0])
		}
		return deferred[job.Queues[0]]
	})
}
