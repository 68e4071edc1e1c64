package plan_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
)

func TestAQueueKeepsItsWorkerByItsWorkAndNotByTheLedgersDelay(t *testing.T) {
	const queues, depth = 200, 20
	for name, c := range map[string]struct {
		work, commit time.Duration
		inARow       int
	}{
		"quick jobs":              {inARow: 8},
		"quick jobs, slow ledger": {commit: 60 * time.Millisecond, inARow: 8},
		"jobs of 20 ms":           {work: 20 * time.Millisecond, commit: 60 * time.Millisecond, inARow: 3},
		"long jobs":               {work: 50 * time.Millisecond, inARow: 1},
	} {
		p := load(queues, 0)
		p.commitTakes = c.commit
		for i := range queues * depth {
			p.head++
			p.Add(&domain.Job{ID: uuid.New(), Position: p.head, Type: "work", Queues: []string{fmt.Sprint(i % queues)}, State: domain.Created})
		}
		running := p.next(nil)
		require.NotEmpty(t, running)
		watched, inARow := running[0].Stream, 0
		for ; runs(running, watched); inARow++ {
			p.now = p.now.Add(c.work)
			running = p.next(running)
		}
		assert.Equal(t, c.inARow, inARow, name)
	}
}

func runs(running []*plan.Attempt, stream string) bool {
	return slices.ContainsFunc(running, func(a *plan.Attempt) bool { return a.Stream == stream })
}
