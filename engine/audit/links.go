package audit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger/followup"
)

// links follows the events of a bundle of related queues to every queue in which they say that a job of their flows stands.
//
// A follow-up's JobCreated names its parent's queue, and a parent's list names its follow-ups' queues. Both are sealed,
// and each queue of the bundle is proved whole. So no parent or follow-up is missing but in the queues that are outside.
type links struct {
	included map[string]bool
	outside  map[string]Difference // with the first job that leads to each
	due      map[uuid.UUID]bool    // the follow-ups in included queues whose creation has not come
}

func newLinks(queues []string) *links {
	l := &links{included: map[string]bool{}, outside: map[string]Difference{}, due: map[uuid.UUID]bool{}}
	for _, queue := range queues {
		l.included[queue] = true
	}
	return l
}

// follow takes a commit's events. List returns the bytes of a list of follow-ups, or nil if it is not to be had.
func (l *links) follow(commit domain.Commit, list func(domain.Content) ([]byte, error)) error {
	for _, e := range commit.Events {
		place := Difference{Position: commit.Position, Stream: commit.Stream, Job: e.Job}
		switch fact := e.Fact.(type) {
		case *domain.JobCreated:
			delete(l.due, e.Job)
			l.reach(place, "this job also stands", fact.Queues...)
			if fact.Parent != uuid.Nil {
				l.reach(place, "this job's parent stands", fact.ParentQueue)
			}
		case *domain.JobSucceeded:
			if fact.FollowUps == nil {
				continue
			}
			data, err := list(fact.FollowUps.List)
			if err == nil && data != nil {
				err = l.expect(place, fact.FollowUps, data)
			}
			if err != nil {
				return fmt.Errorf("the follow-ups of job %s cannot be read: %w", e.Job, err)
			}
		}
	}
	return nil
}

// isList reports whether a content is the list of follow-ups of one of some events.
func isList(c content, events []domain.Event) bool {
	return slices.ContainsFunc(events, func(e domain.Event) bool {
		success, ok := e.Fact.(*domain.JobSucceeded)
		return ok && success.FollowUps != nil && success.FollowUps.List == c.Content
	})
}

func (l *links) expect(place Difference, followUps *domain.FollowUps, data []byte) error {
	list, err := followup.DecodeList(followUps, data)
	if err != nil {
		return err
	}
	for i, job := range list.Jobs {
		l.reach(place, "a follow-up of this job stands", job.Queues...)
		if slices.ContainsFunc(job.Queues, func(queue string) bool { return l.included[queue] }) {
			l.due[followUps.ID(i)] = true
		}
	}
	return nil
}

func (l *links) reach(place Difference, who string, queues ...string) {
	for _, queue := range queues {
		if _, reached := l.outside[queue]; !reached && !l.included[queue] {
			place.What = who
			l.outside[queue] = place
		}
	}
}

// unnamed returns the queues outside the bundle that are not among some names, in order.
func (l *links) unnamed(named []string) []string {
	outside := maps.Clone(l.outside)
	for _, queue := range named {
		delete(outside, queue)
	}
	return slices.Sorted(maps.Keys(outside))
}

// judgeLinks fails a bundle whose flows reach a queue that it neither holds nor names.
func (r *Report) judgeLinks(l *links) {
	for _, queue := range l.unnamed(slices.Concat(r.LeftOut, r.Absent)) {
		place := l.outside[queue]
		r.differ(place, "%s in the queue %q, which the bundle neither holds nor names as left out", place.What, queue)
	}
	if len(r.LeftOut) > 0 {
		r.unproved("What the flows did in the queues that are left out, or reached only through those. That other objects share them rests on the exporter's signature.")
	}
	if len(r.Absent) > 0 {
		r.unproved("That the flows' jobs in the absent queues were forgotten or did not exist yet. That rests on the exporter's signature.")
	}
	if len(l.due) > 0 {
		r.unproved("What became of %s that the bundle's queues do not have: not created yet, forgotten, or lost in a restore.", counted(int64(len(l.due)), "follow-up"))
	}
}
