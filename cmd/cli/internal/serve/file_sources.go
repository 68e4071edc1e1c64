package serve

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/retry"
)

// pollFileSources gives each source to the node that it is bound to, or else to the leader.
func pollFileSources(_ context.Context, s *server) error {
	sources, err := setup.FileSources(s.Config, s.system.Catalog.Names())
	for name, source := range sources {
		entry := s.Config.Sources[name]
		info := channels.Info{Name: name, Kind: entry.Scheme(), Node: s.node.Name, Address: entry.URL, JobType: entry.Type}
		poll := func(ctx context.Context) error {
			reporter := s.system.Channels.Report(info)
			defer reporter.Close()
			source.Run(ctx, s.system.Intake, reporter)
			return nil
		}
		duty := engine.Duty{Name: "source " + name}
		switch entry.Node {
		case s.node.Name:
			s.tasks = append(s.tasks, poll)
			continue
		case "":
			duty.Run = func(ctx context.Context, _ engine.Term) error { return poll(ctx) }
		default:
			info.Node = entry.Node
			duty.Run = func(ctx context.Context, _ engine.Term) error {
				if err := s.system.Channels.Expect(ctx, info); err != nil {
					return err
				}
				return retry.Sleep(ctx, 24*time.Hour)
			}
		}
		s.node.Duties = append(s.node.Duties, duty)
	}
	return err
}
