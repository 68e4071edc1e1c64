package site

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/infra/agent/internal/wire"
)

// uploadIfLarge sends a large payload ahead in parts, and takes it out of the submission. So no call
// is too large for a node or too long for a slow link, and a broken link costs only the last part.
//
// Only a batch's last message can be large, since a batch ends once it has passed wire.BatchBytes.
func (s *Site) uploadIfLarge(ctx context.Context, m *wire.Submission) error {
	size := int64(len(m.Payload))
	if size <= wire.BatchBytes {
		return nil
	}
	part := wire.Part{Caller: s.caller(), Message: m.ID}
	for {
		arrived, err := call[wire.Arrived](ctx, s.link, wire.CallUpload, part, 0)
		switch {
		case err != nil:
			return err
		case arrived.Bytes == size:
			m.Payload, m.Uploaded = nil, size
			return nil
		case arrived.Bytes < 0 || arrived.Bytes > size || (part.Data != nil && arrived.Bytes <= part.Start):
			return linkError{fmt.Errorf("the node has %d bytes of message %s, after a part that starts at %d of %d", arrived.Bytes, m.ID, part.Start, size)}
		}
		part.Start = arrived.Bytes
		part.Data = m.Payload[part.Start:min(part.Start+wire.BatchBytes, size)]
	}
}
