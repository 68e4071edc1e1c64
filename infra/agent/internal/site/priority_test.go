package site

import (
	"fmt"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
)

func TestAnAgentStartsUrgentQueuesFirstAndLowOnesOnceInSixteen(t *testing.T) {
	s := &Site{opts: Options{Concurrency: 1}, jobs: jobs{}, work: wire.Work{Types: map[string]wire.Type{"print": {}}}}
	hold := func(queue string, p domain.Priority, ready bool) {
		id := uuid.New()
		s.jobs[id] = &job{Fetched: true, Job: wire.Job{
			ID: id, Position: domain.Position(len(s.jobs)), Type: "print", Queues: []string{queue}, Priority: p, Ready: ready,
		}}
	}
	for i := range 80 {
		hold(fmt.Sprint("low", i), domain.LowPriority, true)
	}
	for i := range 40 {
		hold(fmt.Sprint("mixed", i), domain.LowPriority, true)
		hold(fmt.Sprint("mixed", i), domain.HighPriority, false)
	}
	for i := range 32 {
		due, _, _ := s.due()
		require.Len(t, due, 1)
		require.Equal(t, i%16 == 15, due[0].Position < 80, "start %d", i)
		due[0].Over = true
	}
}
