package app

import (
	"context"

	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/engine/alerts"
	"github.com/jobledger/jobledger/engine/followups"
	"github.com/jobledger/jobledger/engine/retention"
)

// duties lists what the leader does. The engine adds its own two: assigning slots, and releasing dependent jobs.
func (s *System) duties(opts NodeOptions) []engine.Duty {
	var duties []engine.Duty
	add := func(name string, run func(context.Context, engine.Term) error) {
		duties = append(duties, engine.Duty{Name: name, Run: run})
	}
	add("projections", func(ctx context.Context, term engine.Term) error { return s.Projections.Run(ctx, term.Run) })
	followUps := followups.Duty{
		Start: retention.Backlog{Reads: s.Reads, History: s.History}.FollowUps, Reads: s.Reads, Log: s.Log, Blobs: s.History.Blobs(),
		Channels: s.Channels, Logger: s.Logger,
	}
	add("follow-ups", func(ctx context.Context, term engine.Term) error { return followUps.Run(ctx, term.Node) })
	add("outbox", func(ctx context.Context, term engine.Term) error { return s.Outbox.Relay(ctx, term.Node) })
	add("tokens", func(ctx context.Context, _ engine.Term) error { return s.Tokens.KeepRecording(ctx) })
	add("schedules", func(ctx context.Context, _ engine.Term) error { return s.Scheduler.Run(ctx) })
	add("expectations", func(ctx context.Context, _ engine.Term) error { return s.Expectations.Run(ctx, s.Logger) })
	if s.Sealer.HasKey() {
		add("seal", s.seal)
	}
	if opts.Alerts != nil {
		watch := alerts.Watch{Webhook: *opts.Alerts, Pool: s.DB.Pool(), Reads: s.Reads, Stalls: s.Waiting.Stalls, Channels: s.AllChannels, Logger: s.Logger}
		add("alerts", func(ctx context.Context, term engine.Term) error { return watch.Run(ctx, term.Run) })
	}
	if s.aleaud != nil {
		add("acknowledge", s.aleaud.Run)
	}
	for _, source := range opts.Sources { // folders
		add("source "+source.Info.Name, func(ctx context.Context, term engine.Term) error { return s.Channels.Poll(ctx, source, term.Node) })
	}
	for _, bridge := range s.bridges { // brokers' sources and relays
		add(bridge.Name(), func(ctx context.Context, term engine.Term) error {
			return bridge.KeepRunning(ctx, s.Channels, term.Node)
		})
	}
	return append(duties, opts.Duties...)
}

func (s *System) seal(ctx context.Context, term engine.Term) error {
	if err := s.Sealer.Report(ctx, term.Node); err != nil {
		return err
	}
	return s.Sealer.Run(ctx)
}
