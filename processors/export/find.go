package export

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

// Find returns an export's job, or nil unless the caller sees all that its requester did.
func Find(ctx context.Context, reads *query.Reads, caller auth.Principal, id uuid.UUID) (*query.Job, error) {
	job, err := reads.FindJob(ctx, id)
	if err != nil || job == nil || job.Type != TypeName || !caller.Can(auth.Read) {
		return nil, err
	}
	if !caller.Limited() && caller.Can(auth.ReadContent) {
		return job, nil
	}
	content, err := reads.Payload(ctx, job, 1)
	if err != nil {
		return nil, err
	}
	data, err := content.ReadAll(ctx)
	if err != nil {
		return nil, err
	}
	var request Request
	if err := json.Unmarshal(data, &request); err != nil {
		return nil, err
	}
	requester := request.Requester()
	if requester.Can(auth.ReadContent) && !caller.Can(auth.ReadContent) {
		return nil, nil
	}
	if caller.Limited() && !requester.Limited() || slices.ContainsFunc(request.Types, func(name string) bool { return !caller.Sees(name) }) {
		return nil, nil
	}
	return job, nil
}
