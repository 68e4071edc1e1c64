package site

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/agent/internal/spool"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
)

// Receive keeps what a node would keep, on its way to the cluster's list of refused messages.
func (s receiver) Receive(ctx context.Context, r domain.Request, via string, submissions []intake.Submission) (intake.Receipt, error) {
	receipt, err := s.Submit(ctx, r, submissions)
	if commands.IsFinal(err) {
		err = s.Keep(ctx, r, via, submissions, err)
	}
	return receipt, err
}

// refusalLine is the spool's line of refused messages. It has a limit of its own,
// so that a sender of bad messages cannot fill the room that good ones need.
type refusalLine struct{ *Site }

func (s refusalLine) Keep(_ context.Context, messages ...refused.Message) error {
	err := s.spool.Change(func(tx spool.Tx) error {
		// The limit is checked first, so that a message of any size fits into an empty line.
		if size := tx.Size(spool.Refusals); size.Bytes > s.opts.SpoolLimit {
			return fmt.Errorf("the agent's spool is full: %d refused messages wait for the link, and its limit is %d bytes", size.Items, s.opts.SpoolLimit)
		}
		for _, m := range messages {
			if err := spool.Push(tx, spool.Refusals, wire.RefusalOf(m)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return &commands.Error{Code: commands.Unavailable, Err: err}
	}
	wake(s.refusing)
	return nil
}

// forwardRefusals sends the oldest refused messages, and forgets them once a node has them.
func (s *Site) forwardRefusals(ctx context.Context) (more bool, _ error) {
	request := wire.Refusals{Caller: s.caller()}
	var keys []string
	err := s.spool.Look(func(tx spool.Tx) (err error) {
		keys, request.Messages, err = spool.First[wire.Refusal](tx, spool.Refusals, wire.BatchItems, wire.BatchBytes)
		return err
	})
	if err != nil || len(keys) == 0 {
		return false, err
	}
	if err := s.uploadIfLarge(ctx, &request.Messages[len(keys)-1].Submission); err != nil {
		return false, err
	}
	// Later messages may reach the cluster first, and must still count as later.
	for i := range request.Messages {
		request.Messages[i].NoteWait()
	}
	kept, err := call[wire.Kept](ctx, s.link, wire.CallRefusals, request, 0)
	if err != nil {
		return false, err
	}
	if kept.Messages != len(keys) {
		return false, errNoNode
	}
	wake(s.syncing)
	return true, s.spool.Change(func(tx spool.Tx) error { return tx.Delete(spool.Refusals, keys...) })
}
