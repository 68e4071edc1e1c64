package crew

import (
	"context"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
)

// A bubble fails its test if a goroutine is still waiting at the end, so each of these shows too that the crew leaves none.

func TestAnErrandThatBlocksDelaysNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(t.Context())
		for round := range 3 { // the later ones find a goroutine resting
			var started atomic.Int64
			release := make(chan struct{})
			block := func() { started.Add(1); <-release }
			c.Add(block, block, block)
			c.Add(block)
			synctest.Wait()
			assert.EqualValues(t, 4, started.Load(), "round %d", round)
			close(release)
			synctest.Wait()
		}
	})
}

func TestErrandsGoOnAfterOneHasEndedItsGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(t.Context())
		var ran atomic.Int64
		count := func() { ran.Add(1) }
		for _, errands := range [][]func(){{count}, {runtime.Goexit}, {count}, {runtime.Goexit, count}} {
			c.Add(errands...)
			synctest.Wait()
		}
		assert.EqualValues(t, 3, ran.Load())
	})
}

func TestErrandsRunAfterTheContextHasEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		c := New(ctx)
		var ran atomic.Int64
		for range 3 {
			c.Add(func() { ran.Add(1) })
			synctest.Wait()
			cancel()
		}
		assert.EqualValues(t, 3, ran.Load())
	})
}
