package domain_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	. "github.com/jobledger/jobledger/domain"
)

var (
	noon    = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	policy  = Policy{Attempts: 2, Backoff: time.Second, MaxBackoff: time.Minute, BlacklistAbove: 1000}
	a, b, c = uuid.UUID{'a'}, uuid.UUID{'b'}, uuid.UUID{'c'}
	ops     = Request{Actor: "ops", Reason: "because"}
)

func created(id uuid.UUID, change ...func(*JobCreated)) Event {
	fact := &JobCreated{Type: "t", Queues: []string{"q"}}
	for _, f := range change {
		f(fact)
	}
	return Event{Job: id, Fact: fact}
}

func on(id uuid.UUID, fact Fact) Event { return ops.Event(id, fact) }

func started(id uuid.UUID, attempt int) Event {
	return on(id, &JobStarted{Attempt: attempt, Node: "n", Run: "r", Epoch: 1})
}

func queueAfter(past []Event) *Queue {
	q := NewQueue(QueueStream("q"))
	for i, e := range past {
		q.Evolve(Commit{Position: Position(i + 1), Events: []Event{e}})
	}
	return q
}

func ownersTurn(pauses ...Switch) Turn {
	cluster := &Cluster{SlotsAssigned: SlotsAssigned{Epoch: 1}}
	for _, s := range pauses {
		cluster.Evolve(Commit{Events: []Event{on(uuid.Nil, &Paused{Switch: s})}})
	}
	return Turn{
		Node: "n", Run: "r", Now: noon, Cluster: cluster, Owner: true, Record: 100,
		Policy: func(jobType string) (Policy, bool) { return policy, jobType == "t" },
		Admit:  func(*Job) Admission { return Admitted },
	}
}

// story tells events in short, as in "a Succeeded, b Started".
func story(events []Event) string {
	var told []string
	for _, e := range events {
		name := strings.TrimPrefix(e.Fact.EventType(), "Job")
		if failed, ok := e.Fact.(*JobFailed); ok && !failed.RetryAt.IsZero() {
			name += " until +" + failed.RetryAt.Sub(noon).String()
		}
		told = append(told, fmt.Sprintf("%c %s", e.Job[0], name))
	}
	return strings.Join(told, ", ")
}
