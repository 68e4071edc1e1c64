package retention_test

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestANewProjectionGetsColdPayloadsInOrder(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), true)
	want := []string{"one", large("two"), "three", "four"}
	r.run(job("kept", want[0], "a"), job("kept", want[1], "b"), job("lasting", want[2], "c"), job("kept", want[3], "a"))
	r.archive(small)
	require.Equal(t, 3, r.delete().Jobs)
	r.node.Stop()

	payloads := make(chan string, len(want))
	r.Options.Projections = []projections.Projection{{
		Name: "payloads", Version: 1, Tables: `CREATE TABLE unused (n integer)`,
		Apply: func(ctx context.Context, batch *projections.Batch) error {
			for _, commit := range batch.Commits {
				if _, brings := ledger.PayloadOf(commit); brings {
					data, err := batch.Payload(ctx, commit)
					assert.NoError(t, err)
					payloads <- string(data)
				}
			}
			return nil
		},
	}}
	system := r.Open()
	ctx, stop := context.WithCancel(r.ctx)
	var running sync.WaitGroup
	running.Go(func() { _ = system.Projections.Run(ctx, "test") })
	defer running.Wait()
	defer stop()
	r.Eventually(func(t *assert.CollectT) { assert.Len(t, payloads, len(want)) })
	for _, payload := range want {
		assert.Equal(t, payload, <-payloads)
	}
}

func TestReadModelsThatSawOnlyTheBeginningOfAForgottenJobLoseItToo(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), false)
	ids := r.Submit(job("brief", "bad", "q"), job("lasting", "behind", "q"))
	r.Await(domain.Failed, ids[0])
	r.Pause(domain.PausedQueue, "q")
	// This is what a rebuild meets when a purge overtakes it: the job's end is gone, and the purge comes next.
	_, err := r.Client().Log.Append(r.ctx, []ledger.Entry{{
		ID: ids[0], Stream: domain.PurgeStream, Kind: ledger.Request,
		Events: []domain.Event{{Actor: "housekeeping", Fact: &domain.JobsPurged{Forgotten: ids[:1]}}},
	}})
	require.NoError(t, err)
	r.settle()
	assert.False(t, r.known(ids[0]))
	assert.Equal(t, 1, r.count("queues WHERE jobs = 1 AND unfinished = 1 AND cause IS NULL"))
	assert.Equal(t, 1, r.count("job_counts WHERE span = 0"))
}
