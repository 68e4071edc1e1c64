package hub

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
)

// refusals enters what an agent's port and sources have refused into the cluster's list.
func (h *Hub) refusals(ctx context.Context, r *wire.Refusals) (wire.Kept, error) {
	if err := tooMany("refused messages", len(r.Messages)); err != nil {
		return wire.Kept{}, err
	}
	messages := make([]refused.Message, len(r.Messages))
	for i := range r.Messages {
		sent := &r.Messages[i]
		messages[i] = sent.Message()
		messages[i].Sender = sent.Sender + " at " + domain.AgentActor(r.Agent)
		upload, err := h.uploadOf(ctx, r.Caller, &sent.Submission)
		if err != nil {
			return wire.Kept{}, err
		}
		messages[i].Upload = upload
	}
	if err := h.store().Keep(ctx, messages...); err != nil {
		return wire.Kept{}, err
	}
	return wire.Kept{Messages: len(messages)}, nil
}

// upload stores a part of a large payload.
func (h *Hub) upload(ctx context.Context, p *wire.Part) (wire.Arrived, error) {
	if len(p.Data) > wire.BatchBytes || p.Start > wire.MaxUpload-int64(len(p.Data)) {
		return wire.Arrived{}, &commands.Error{Code: commands.TooLarge, Err: fmt.Errorf(
			"the part has %d bytes and starts at %d; a part may have %d, and a message %d", len(p.Data), p.Start, wire.BatchBytes, wire.MaxUpload)}
	}
	arrived, err := h.store().AddPart(ctx, uploadID(p.Caller, p.Message), p.Start, p.Data)
	return wire.Arrived{Bytes: arrived}, err
}

// uploadOf returns the whole upload that stands for a submission's payload, or zero if the payload came with it.
func (h *Hub) uploadOf(ctx context.Context, caller wire.Caller, s *wire.Submission) (refused.Upload, error) {
	if s.Uploaded == 0 {
		return refused.Upload{}, nil
	}
	upload := refused.Upload{ID: uploadID(caller, s.ID), Size: s.Uploaded}
	return upload, h.store().CheckUpload(ctx, upload)
}

// uploadID depends on the agent, so that none can add to another's upload or submit it.
func uploadID(caller wire.Caller, message uuid.UUID) uuid.UUID {
	return uuid.NewSHA1(message, []byte(caller.Agent))
}

func (h *Hub) store() refused.Store { return refused.Store{Pool: h.Registry.Pool} }
