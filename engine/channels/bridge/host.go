package bridge

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/processors"
)

// Attach attaches each bridge, and returns their duties.
func (h Host) Attach(ctx context.Context, bridges []Bridge) (duties []Duty, _ error) {
	for _, b := range bridges {
		duty, err := b.Attach(ctx, h)
		if err != nil {
			return nil, err
		}
		if duty == nil {
			continue
		}
		if slices.ContainsFunc(duties, func(d Duty) bool { return d.Name() == duty.Name() }) {
			return nil, fmt.Errorf("two bridges of the kind %s are named %q", duty.Info.Kind, duty.Info.Name)
		}
		duties = append(duties, *duty)
	}
	return duties, nil
}

// Name returns the duty's kind and name.
func (d Duty) Name() string { return d.Info.Kind + " " + d.Info.Name }

// KeepRunning keeps one reporter through all of a bridge's failures, so that it shows as failing throughout.
func (d Duty) KeepRunning(ctx context.Context, board channels.Board, node string) error {
	d.Info.Node = node
	report := board.Report(d.Info)
	defer report.Close()
	for {
		if err := d.Run(ctx, report); err != nil && ctx.Err() == nil {
			report.Failing(err)
		}
		if err := retry.Sleep(ctx, time.Second); err != nil {
			return err
		}
	}
}

// CheckType says why this process cannot take jobs of a type.
func (h Host) CheckType(name string) error {
	if !slices.Contains(h.Types.Names(), name) {
		return intake.UnknownType(h.Types, name)
	}
	return nil
}

// Submit returns once a message's jobs are durable. It returns a refusal if the
// message is at fault, and an error if another try may succeed.
func (h Host) Submit(ctx context.Context, m Message) (refusal, err error) {
	_, err = h.Intake.Submit(ctx, domain.Request{Actor: m.Sender}, []intake.Submission{{
		Type: m.Type, Payload: processors.Payload{ContentType: m.ContentType, Data: m.Payload}, Key: m.Key, Source: m.Source,
		Queues: m.Queues, DefaultQueue: m.DefaultQueue, Priority: m.Priority,
	}})
	if commands.IsFinal(err) {
		return err, nil
	}
	return nil, err
}
