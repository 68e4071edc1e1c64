package export

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors/export/tabular"
	"github.com/jobledger/jobledger/projections/query"
)

// TypeName is the name of the job type.
const TypeName = "jobledger-export"

// Subject is what an export lists.
type Subject string

// The subjects.
const (
	Jobs      Subject = "jobs"
	Materials Subject = "materials"
)

// Request is an export's payload.
type Request struct {
	Subject Subject          `json:"subject"`
	Format  tabular.Format   `json:"format"`
	Filter  domain.JobFilter `json:"filter,omitzero"`
	// Types is the job types that the requester was limited to; none means all.
	Types []string `json:"types,omitempty"`
	// Summaries says that the requester may not read the errors' whole texts.
	Summaries bool `json:"summaries,omitzero"`
}

// Requester returns a caller who sees just what the export may show.
func (r *Request) Requester() auth.Principal {
	if r.Summaries || r.Subject == Materials {
		return auth.Principal{Role: auth.Viewer, Types: r.Types}
	}
	return auth.Principal{Role: auth.Auditor, Types: r.Types}
}

// Source is what exports read.
type Source struct {
	Reads *query.Reads
	Pool  *pgxpool.Pool
}

// Find returns an export's job, or nil unless the caller sees all that its requester did.
func Find(ctx context.Context, reads *query.Reads, caller auth.Principal, id uuid.UUID) (*query.Job, error) {
	job, err := reads.FindJob(ctx, id)
	if err != nil || job == nil || job.Type != TypeName || !caller.Can(auth.Read) {
		return nil, err
	}
	if !caller.Limited() && caller.Can(auth.ReadContent) {
		return job, nil
	}
	request, err := RequestOf(ctx, reads, job)
	if err != nil {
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

// RequestOf returns what an export's job was asked to list.
func RequestOf(ctx context.Context, reads *query.Reads, job *query.Job) (Request, error) {
	var request Request
	content, err := reads.Payload(ctx, job, 1)
	if err != nil {
		return request, err
	}
	data, err := content.ReadAll(ctx)
	if err != nil {
		return request, err
	}
	err = json.Unmarshal(data, &request)
	return request, err
}
