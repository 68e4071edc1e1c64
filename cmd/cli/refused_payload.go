package cli

import (
	"context"

	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

// refusedPayload reads a refused message's bytes piece by piece, since it may be too large for one answer.
func (r *remote) refusedPayload(ctx context.Context, id string) (payload []byte, _ error) {
	for {
		data, err := query[struct{ Piece []byte }](ctx, r,
			`query($id: ID!, $start: Count!) { piece: refusedMessagePiece(id: $id, start: $start) }`, apicall.Variables{"id": id, "start": len(payload)})
		if err != nil || len(data.Piece) == 0 {
			return payload, err
		}
		payload = append(payload, data.Piece...)
	}
}
