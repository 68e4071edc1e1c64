package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/processors"
)

func (s *System) attachBridges(ctx context.Context) (err error) {
	host := bridge.Host{Log: s.Log, Refused: s.Refused, Logger: s.Logger, CheckType: s.checkBridgedType, Submit: s.submitBridged}
	if host.Checkpoints, err = bridge.OpenCheckpoints(ctx, s.DB.Pool()); err != nil {
		return err
	}
	s.PurgeLimits = append(s.PurgeLimits, housekeeping.Cursor{Name: "the slowest relay to a broker", Position: host.Checkpoints.Lowest})
	s.HighWaterMarks = append(s.HighWaterMarks, housekeeping.Cursor{Name: "a relay to a broker", Position: host.Checkpoints.Highest})
	for _, b := range s.opts.Bridges {
		switch duty, err := b.Attach(ctx, host); {
		case err != nil:
			return err
		case duty == nil:
		case slices.ContainsFunc(s.bridgeDuties, func(d *bridge.Duty) bool { return d.Info.Kind == duty.Info.Kind && d.Info.Name == duty.Info.Name }):
			return fmt.Errorf("two bridges of the kind %s are named %q", duty.Info.Kind, duty.Info.Name)
		default:
			s.bridgeDuties = append(s.bridgeDuties, duty)
		}
	}
	return nil
}

func (s *System) addBridges(node *engine.Options) {
	for _, duty := range s.bridgeDuties {
		node.Duties = append(node.Duties, engine.Duty{Name: duty.Info.Kind + " " + duty.Info.Name, Run: func(ctx context.Context, term engine.Term) error {
			return s.runBridge(ctx, *duty, term.Node)
		}})
	}
}

// runBridge keeps one reporter through all of a bridge's failures, so that it shows as failing throughout.
func (s *System) runBridge(ctx context.Context, duty bridge.Duty, node string) error {
	duty.Info.Node = node
	report := s.Channels.Report(duty.Info)
	defer report.Close()
	for {
		if err := duty.Run(ctx, report); err != nil && ctx.Err() == nil {
			report.Failing(err)
		}
		if err := retry.Sleep(ctx, time.Second); err != nil {
			return err
		}
	}
}

func (s *System) checkBridgedType(name string) error {
	if !slices.Contains(s.Catalog.Names(), name) {
		return intake.UnknownType(s.Catalog, name)
	}
	return nil
}

func (s *System) submitBridged(ctx context.Context, m bridge.Message) (refusal, err error) {
	_, err = s.Intake.Submit(ctx, domain.Request{Actor: m.Sender}, []intake.Submission{{
		Type: m.Type, Payload: processors.Payload{ContentType: m.ContentType, Data: m.Payload}, Key: m.Key, Source: m.Source,
		Queues: m.Queues, DefaultQueue: m.DefaultQueue,
	}})
	if refusal, refused := errors.AsType[*commands.Error](err); refused && refusal.Code != commands.Unavailable {
		return err, nil
	}
	return nil, err
}
