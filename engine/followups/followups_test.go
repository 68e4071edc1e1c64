package followups_test

import (
	"context"
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/followups"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) {
	followups.TryHeldEvery(500 * time.Millisecond)
	pgtest.Main(m)
}

// flow has each job of the type "t" hand its payload to two queues, unless that is "bad".
func flow(rig *systemtest.Rig) {
	rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
		if string(job.Payload.Data) == "bad" {
			return processors.Permanent(errors.New("it is bad"))
		}
		return errors.Join(
			job.FollowUp(ctx, processors.FollowUp{Type: "deliver", Payload: job.Payload, Queues: []string{"x"}}),
			job.FollowUp(ctx, processors.FollowUp{Type: "deliver", Payload: job.Payload, Queues: []string{"y"}}))
	})
	rig.Handle("deliver", func(context.Context, *processors.Job) error { return nil })
}

// payloadsIn returns the payloads of a queue's jobs, from the log itself.
func payloadsIn(t require.TestingT, rig *systemtest.Rig, queue string) (payloads []string) {
	ctx, log := rig.T.Context(), rig.Client().Log
	for commit, err := range ledger.Stream(ctx, log, domain.QueueStream(queue), 0) {
		require.NoError(t, err)
		if content, creates := ledger.PayloadOf(commit); creates {
			loaded, err := log.Load(ctx, []ledger.Ref{{Stream: commit.Stream, Position: commit.Position}})
			require.NoError(t, err)
			data, err := ledger.ReadContent(ctx, nil, content, loaded[0].Payload)
			require.NoError(t, err)
			payloads = append(payloads, string(data))
		}
	}
	return payloads
}

// watchedLog says when it is followed, and lets a test hold its appends back.
type watchedLog struct {
	ledger.Log
	followed     chan struct{}
	beforeAppend func()
}

func (l watchedLog) Follow(ctx context.Context, from ledger.Cursor, receive func(ledger.Batch) error) error {
	close(l.followed)
	return l.Log.Follow(ctx, from, receive)
}

func (l watchedLog) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	l.beforeAppend()
	return l.Log.Append(ctx, entries)
}

func TestALeaderThatComesTooLateWritesNothing(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		flow(rig)
		system := rig.Client()
		var want []string
		var jobs []intake.Submission
		for i := range 20 {
			want, jobs = append(want, strconv.Itoa(i)), append(jobs, systemtest.Job("t", strconv.Itoa(i), "q"))
		}
		started, overtaken, ended := make(chan struct{}), make(chan struct{}), make(chan error, 1)
		deposed := followups.Duty{
			Start: func(context.Context) (followups.Start, error) { return followups.Start{}, nil },
			Reads: system.Reads, Blobs: system.Blobs, Logger: system.Logger,
			Log: watchedLog{Log: system.Log, followed: started, beforeAppend: func() { <-overtaken }},
		}
		go func() { ended <- deposed.Run(t.Context(), "deposed") }()
		<-started
		rig.StartCluster("a")
		rig.Submit(jobs...)
		rig.Eventually(func(c *assert.CollectT) { assert.Equal(c, want, payloadsIn(c, rig, "y")) })
		close(overtaken)
		require.ErrorContains(t, <-ended, "an earlier append has created")
		rig.Eventually(func(c *assert.CollectT) { assert.Equal(c, want, payloadsIn(c, rig, "x")) })
		assert.Equal(t, want, payloadsIn(t, rig, "y"))
	})
}

func TestAFollowUpGetsThePayloadThatAnEditHasMended(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		flow(rig)
		rig.StartCluster("a")
		ids := rig.Submit(systemtest.Job("t", "bad", "q"), systemtest.Job("t", "next", "q"))
		rig.Await(domain.Failed, ids[0])
		edit := commands.Edit{Request: systemtest.Operator, Job: ids[0], Payload: processors.Payload{Data: []byte("mended")}}
		_, err := rig.Client().Commands.Edit(t.Context(), edit)
		require.NoError(t, err)
		rig.Order((*commands.Commands).Restart, ids[0])
		rig.Eventually(func(c *assert.CollectT) { assert.Equal(c, []string{"mended", "next"}, payloadsIn(c, rig, "x")) })
	})
}
