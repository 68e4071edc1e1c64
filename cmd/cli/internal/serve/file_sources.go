package serve

import (
	"context"

	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
	"github.com/jobledger/jobledger/engine/channels"
)

// pollFileSources gives each source to the node that it is bound to, or else to the leader.
func pollFileSources(s *server) error {
	sources, err := setup.FileSources(s.Config, s.system.Catalog.Names())
	for name, folder := range sources {
		entry := s.Config.Sources[name]
		source := channels.Source{
			Info: channels.Info{Name: name, Kind: entry.Scheme(), Node: entry.Node, Address: entry.URL, JobType: entry.Type},
			Run:  func(ctx context.Context, observer channels.Observer) { folder.Run(ctx, s.system.Intake, observer) },
		}
		if entry.Node == s.node.Name {
			s.tasks = append(s.tasks, func(ctx context.Context) error { return s.system.Channels.Poll(ctx, source, s.node.Name) })
		} else {
			s.node.Sources = append(s.node.Sources, source)
		}
	}
	return err
}
