package taskpool

import (
	"context"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
)

// A bubble fails its test if a goroutine is still waiting at the end, so each of these shows too that the pool leaves none.

func TestATaskThatBlocksDelaysNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(t.Context())
		for round := range 3 { // the later ones find a goroutine idle
			var started atomic.Int64
			release := make(chan struct{})
			block := func() { started.Add(1); <-release }
			p.Add(block, block, block)
			p.Add(block)
			synctest.Wait()
			assert.EqualValues(t, 4, started.Load(), "round %d", round)
			close(release)
			synctest.Wait()
		}
	})
}

func TestTasksGoOnAfterOneHasEndedItsGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(t.Context())
		var ran atomic.Int64
		count := func() { ran.Add(1) }
		for _, tasks := range [][]func(){{count}, {runtime.Goexit}, {count}, {runtime.Goexit, count}} {
			p.Add(tasks...)
			synctest.Wait()
		}
		assert.EqualValues(t, 3, ran.Load())
	})
}

func TestTasksRunAfterTheContextHasEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		p := New(ctx)
		var ran atomic.Int64
		for range 3 {
			p.Add(func() { ran.Add(1) })
			synctest.Wait()
			cancel()
		}
		assert.EqualValues(t, 3, ran.Load())
	})
}
