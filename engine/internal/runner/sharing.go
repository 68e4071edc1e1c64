package runner

import (
	"sync"
	"time"
)

// maxGroups is how many transactions of one job type are shared at a time. Jobs
// gather behind them, so groups grow with the load instead of queueing for connections.
const maxGroups = 3

// sharing is the jobs of one type that wait for a place in a shared transaction.
type sharing struct {
	mu      sync.Mutex
	waiting []*task // at most the node's concurrency
	groups  int
}

// share adds tasks, and starts as many groups as there is room for.
func (r *Runner) share(s *sharing, tasks []*task) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting = append(s.waiting, tasks...)
	for s.groups < maxGroups && len(s.waiting) > 0 {
		s.groups++
		n := min(len(s.waiting), maxSharing)
		group := s.waiting[:n:n]
		s.waiting = s.waiting[n:]
		r.pool.Add(func() {
			makeRoom := sync.OnceFunc(func() {
				s.mu.Lock()
				s.groups--
				s.mu.Unlock()
				r.share(s, nil)
			})
			defer makeRoom()
			// A group that is stuck holds up no other queue.
			defer time.AfterFunc(sharedTimeout, makeRoom).Stop()
			r.runTogether(group)
		})
	}
}
