package export

import (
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
