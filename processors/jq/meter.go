package jq

import (
	"context"
	"runtime"
	"runtime/metrics"
	"time"
)

// meter is the context of one run. The library asks it for Done before each step, which is how it counts them.
type meter struct {
	context.Context
	stopped error // ends the run, and try cannot catch it

	steps, lastLook int
	started         time.Time
	nextHeapLook    time.Duration
	heapAtStart     uint64
	heapCollectAt   uint64 // the size at which it is time to find out how much of the heap is live
}

const (
	stepsPerLook = 32
	heapInterval = 2 * time.Millisecond
	// largeInput is the size of a builtin's input for which the meter looks at once.
	largeInput = 1 << 20

	heapObjects = "/memory/classes/heap/objects:bytes" // with the garbage
	heapLive    = "/gc/heap/live:bytes"                // as of the last collection
)

var closed = func() chan struct{} {
	c := make(chan struct{})
	close(c)
	return c
}()

func (m *meter) Done() <-chan struct{} {
	m.steps++
	if m.steps >= m.lastLook+stepsPerLook && m.stopped == nil {
		m.lastLook = m.steps
		m.stopped = m.look()
	}
	if m.stopped != nil {
		return closed
	}
	return nil
}

func (m *meter) Err() error { return m.stopped }

func (m *meter) look() error {
	if m.steps > maxSteps {
		return errSteps
	}
	if err := m.Context.Err(); err != nil {
		return transientError{err}
	}
	if m.started.IsZero() {
		m.started, m.nextHeapLook = time.Now(), heapInterval
	}
	elapsed := time.Since(m.started)
	if elapsed < m.nextHeapLook {
		return nil
	}
	m.nextHeapLook = elapsed + heapInterval
	if elapsed > timeLimit {
		return errTime
	}
	return m.lookAtHeap()
}

// lookAtHeap collects garbage itself, since the runtime would first let the heap double.
func (m *meter) lookAtHeap() error {
	size := metric(heapObjects)
	if m.heapAtStart == 0 {
		m.heapAtStart = size
		m.heapCollectAt = size + maxHeapGrowth
	}
	if size <= m.heapCollectAt {
		return nil
	}
	runtime.GC()
	live := metric(heapLive)
	if live > m.heapAtStart+maxHeapGrowth {
		return errHeap
	}
	m.heapCollectAt = max(m.heapCollectAt, live+maxHeapGrowth/4)
	return nil
}

// lookSoon makes the next step a look.
func (m *meter) lookSoon() { m.lastLook = m.steps - stepsPerLook }

// restart forgets the time and memory so far, after a part of the input has been decoded.
func (m *meter) restart() { m.started, m.heapAtStart = time.Time{}, 0 }

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
