package plan_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/internal/ledger"
)

// creation is the log's next commit, which creates a job.
func (p *loaded) creation(queue string, priority domain.Priority) ledger.Commit {
	p.head++
	created := &domain.JobCreated{Type: "work", Queues: []string{queue}, Priority: priority}
	return ledger.Commit{Position: p.head, Stream: domain.QueueStream(queue), Events: []domain.Event{{Job: uuid.New(), Fact: created}}}
}

func (p *loaded) bulk(queues int, priority domain.Priority) (commits []ledger.Commit) {
	for i := range queues {
		commits = append(commits, p.creation(fmt.Sprint("bulk-", i), priority))
	}
	return commits
}

func (p *loaded) follow(t *testing.T, commits ...ledger.Commit) {
	require.NoError(t, p.Follow(ledger.Batch{Commits: commits, Through: p.head}))
}

func TestUrgentJobsAtTheEndOfABulkLoadStartFirstButNotBeforeTheirQueuesHeads(t *testing.T) {
	p := load(0)
	commits := p.bulk(5000, domain.LowPriority)
	head := commits[4999]
	normal := p.creation("normal", 0)
	high := p.creation("high", domain.HighPriority)
	p.follow(t, append(commits, normal, high, p.creation("bulk-4999", domain.HighPriority))...)

	var started []domain.Position
	for _, a := range p.next(nil)[:3] {
		started = append(started, a.Job.Position)
	}
	require.Equal(t, []domain.Position{head.Position, high.Position, normal.Position}, started)
}

func TestABulkLoadLinesUpInItsOrderAndAheadOfLaterQueues(t *testing.T) {
	p := load(0)
	p.follow(t, p.bulk(3000, 0)...)
	p.follow(t, p.creation("later", 0))

	var started []domain.Position
	for running := p.next(nil); len(running) > 0; running = p.next(running) {
		for _, a := range running {
			started = append(started, a.Job.Position)
		}
	}
	require.Len(t, started, 3001)
	require.True(t, slices.IsSorted(started))
}

func TestABulkLoadIsLookedAtToItsEndThoughNothingElseHappens(t *testing.T) {
	p := load(0)
	commits := p.bulk(3000, 0)
	for _, c := range commits {
		c.Events[0].Fact.(*domain.JobCreated).Type = "unknown here"
	}
	last := p.creation("last", 0)
	p.follow(t, append(commits, last)...)

	var effects plan.Effects
	for len(effects.Prepare) == 0 {
		effects = p.Step(p.now)
		require.True(t, len(effects.Prepare) > 0 || effects.WakeAt.Equal(p.now), "the plan asks for its next step")
	}
	require.Equal(t, last.Stream, effects.Prepare[0].Stream)
}
