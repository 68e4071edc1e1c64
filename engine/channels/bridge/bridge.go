// Package bridge is the port through which message brokers plug in, so that only
// programs that use one link its client.
package bridge

import (
	"context"
	"log/slog"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Bridge links a ledger to something outside.
type Bridge interface {
	// Attach is called once, when Jobledger opens. It returns the bridge's duty, or nil if it has none.
	Attach(ctx context.Context, host Host) (*Duty, error)
}

// Duty is the work that the leader does for a bridge.
type Duty struct {
	Info channels.Info
	// Run works until ctx ends. If it fails, that is reported and it is called again.
	Run func(ctx context.Context, report *channels.Reporter) error
}

// Message is a submission. It has the form in which it is kept if it is refused.
type Message = refused.Message

// Host is what a bridge may use.
type Host struct {
	Log         ledger.Log
	Checkpoints Checkpoints
	Refused     refused.Store
	Logger      *slog.Logger
	Types       intake.Types
	Intake      intake.Port
}

// Reject enters a message, with its Reason, into the list of refused messages, where no limit drops it.
// After nil it is durable, and only then may it be acknowledged. Entering it again only counts it.
func (h Host) Reject(ctx context.Context, m Message) error {
	m.Acknowledged = true
	return h.Refused.Keep(ctx, m)
}
