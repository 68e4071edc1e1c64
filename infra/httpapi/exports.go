package httpapi

import (
	"context"
	"net/http"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors/export"
)

// downloadExport returns an export's file. Unlike other results it is open to viewers,
// and to tokens limited to job types, since it holds only what they see.
func (s *server) downloadExport(w http.ResponseWriter, r *http.Request) error {
	missing := refuse(http.StatusNotFound, "there is no export %.60q", r.PathValue("id"))
	id, err := uuid.Parse(r.PathValue("id"))
	if err != nil {
		return missing
	}
	ctx, cancel := context.WithTimeout(r.Context(), s.Timeout)
	defer cancel()
	caller := auth.PrincipalOf(ctx)
	job, err := export.Find(ctx, s.Reads, caller, id)
	if err != nil {
		return err
	}
	if job == nil {
		return missing
	}
	caller.Types = []string{export.TypeName}
	r = r.Clone(auth.WithPrincipal(r.Context(), caller))
	r.SetPathValue("what", "result")
	return s.download(w, r)
}
