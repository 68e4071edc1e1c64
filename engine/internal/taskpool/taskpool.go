// Package crew runs every errand at once, on as few goroutines as that takes. A new
// goroutine has to grow its stack, which takes as long as a short errand does.
package crew

import (
	"context"
	"sync"
)

// Crew is a set of goroutines. Whoever takes an errand first makes sure that somebody is on the
// way for the next, so one that blocks delays none. One goroutine stays on when the work runs out.
type Crew struct {
	mu      sync.Mutex
	errands []func()
	coming  bool // a goroutine has been started or woken, and has yet to take an errand
	resting bool // a goroutine waits on rest
	closed  bool
	rest    sync.Cond
}

// New returns a crew that keeps no goroutine waiting once ctx has ended. It runs errands even then.
func New(ctx context.Context) *Crew {
	c := new(Crew)
	c.rest.L = &c.mu
	context.AfterFunc(ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.closed = true
		c.rest.Signal()
	})
	return c
}

// Add starts errands, and does not wait for them.
func (c *Crew) Add(errands ...func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.errands = append(c.errands, errands...)
	c.call()
}

func (c *Crew) call() {
	if len(c.errands) == 0 || c.coming {
		return
	}
	if c.coming = true; c.resting {
		c.rest.Signal()
	} else {
		go c.work()
	}
}

func (c *Crew) work() {
	c.mu.Lock()
	for {
		c.coming = false
		for len(c.errands) > 0 {
			errand := c.errands[0]
			c.errands[0], c.errands = nil, c.errands[1:]
			c.call()
			c.mu.Unlock()
			errand() // may end the goroutine, so the unlock is not deferred
			c.mu.Lock()
		}
		if c.resting || c.closed {
			c.mu.Unlock()
			return
		}
		c.resting = true
		c.rest.Wait()
		c.resting = false
	}
}
