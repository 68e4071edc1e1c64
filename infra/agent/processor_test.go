//go:build unix

package agent_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// seen is an attempt as its processor saw it.
type seen struct {
	processors.Job
	at time.Time
}

// process has the agent run the job type "there" in Go, and gives the attempts so far.
func (p *plant) process(process processors.Func) (attempts func() []seen) {
	var mu sync.Mutex
	var all []seen
	p.opts.Types = []processors.Type{{Name: "there", Agent: "plant", Processor: processors.Func(func(ctx context.Context, j *processors.Job) error {
		mu.Lock()
		all = append(all, seen{*j, time.Now()})
		mu.Unlock()
		return process(ctx, j)
	})}}
	return func() []seen {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(all)
	}
}

func TestTheFenceNeverFallsBehindAJobThatWasHandedOverAgain(t *testing.T) {
	for name, archived := range map[string]bool{"it succeeds": false, "it is archived": true} {
		t.Run(name, func(t *testing.T) {
			systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
				p := newPlant(t, rig)
				var mended, restarted atomic.Bool
				attempts := p.process(func(ctx context.Context, j *processors.Job) error {
					switch payload := string(j.Payload.Data); {
					case payload == "a" && !mended.Load():
						return processors.Permanent(errors.New("bad"))
					case payload == "b" && !restarted.Load():
						<-ctx.Done()
						return ctx.Err()
					}
					return nil
				})
				rig.StartCluster("a")
				ids := rig.Submit(job("there", "a", "q"), job("there", "b", "q"), job("there", "c", "q"))
				rig.Await(domain.Dispatched, ids...)
				_, stop := p.start()
				rig.Await(domain.Failed, ids[0])
				mended.Store(!archived)
				rig.Order((*commands.Commands).Restart, ids[0])
				if archived {
					rig.Eventually(func(t *assert.CollectT) { assert.Len(t, attempts(), 2) })
					rig.Await(domain.Failed, ids[0])
					rig.Order((*commands.Commands).Archive, ids[0])
				}
				rig.Await(domain.Running, ids[1])
				stop()
				restarted.Store(true)
				p.start()
				last := rig.Await(domain.Succeeded, ids[1:]...)[1]

				var fences []uint64
				for _, attempt := range attempts() {
					fences = append(fences, attempt.Fence)
				}
				require.Len(t, fences, 5)
				assert.Less(t, fences[0], fences[1])
				assert.IsNonDecreasing(t, fences)
				assert.Less(t, fences[4], uint64(last.EndedAt()), "a node's next attempt has a higher one")
			})
		})
	}
}

func TestAProcessorAtAnAgentSeesItsJobAndHasItsVerdictsKept(t *testing.T) {
	t.Parallel()
	const wait = 300 * time.Millisecond
	p := newPlant(t, systemtest.New(t))
	var tries atomic.Int64
	attempts := p.process(func(_ context.Context, j *processors.Job) error {
		switch tries.Add(1) {
		case 1, 2:
			return processors.Unavailable(errors.New("away"), wait)
		case 3:
			return processors.RetryAt(errors.New("busy"), time.Now().Add(wait))
		}
		j.SetResult("text/plain", []byte("done"))
		return nil
	})
	p.StartCluster("a")
	p.start()
	submission := job("there", "", "q")
	submission.Inherited = &domain.JobCreated{
		Attributes: map[string]string{"order": "7"}, MoreValues: map[string][]string{"order": {"8"}}, Truncated: []string{"order"},
	}
	id := p.Submit(submission)[0]

	done, all := p.Await(domain.Succeeded, id)[0], attempts()
	assert.Equal(t, 2, done.Attempts())
	result, err := p.Client().Reads.Result(t.Context(), done)
	require.NoError(t, err)
	assert.Equal(t, "text/plain done", result.Type+" "+result.Text)
	require.Len(t, all, 4)
	for i, number := range []int{1, 1, 1, 2} {
		assert.Equal(t, number, all[i].Attempt)
		if i > 0 {
			assert.GreaterOrEqual(t, all[i].at.Sub(all[i-1].at), wait)
		}
	}
	assert.WithinDuration(t, done.CreatedAt, all[0].CreatedAt, 0)
	assert.Equal(t, systemtest.Operator.Actor, all[0].CreatedBy)
	assert.Equal(t, []string{"7", "8"}, all[0].AttributeValues("order"))
	assert.Equal(t, []string{"order"}, all[0].Truncated)
}

func TestAProcessorThatMisbehavesFailsOnlyItsJob(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	release := make(chan struct{})
	defer close(release)
	attempts := p.process(func(_ context.Context, j *processors.Job) error {
		var none *fs.PathError
		switch string(j.Payload.Data) {
		case "typed nil":
			return none
		case "wrapped typed nil":
			return fmt.Errorf("open: %w", none)
		case "exit":
			runtime.Goexit()
		case "deaf":
			<-release
		}
		return nil
	})
	p.StartCluster("a")
	p.start()
	ids := p.Submit(job("there", "typed nil", "a"), job("there", "wrapped typed nil", "b"), job("there", "exit", "c"), job("there", "deaf", "d"))
	p.Await(domain.Running, ids[3])
	p.Order((*commands.Commands).Cancel, ids[3])

	for i, cause := range []string{"nil pointer", "nil pointer", "without returning", "cancelled by operator"} {
		assert.Contains(t, p.Await(domain.Failed, ids[i])[0].Error, cause)
	}
	assert.Contains(t, p.log(domain.Failed, ids[0]), "goroutine ", "the log has the panic's stack")
	assert.True(t, p.Await(domain.Failed, ids[3])[0].Abandoned)
	assert.Len(t, attempts(), 7)
	p.Await(domain.Succeeded, p.Submit(job("there", "", "e"))...)
}

func TestAResultThatIsTooLargeForAReportIsNotedAndFailsNothing(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.process(func(_ context.Context, j *processors.Job) error {
		j.SetResult("text/plain", make([]byte, agents.MaxResultBytes+1))
		return nil
	})
	p.StartCluster("a")
	p.start()
	assert.Contains(t, p.log(domain.Succeeded, p.Submit(job("there", "", "q"))[0]), "result is not kept")
}

func TestAnAgentReportsWhatWasSentOrIgnoredAndRefusesFollowUps(t *testing.T) {
	t.Parallel()
	p := newPlant(t, systemtest.New(t))
	p.process(func(ctx context.Context, j *processors.Job) error {
		if j.Queue == "ignored" {
			j.Ignore("nothing to do")
			return nil
		}
		j.SetSent(processors.Payload{Data: []byte("mapped")})
		return j.FollowUp(ctx, processors.FollowUp{Type: "there"})
	})
	p.StartCluster("a")
	p.start()
	ids := p.Submit(job("there", "", "ignored"), job("there", "", "q"))
	last := func(state domain.State, id uuid.UUID) domain.Fact {
		events := p.Events(p.Await(state, id)[0].Stream(), id)
		return events[len(events)-1].Fact
	}
	assert.Equal(t, "nothing to do", last(domain.Succeeded, ids[0]).(*domain.JobSucceeded).Ignored)
	failed := last(domain.Failed, ids[1]).(*domain.JobFailed)
	assert.Equal(t, "mapped", failed.Sent.Text)
	assert.Contains(t, failed.Summary, "cannot have follow-ups")
}
