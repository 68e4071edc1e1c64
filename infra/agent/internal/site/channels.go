package site

import (
	"fmt"

	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/engine/channels"
)

// Observe returns the observer for one of the agent's sources, which then shows among the cluster's channels.
func (s *Site) Observe(source channels.Info) (channels.Observer, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.sources) == agents.MaxChannels {
		return nil, fmt.Errorf("an agent may have %d sources. Give %q to another agent", agents.MaxChannels, source.Name)
	}
	tracker := channels.NewTracker(source, s.opts.Logger)
	s.sources = append(s.sources, tracker)
	return tracker, nil
}
