package plan_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/internal/ledger"
)

// loaded is a plan with 72 workers, on a log that takes every commit.
type loaded struct {
	*plan.Plan
	head domain.Position
	now  time.Time

	commitTakes time.Duration
}

// load makes a plan take over queues with one job each, which have the priorities in turn.
func load(queues domain.Position, priorities ...domain.Priority) *loaded {
	cluster := ledger.ClusterView{Through: queues}
	assigned := cluster.Assign(1, []domain.Candidate{{Node: "a", Run: "a"}})
	cluster.Evolve(domain.Commit{Events: []domain.Event{{Fact: assigned}}})
	// Nothing starts early, so that each round of next has one start for each worker.
	config := plan.Config{Node: "a", Run: "a", Concurrency: 72, Flood: math.MaxInt, Policies: map[string]domain.Policy{"work": {Attempts: 1}}}
	p := &loaded{Plan: plan.New(config, cluster), head: queues, now: time.Now()}
	slots, _ := p.Wants()
	p.Reset(slots)
	for i := range queues {
		p.Add(&domain.Job{
			ID: uuid.New(), Position: i + 1, Type: "work", Queues: []string{fmt.Sprint(i)}, State: domain.Created,
			Priority: priorities[int(i)%len(priorities)],
		})
	}
	p.Loaded(queues, queues)
	return p
}

// next ends some attempts, and returns those that start then.
func (p *loaded) next(ended []*plan.Attempt) []*plan.Attempt {
	for _, a := range ended {
		p.Ended(a, domain.Ending{}, p.now)
	}
	entries := p.Step(p.now).Append
	receipts := make([]ledger.Receipt, len(entries))
	for i := range receipts {
		p.head++
		receipts[i].Position = p.head
	}
	p.now = p.now.Add(p.commitTakes)
	p.Appended(entries, receipts)
	return p.Flush(p.now).Start
}

func TestBehindAHundredThousandQueuesAnUrgentJobGetsTheNextStart(t *testing.T) {
	p := load(100_000, 0)
	running := p.next(nil)
	require.Len(t, running, 64)

	commit := p.creation("urgent", domain.HighPriority)
	p.follow(t, commit)
	require.Equal(t, commit.Stream, p.next(running)[0].Stream)
}

func TestAnySixteenStartsInARowIncludeEveryPriority(t *testing.T) {
	priorities := []domain.Priority{domain.LowPriority, domain.NormalPriority, domain.HighPriority}
	p := load(3000, priorities...)
	var running []*plan.Attempt
	var started []domain.Priority
	for range 12 {
		running = p.next(running)
		require.Len(t, running, 64)
		for _, a := range running {
			started = append(started, a.Job.Priority)
		}
	}
	require.Equal(t, slices.Repeat([]domain.Priority{domain.HighPriority}, 14), started[:14])
	for i := range len(started) - 16 {
		require.Subset(t, started[i:i+16], priorities, "from start %d", i)
	}
}
