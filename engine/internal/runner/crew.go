package runner

import "sync"

// crew runs every errand at once, on as few goroutines as that takes. Whoever takes
// an errand first makes sure that somebody is on the way for the next, so one that
// blocks delays none, while short ones share a goroutine whose stack has already grown.
type crew struct {
	mu      sync.Mutex
	errands []func()
	coming  bool // a goroutine has been started and has yet to take an errand
}

func (c *crew) add(errands []func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.errands = append(c.errands, errands...)
	c.call()
}

func (c *crew) call() {
	if len(c.errands) > 0 && !c.coming {
		c.coming = true
		go c.work()
	}
}

func (c *crew) work() {
	c.mu.Lock()
	c.coming = false
	for len(c.errands) > 0 {
		errand := c.errands[0]
		c.errands[0], c.errands = nil, c.errands[1:]
		c.call()
		c.mu.Unlock()
		errand()
		c.mu.Lock()
	}
	c.mu.Unlock()
}
