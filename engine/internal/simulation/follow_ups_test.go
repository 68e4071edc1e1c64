package simulation

import (
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/followup"
)

// duty is one call of the leader's duty that creates follow-ups.
type duty struct {
	due     followup.Due
	writer  followup.Writer
	through domain.Position
	busy    bool
}

// success returns how an attempt ends if it succeeds. Each attempt of a job comes to other follow-ups.
func (r *run) success(job *domain.Job) domain.Ending {
	parent := r.parentAt(job.Position)
	if !r.weather.flows || parent.Created.Depth == 2 || !r.oneIn(2+2*parent.Created.Depth) {
		return domain.Ending{}
	}
	draft := followup.Draft{Parent: parent, CreatedAt: job.Position, PayloadAt: job.Position}
	for range 1 + r.IntN(3) {
		next := followup.Job{Type: pick(r.world, r.weather.types), Payload: &parent.Payload}
		next.Queues = []string{domain.FollowUpQueue(next.Type, job.Queues[0])}
		if r.weather.units && r.oneIn(4) {
			next.Queues = append(next.Queues, r.anyQueue())
		}
		err := draft.Add([]followup.Checked{{Job: next}})
		r.require(err == nil, "a follow-up is refused: %v", err)
	}
	closed, err := draft.Close()
	r.require(err == nil, "a list of follow-ups cannot be written: %v", err)
	list := domain.Content{In: domain.InEvent, Text: string(closed.List)}
	return domain.Ending{FollowUps: &domain.FollowUps{First: r.newID(), Count: closed.Count, List: list}}
}

func (w *world) parentAt(position domain.Position) followup.Parent {
	commit := &w.db.log[position-1]
	parent, err := followup.ParentOf(commit, commit)
	w.require(err == nil, "a parent cannot be read: %v", err)
	return parent
}

// takeUpDuty starts from a read model that may lag, as package followups does.
func (r *run) takeUpDuty() {
	if r.duty != nil || !r.weather.flows {
		return
	}
	d := &duty{busy: true, writer: followup.Writer{Actor: domain.NodeActor(r.node.name), Token: r.newID().String()}}
	r.duty = d
	r.call(func() func() {
		d.through = r.db.head() - domain.Position(r.IntN(min(int(r.db.head()), 60)+1))
		d.due.Present = r.db.head()
		for _, j := range r.record.jobs {
			if j.succeededAt != 0 && j.succeededAt <= d.through && r.record.lacksFollowUps(j, d.through) {
				r.note("a leader takes over follow-ups", r.name)
				r.foldDue(d, j.succeededAt)
			}
		}
		return func() {
			d.busy = false
			r.createFollowUps()
		}
	})
}

func (r *run) foldDue(d *duty, position domain.Position) {
	err := d.due.Fold(&r.db.log[position-1])
	r.require(err == nil, "%s cannot fold the log: %v", r.name, err)
}

// createFollowUps reads the next batch and appends what is due, unless it is at that already.
func (r *run) createFollowUps() {
	d := r.duty
	if r.over || d == nil || d.busy {
		return
	}
	if d.through == r.db.head() && len(d.due.Open()) == 0 {
		return
	}
	d.busy = true
	next := func() {
		d.busy = false
		r.createFollowUps()
	}
	r.call(func() func() {
		through := min(r.db.head(), d.through+1+domain.Position(r.IntN(40)))
		return func() {
			for ; d.through < through; d.through++ {
				r.foldDue(d, d.through+1)
			}
			entries := r.entriesOf(d.due.Take(through), d.writer)
			if r.duty != d || len(entries) == 0 {
				next()
				return
			}
			r.call(func() func() {
				if r.appendOnce(entries) {
					return next
				}
				return func() {
					if r.duty == d {
						r.duty = nil // it is taken up again
					}
				}
			})
		}
	})
}

func (r *run) entriesOf(successes []*followup.Success, writer followup.Writer) (entries []ledger.Entry) {
	for _, s := range successes {
		list, err := followup.DecodeList(s.FollowUps, []byte(s.FollowUps.List.Text))
		r.require(err == nil, "a list of follow-ups cannot be read: %v", err)
		entries = append(entries, list.Entries(s, r.parentAt(list.CreatedAt), nil, writer)...)
	}
	return entries
}

// appendOnce writes all entries, or none if one of their keys is held.
func (r *run) appendOnce(entries []ledger.Entry) (written bool) {
	err := ledger.CheckEntries(entries)
	r.require(err == nil, "%s makes an append that the port refuses: %v", r.name, err)
	for _, entry := range entries {
		for _, key := range entry.Keys {
			if digest, held := r.db.keys[key.Name]; held && !r.sabotage.keys {
				r.require(digest != key.Digest, "follow-ups: %s appends a success twice under one token", r.name)
				r.note("a key refuses a second follow-up", r.name)
				return false
			}
		}
	}
	for _, entry := range entries {
		for _, key := range entry.Keys {
			r.db.keys[key.Name] = key.Digest
		}
		r.append(entry)
	}
	return true
}

// lacksFollowUps reports whether some of a job's follow-ups did not exist at a position.
func (r *record) lacksFollowUps(j *job, at domain.Position) bool {
	return slices.ContainsFunc(j.followUps, func(id uuid.UUID) bool { return r.byID[id] == nil || r.byID[id].Position > at })
}

// checkSuccess holds the follow-ups that a success records to those of the attempt that has done the work.
func (w *world) checkSuccess(j *job, fact *domain.JobSucceeded) {
	j.succeededAt = w.db.head()
	done, returned := j.done[fact.Attempt]
	w.require(returned || j.Custody != nil, "effects: %v succeeds though attempt %d has not", j, fact.Attempt)
	w.require(j.effects == 1 || !done.transacted, "effects: %v succeeds with %d effects", j, j.effects)
	w.require(fact.FollowUps == done.followUps, "follow-ups: %v records others than its attempt has made", j)
	if fact.FollowUps == nil {
		return
	}
	if !done.transacted {
		w.seen["follow-ups without a transaction"]++
	}
	for i := range fact.FollowUps.Count {
		j.followUps = append(j.followUps, fact.FollowUps.ID(i))
	}
}

// checkFollowUp looks at a follow-up that is being created.
func (w *world) checkFollowUp(id uuid.UUID, created *domain.JobCreated) {
	parent := w.record.byID[created.Parent]
	w.require(w.record.byID[id] == nil, "follow-ups: one of %v is created twice", parent)
	index := slices.Index(parent.followUps, id)
	w.require(index >= 0, "follow-ups: %v gets one that no success has recorded", parent)
	w.require(index <= 0 || w.record.byID[parent.followUps[index-1]] != nil, "follow-ups: those of %v come out of order", parent)
	for _, earlier := range parent.before {
		w.require(!w.record.lacksFollowUps(earlier, w.db.head()), "follow-ups: those of %v overtake those of %v", parent, earlier)
	}
}
