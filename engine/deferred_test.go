package engine_test

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestLongBlockedQueuesAreReadLaterAndKeepTheirOrder(t *testing.T) {
	t.Parallel()
	const queues, each = 12, 1000
	rig := systemtest.New(t)
	var mended atomic.Bool
	var ran sync.Map
	rig.Handle("t", func(_ context.Context, job *processors.Job) error {
		if !mended.Load() {
			return processors.Permanent(errors.New("no"))
		}
		before, _ := ran.Swap(job.Queue, string(job.Payload.Data))
		if n, _ := strconv.Atoi(string(job.Payload.Data)); n > 1 {
			assert.Equal(t, strconv.Itoa(n-1), before)
		}
		return nil
	})
	ids := rig.Submit(numbered("t", queues, each)...)
	rig.Submit(job("t", "1", "q1", "elsewhere"))
	around := []string{"a", "q", "q0 ", "q10x", "q2-", "Q3", "q9z", "über"} // before, between and behind the long ones
	for _, queue := range around {
		rig.Submit(job("t", "1", queue))
	}
	first := rig.StartCluster("a")[0]
	rig.Await(domain.Failed, ids[:queues]...)
	first.Stop()

	var slots []domain.Slot
	for slot := range domain.Slot(domain.Slots) {
		slots = append(slots, slot)
	}
	var deferred []string
	read := 0
	_, err := rig.Client().Reads.Backlog(t.Context(), slots, func(queue string) { deferred = append(deferred, queue) }, func(*domain.Job) { read++ })
	require.NoError(t, err)
	assert.Len(t, deferred, queues-1)
	assert.NotContains(t, deferred, "q1", "it holds a unit")
	assert.Equal(t, each+1+len(around), read)

	mended.Store(true)
	rig.StartCluster("b")
	last := rig.Submit(job("t", strconv.Itoa(each+1), "q0"), job("t", "1", "healthy"))
	rig.Await(domain.Succeeded, last[1])
	rig.Order((*commands.Commands).Restart, ids[0])
	rig.Await(domain.Succeeded, last[0])
}
