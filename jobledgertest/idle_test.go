package jobledgertest_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/jobledgertest"
	"github.com/jobledger/jobledger/processors"
)

func TestTheExampleHolds(test *testing.T) {
	t = test
	ExampleRig_RunUntilIdle()
}

// pass takes a payload such as "pass deliver", and gives the rest of it to the type of its first word.
var pass = processors.Type{Name: "pass", Processor: processors.Func(func(ctx context.Context, job *processors.Job) error {
	next, rest, _ := strings.Cut(string(job.Payload.Data), " ")
	if next == "" {
		job.Ignore("nothing to pass on")
		return nil
	}
	return job.FollowUp(ctx, processors.FollowUp{Type: next, Payload: processors.Payload{ContentType: "text/plain", Data: []byte(rest)}})
})}

// deliver sends its payload in capitals, and fails for "bad" while refusing is set.
func deliver(refusing *atomic.Bool) processors.Type {
	return processors.Type{Name: "deliver", Processor: processors.Func(func(_ context.Context, job *processors.Job) error {
		job.SetSent(processors.Payload{ContentType: "text/plain", Data: []byte(strings.ToUpper(string(job.Payload.Data)))})
		if string(job.Payload.Data) == "bad" && refusing.Load() {
			return errors.New("refused")
		}
		return nil
	})}
}

func passing(payload, queue string) jobledger.Job {
	return jobledger.Job{Type: "pass", Payload: []byte(payload), Queues: []string{queue}}
}

func TestRunningUntilIdleShowsWholeFlows(t *testing.T) {
	t.Parallel()
	many := processors.Type{Name: "many", Processor: processors.Func(func(ctx context.Context, job *processors.Job) (err error) {
		for i := 0; i < 120 && err == nil; i++ {
			err = job.FollowUp(ctx, processors.FollowUp{Type: "elsewhere", Payload: processors.Payload{Data: []byte{byte(i)}}})
		}
		return err
	})}
	rig := jobledgertest.Start(t, pass, ship, many, deliver(new(atomic.Bool)), processors.Type{Name: "elsewhere"})
	outcomes := rig.RunUntilIdle(passing("pass deliver pump", "a"), passing("", "b"), passing("delivre x", "c"), passing("ship no JSON", "d"), jobledger.Job{Type: "many"})
	require.Len(t, outcomes, 5)

	require.Len(t, outcomes[0].FollowUps, 1)
	require.Len(t, outcomes[0].FollowUps[0].FollowUps, 1)
	last := outcomes[0].FollowUps[0].FollowUps[0]
	assert.Equal(t, domain.Succeeded, last.State)
	assert.Equal(t, "deliver", last.Type)
	assert.Equal(t, "deliver:pass:a", last.Queue)
	assert.Equal(t, "pump", string(last.Payload.Data))
	assert.Equal(t, processors.Payload{ContentType: "text/plain", Data: []byte("PUMP")}, last.Sent)

	assert.Equal(t, "nothing to pass on", outcomes[1].Ignored)
	for i, cause := range map[int]string{2: "delivre", 3: "JSON"} {
		assert.Equal(t, domain.Failed, outcomes[i].State)
		assert.Contains(t, outcomes[i].Error, cause)
		assert.Empty(t, outcomes[i].FollowUps)
	}
	require.Len(t, outcomes[4].FollowUps, 120)
	for i, next := range outcomes[4].FollowUps {
		assert.Equal(t, []byte{byte(i)}, next.Payload.Data)
	}
}

func TestJobsThatWaitForAnOperatorAreIdleUntilTheRepair(t *testing.T) {
	t.Parallel()
	var refusing atomic.Bool
	refusing.Store(true)
	rig := jobledgertest.Start(t, pass, deliver(&refusing))
	outcomes := rig.RunUntilIdle(passing("deliver bad", "a"), passing("deliver good", "a"))
	failed, behind := outcomes[0].FollowUps[0], outcomes[1].FollowUps[0]
	assert.Equal(t, domain.Failed, failed.State)
	assert.Equal(t, "BAD", string(failed.Sent.Data))
	assert.Zero(t, behind.Attempts)
	waiting := rig.RunUntilIdle(
		jobledger.Job{Type: "deliver", DependsOn: []uuid.UUID{behind.ID}}, jobledger.Job{Type: "deliver", RunAt: time.Now().Add(time.Hour)})

	refusing.Store(false)
	_, err := rig.Client.Commands().Restart(t.Context(), commands.Order{
		Request: domain.Request{Actor: "night shift"}, Selection: domain.Selection{IDs: []uuid.UUID{failed.ID}},
	})
	require.NoError(t, err)
	rig.RunUntilIdle()
	assert.Equal(t, domain.Succeeded, rig.Look(behind.ID).State)
	assert.Equal(t, domain.Succeeded, rig.Look(waiting[0].ID).State)
	assert.Zero(t, rig.Look(waiting[1].ID).Attempts)
}
