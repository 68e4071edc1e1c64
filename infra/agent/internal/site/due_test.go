package site

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/infra/agent/internal/wire"
)

func TestATypeThatHangsLeavesWorkersToTheOthers(t *testing.T) {
	s := &Site{opts: Options{Concurrency: 72}, jobs: jobs{}}
	s.work.Types = map[string]wire.Type{"hangs": {}, "healthy": {}}
	start := func(jobType string, n int) int {
		for range n {
			j := new(job)
			j.ID, j.Type, j.Ready, j.Fetched = uuid.New(), jobType, true, true
			s.jobs[j.ID] = j
		}
		due, _, _ := s.due()
		for _, j := range due {
			j.Started = true
		}
		return len(due)
	}
	assert.Equal(t, 64, start("hangs", 100))
	assert.Equal(t, 1, start("healthy", 1))
}
