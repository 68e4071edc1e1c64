package runner

import (
	"sync"
	"time"

	"github.com/jobledger/jobledger/internal/cluster/turns"
)

// maxGroups is how many transactions of one job type are shared at a time. Jobs
// gather behind them, so groups grow with the load instead of queueing for connections.
const maxGroups = 3

// sharing is the jobs of one type that wait for a place in a shared transaction.
// Only jobs of one priority share one, so that an urgent job waits for no bulk work in its own.
type sharing struct {
	mu      sync.Mutex
	waiting turns.Each[[]*task] // at most the node's concurrency
	passed  turns.Counter
	groups  int
}

// nextGroup takes the tasks whose turn it is, or returns nil.
func (s *sharing) nextGroup() []*task {
	waiting := s.waiting.Where(func(line *[]*task) bool { return len(*line) > 0 })
	if waiting == 0 {
		return nil
	}
	priority := s.passed.Next(waiting).Priority()
	s.passed.Served(priority)
	s.passed.Pass(priority, waiting)
	line := s.waiting.Of(priority)
	n := min(len(*line), maxSharing)
	group := (*line)[:n:n]
	*line = (*line)[n:]
	return group
}

// share adds tasks, and starts as many groups as there is room for.
func (r *Runner) share(s *sharing, tasks []*task) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range tasks {
		line := s.waiting.Of(t.Priority)
		*line = append(*line, t)
	}
	for s.groups < maxGroups {
		group := s.nextGroup()
		if group == nil {
			return
		}
		s.groups++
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
