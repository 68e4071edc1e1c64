package simulation

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/internal/ledger"
)

const leaseLength = 3 * time.Second

// database is the log, the leases, the markers and the book of permits.
type database struct {
	log       []ledger.Commit            // position p is at index p-1
	guarded   map[string]domain.Position // each stream's last commit that is no submission
	markers   map[string]marker
	keys      map[string]string // the digests, by name
	book      permit.Book
	awayUntil time.Time

	leases    []*lease
	leader    *lease
	term      uint64
	renewedAt time.Time
}

type marker struct {
	startedAt domain.Position
	committed bool
	followUps *domain.FollowUps
}

type lease struct {
	domain.Candidate
	dead    bool
	expires time.Time
}

func newDatabase() database {
	return database{guarded: map[string]domain.Position{}, markers: map[string]marker{}, keys: map[string]string{}}
}

func (db *database) head() domain.Position { return domain.Position(len(db.log)) }

func (w *world) append(e ledger.Entry) ledger.Receipt {
	db := &w.db
	if last := db.guarded[e.Stream]; e.Kind == ledger.Conditional && last > e.After {
		w.note("lost condition", e.Events[0].Actor)
		// The port promises only a position at or above the commit in the way.
		return ledger.Receipt{Conflict: true, Position: pick(w, []domain.Position{last, db.head()})}
	}
	commit := domain.Commit{Position: db.head() + 1, Stream: e.Stream, At: w.now, Events: e.Events}
	db.log = append(db.log, ledger.Commit{ID: e.ID, Position: commit.Position, Stream: e.Stream, At: w.now, Events: e.Events})
	if e.Kind != ledger.Submission {
		db.guarded[e.Stream] = commit.Position
	}
	w.check(commit)
	for _, n := range w.nodes {
		n.run.follow()
		n.run.createFollowUps()
	}
	return ledger.Receipt{Position: commit.Position}
}

// reach does something at the database, once a message has got there and it is up.
func (w *world) reach(do func()) {
	w.after(w.latency()+max(0, w.db.awayUntil.Sub(w.now)), do)
}

// write appends for somebody who has read the log up to its present head, and waits for no answer.
func (w *world) write(stream string, kind ledger.Kind, events ...domain.Event) {
	entry := ledger.Entry{ID: w.newID(), Stream: stream, Kind: kind, After: w.db.head(), Events: events}
	w.reach(func() { w.append(entry) })
}

func (w *world) newID() (id uuid.UUID) {
	for i := range id {
		id[i] = byte(w.Uint32())
	}
	return id
}

// backlog is the read model at a checkpoint.
func (db *database) backlog(slots []domain.Slot, asOf domain.Position) []*domain.Job {
	var jobs []*domain.Job
	byID := map[uuid.UUID]*domain.Job{}
	for _, commit := range db.log[:asOf] {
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
	return slices.DeleteFunc(jobs, func(job *domain.Job) bool {
		return job.State.Finished() || !slices.ContainsFunc(job.Queues, func(queue string) bool { return slices.Contains(slots, domain.QueueSlot(queue)) })
	})
}

func (db *database) cluster() ledger.ClusterView {
	view := ledger.ClusterView{Through: db.head()}
	for _, c := range db.log {
		if c.Stream == domain.ClusterStream || c.Stream == domain.ControlStream {
			view.Evolve(domain.Commit{Position: c.Position, Stream: c.Stream, At: c.At, Events: c.Events})
		}
	}
	return view
}

// renew follows the procedure jobledger.renew_lease. It gives the live runs.
func (db *database) renew(own *lease, leaving bool, now time.Time) (live []domain.Candidate) {
	outage := now.Sub(db.renewedAt) > leaseLength/2
	db.leases = slices.DeleteFunc(db.leases, func(l *lease) bool {
		if outage {
			l.expires = now.Add(leaseLength)
		}
		l.dead = l.dead || !now.Before(l.expires)
		return l.dead
	})
	if !own.dead {
		if own.expires.IsZero() {
			db.leases = append(db.leases, own)
		}
		own.expires, own.Leaving = now.Add(leaseLength), leaving
	}
	if db.renewedAt = now; (db.leader == nil || db.leader.dead) && !own.dead && !leaving {
		db.leader = own
		db.term++
	}
	for _, l := range db.leases {
		live = append(live, l.Candidate)
	}
	return live
}

// commit ends a job's transaction, unless its attempt has been fenced.
func (w *world) commit(stream string, job *domain.Job, followUps *domain.FollowUps) bool {
	if w.db.markers[stream].startedAt >= job.StartedAt && !w.sabotage.markers {
		w.note("commit refused by the marker", job.Run)
		return false
	}
	w.db.markers[stream] = marker{job.StartedAt, true, followUps}
	w.checkEffect(job.ID)
	return true
}

// fence reports whether an attempt has committed. If it has not, it never will.
func (db *database) fence(stream string, job *domain.Job) bool {
	if db.markers[stream].startedAt < job.StartedAt {
		db.markers[stream] = marker{startedAt: job.StartedAt}
	}
	return db.markers[stream].startedAt == job.StartedAt && db.markers[stream].committed
}

func (w *world) settle(demand permit.Demand) permit.Grant {
	if w.sabotage.limits {
		demand.Limits = nil
	}
	next, grant, changed := w.db.book.Settle(demand, w.now)
	if changed {
		w.db.book = next
	}
	w.checkGrant(demand, grant)
	return grant
}
