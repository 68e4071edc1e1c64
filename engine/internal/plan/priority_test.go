package plan_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/internal/ledger"
)

func TestBehindAHundredThousandQueuesAnUrgentJobGetsTheNextStart(t *testing.T) {
	const queues = 100_000
	cluster := ledger.ClusterView{Through: queues}
	assigned := cluster.Assign(1, []domain.Candidate{{Node: "a", Run: "a"}})
	cluster.Evolve(domain.Commit{Events: []domain.Event{{Fact: assigned}}})
	p := plan.New(plan.Config{Node: "a", Run: "a", Concurrency: 72, Policies: map[string]domain.Policy{"work": {Attempts: 1}}}, cluster)
	slots, _ := p.Wants()
	p.Reset(slots)
	var head domain.Position
	for head < queues {
		head++
		p.Add(&domain.Job{ID: uuid.New(), Position: head, Type: "work", Queues: []string{fmt.Sprint(head)}, State: domain.Created})
	}
	p.Loaded(head, head)
	now := time.Now()
	starts := func() []*plan.Attempt {
		entries := p.Step(now).Append
		receipts := make([]ledger.Receipt, len(entries))
		for i := range receipts {
			head++
			receipts[i].Position = head
		}
		p.Appended(entries, receipts)
		return p.Flush(now).Start
	}
	running := starts()
	require.Len(t, running, 64)

	head++
	created := &domain.JobCreated{Type: "work", Queues: []string{"urgent"}, Priority: domain.HighPriority}
	commit := ledger.Commit{Position: head, Stream: domain.QueueStream("urgent"), Events: []domain.Event{{Job: uuid.New(), Fact: created}}}
	require.NoError(t, p.Follow(ledger.Batch{Commits: []ledger.Commit{commit}, Through: head}))
	for _, a := range running {
		p.Ended(a, domain.Ending{}, now)
	}
	require.Zero(t, slices.IndexFunc(starts(), func(a *plan.Attempt) bool { return a.Stream == commit.Stream }))
}
