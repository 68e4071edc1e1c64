package projections_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// story invents a history from a seed, and folds it by the domain's rules alone.
type story struct {
	*rig
	random *rand.Rand
	jobs   []*domain.Job
	sender map[uuid.UUID]string
}

var storyQueues = []string{"north", "north-east", "south", "west", "öst"}

func newStory(r *rig, seed uint64) *story {
	return &story{rig: r, random: rand.New(rand.NewPCG(seed, 0)), sender: map[uuid.UUID]string{}}
}

func oneOf[T any](s *story, choices ...T) T { return choices[s.random.IntN(len(choices))] }

func (s *story) tell(steps int) {
	for range steps {
		open := slices.DeleteFunc(slices.Clone(s.jobs), func(j *domain.Job) bool { return j.State.Finished() })
		switch dice := s.random.IntN(20); {
		case dice < 5 || len(open) == 0:
			s.create()
		case dice == 5:
			s.write(oneOf(s, open...), oneOf[domain.Fact](s, &domain.JobQueued{}, &domain.JobQueued{}, &domain.JobArchiveRequested{}))
		case dice == 6:
			queue := domain.Switch{What: domain.PausedQueue, Name: oneOf(s, storyQueues...)}
			s.append(entry(domain.ControlStream, domain.Event{Actor: "olga", Fact: oneOf[domain.Fact](s, &domain.Paused{Switch: queue}, &domain.Resumed{Switch: queue})}))
		case dice == 7: // what is left of a purged job
			s.record(&domain.Job{ID: uuid.New(), Queues: []string{oneOf(s, storyQueues...)}}, &domain.JobSucceeded{Attempt: 1})
		default:
			s.advance(oneOf(s, slices.DeleteFunc(open, func(j *domain.Job) bool {
				return slices.ContainsFunc(j.Queues, func(queue string) bool { return s.head(queue) != j })
			})...))
		}
	}
}

func (s *story) head(queue string) *domain.Job {
	for _, j := range s.jobs {
		if !j.State.Finished() && slices.Contains(j.Queues, queue) {
			return j
		}
	}
	return nil
}

func (s *story) create() {
	sender := oneOf(s, "ERP", "0042", "nul\x00")
	fact := domain.JobCreated{
		Type: oneOf(s, "mail", "sync"), Queues: []string{oneOf(s, storyQueues...)}, Source: "in\x00box",
		Attributes: map[string]string{"sender": sender, "again": sender},
	}
	if other := oneOf(s, storyQueues...); other != fact.Queues[0] && s.random.IntN(4) == 0 {
		fact.Queues = append(fact.Queues, other)
	}
	if s.random.IntN(8) == 0 {
		fact.RunAt, fact.DependsOn = time.Date(2031, 1, 2, 3, 4, 5, 6000, time.UTC), []uuid.UUID{uuid.New()}
	}
	job, created := creation(fact, "payload")
	job.Position = s.append(created)[0].Position
	s.jobs, s.sender[job.ID] = append(s.jobs, job), sender
}

func (s *story) advance(j *domain.Job) {
	node := oneOf(s, "a", "b")
	start := &domain.JobStarted{Attempt: j.Attempt + 1, Node: node, Run: node + "1"}
	problem := fmt.Sprintf(oneOf(s, "an order of %d bytes is locked", "no answer\x00 after %d ms"), s.random.IntN(1000))
	switch j.State {
	case domain.Running:
		s.write(j, oneOf[domain.Fact](s, &domain.JobSucceeded{Attempt: j.Attempt}, &domain.JobSucceeded{Attempt: j.Attempt},
			&domain.JobSucceeded{Attempt: j.Attempt}, &domain.JobFailed{Attempt: j.Attempt, Error: problem, Summary: problem},
			&domain.JobFailed{Attempt: j.Attempt, Error: problem, Summary: problem, RetryAt: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), Unavailable: true},
			&domain.JobInterrupted{Attempt: j.Attempt, Cause: domain.NodeDied}, &domain.JobBlacklisted{Error: problem},
			&domain.JobCancelRequested{Attempt: j.Attempt}))
	case domain.Failed, domain.Blacklisted:
		s.write(j, oneOf[domain.Fact](s, &domain.JobArchived{}, &domain.JobRestarted{Attempt: j.Attempt, Restarts: j.Restarts},
			&domain.JobEdited{Version: j.Edits + 2, Payload: ledger.DescribePayload("", nil)}))
	case domain.Dispatched:
		s.write(j, start)
	default:
		s.write(j, []domain.Fact{&domain.JobQueued{}, &domain.JobDispatched{Node: node}, start}[:oneOf(s, 2, 3, 3, 3)]...)
	}
}

func (s *story) write(j *domain.Job, facts ...domain.Fact) {
	events := about(j, facts...)
	at := s.append(entry(j.Stream(), events...))[0].Position
	for _, e := range events {
		j.Evolve(e, at)
	}
}
