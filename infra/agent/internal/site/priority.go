package site

import (
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/cluster/turns"
)

// lines is one job type's jobs that could start, oldest first.
type lines = turns.Each[[]*job]

func waitingIn(l *lines) turns.Waiting {
	return l.Where(func(line *[]*job) bool { return len(*line) > 0 })
}

// lineUp sorts jobs by their types, and by the most urgent job that the agent holds of their queues.
func (s *Site) lineUp(candidates jobs) map[string]*lines {
	ofQueue := map[string]domain.Priority{}
	for _, j := range s.jobs {
		if j.Over {
			continue
		}
		for _, queue := range j.Queues {
			ofQueue[queue] = max(ofQueue[queue], j.Priority.OrNormal())
		}
	}
	byType := map[string]*lines{}
	for _, j := range candidates.inOrder() {
		priority := j.Priority.OrNormal()
		for _, queue := range j.Queues {
			priority = max(priority, ofQueue[queue])
		}
		if byType[j.Type] == nil {
			byType[j.Type] = new(lines)
		}
		line := byType[j.Type].Of(priority)
		*line = append(*line, j)
	}
	return byType
}

// choose gives the free workers to jobs by the rule of package turns, and among equals to the oldest.
// Busy and running count the jobs at work, in all and by type.
func (s *Site) choose(candidates jobs, busy int, running map[string]int) (due []*job) {
	free := s.opts.Concurrency - busy
	if free <= 0 || len(candidates) == 0 {
		return nil
	}
	byType := s.lineUp(candidates)
	for ; free > 0; free-- {
		startable := map[string]*lines{}
		for name, l := range byType {
			if waitingIn(l) != 0 && running[name] < s.concurrencyOf(name) && !attempt.AtShare(running[name], free, s.opts.Concurrency) {
				startable[name] = l
			}
		}
		if len(startable) == 0 {
			break
		}
		j := s.takeTurn(startable)
		running[j.Type]++
		due = append(due, j)
	}
	return due
}

// takeTurn takes the job whose turn it is from its line, and counts its start.
func (s *Site) takeTurn(startable map[string]*lines) (first *job) {
	var best turns.Rank
	for name, l := range startable {
		rank := s.passedOf(name).Next(waitingIn(l))
		j := (*l.Of(rank.Priority()))[0]
		if rank > best || (rank == best && j.Position < first.Position) {
			first, best = j, rank
		}
	}
	for name, l := range startable {
		s.passedOf(name).Pass(best.Priority(), waitingIn(l))
	}
	s.passedOf(first.Type).Served(best.Priority())
	line := startable[first.Type].Of(best.Priority())
	*line = (*line)[1:]
	return first
}

func (s *Site) passedOf(jobType string) *turns.Counter {
	if s.passed == nil {
		s.passed = map[string]*turns.Counter{}
	}
	if s.passed[jobType] == nil {
		s.passed[jobType] = new(turns.Counter)
	}
	return s.passed[jobType]
}
