package httpapi

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors/export"
)

// Exports is the route from which an export's file is downloaded. Unlike other results it
// is open to viewers, and to tokens limited to job types, since it holds only what they see.
func Exports(opts Options) Mount {
	opts.Logger, opts.Patience = cmp.Or(opts.Logger, slog.Default()), cmp.Or(opts.Patience, 10*time.Second)
	s := &server{Options: opts}
	return Mount{Pattern: "/api/exports/{id}", Handler: s.only(http.MethodGet, s.downloadExport), Permission: auth.Read}
}

func (s *server) downloadExport(w http.ResponseWriter, r *http.Request) error {
	missing := refuse(http.StatusNotFound, "there is no export %.60q", r.PathValue("id"))
	id, err := uuid.Parse(r.PathValue("id"))
	if err != nil {
		return missing
	}
	ctx, cancel := context.WithTimeout(r.Context(), s.Patience)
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
