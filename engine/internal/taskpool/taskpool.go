// Package taskpool runs every task at once, on as few goroutines as that takes. A new
// goroutine has to grow its stack, which takes as long as a short task does.
package taskpool

import (
	"context"
	"sync"
)

// Pool is a set of goroutines. Whoever takes a task first makes sure that somebody is on the
// way for the next, so one that blocks delays none. One goroutine stays on when the work runs out.
type Pool struct {
	mu     sync.Mutex
	tasks  []func()
	waking bool // a goroutine has been started or woken, and has yet to take a task
	idle   bool // a goroutine waits on wake
	closed bool
	wake   sync.Cond
}

// New returns a pool that keeps no goroutine waiting once ctx has ended. It runs tasks even then.
func New(ctx context.Context) *Pool {
	p := new(Pool)
	p.wake.L = &p.mu
	context.AfterFunc(ctx, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.closed = true
		p.wake.Signal()
	})
	return p
}

// Add starts tasks, and does not wait for them.
func (p *Pool) Add(tasks ...func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.tasks = append(p.tasks, tasks...)
	p.wakeOne()
}

func (p *Pool) wakeOne() {
	if len(p.tasks) == 0 || p.waking {
		return
	}
	p.waking = true
	if p.idle {
		p.wake.Signal()
	} else {
		go p.work()
	}
}

func (p *Pool) work() {
	p.mu.Lock()
	for {
		p.waking = false
		for len(p.tasks) > 0 {
			task := p.tasks[0]
			p.tasks[0], p.tasks = nil, p.tasks[1:]
			p.wakeOne()
			p.mu.Unlock()
			task() // may end the goroutine, so the unlock is not deferred
			p.mu.Lock()
		}
		if p.idle || p.closed {
			p.mu.Unlock()
			return
		}
		p.idle = true
		p.wake.Wait()
		p.idle = false
	}
}
