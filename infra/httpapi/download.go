package httpapi

import (
	"context"
	"io"
	"mime"
	"net/http"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/projections/query"
)

// inertTypes returns a file name's ending for each media type that is sent as it
// is. Any other, such as a script's, goes as application/octet-stream.
var inertTypes = map[string]string{
	"application/json": ".json", "application/xml": ".xml", "text/xml": ".xml", "text/plain": ".txt", "text/csv": ".csv",
	"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
}

func (s *server) download(w http.ResponseWriter, r *http.Request) error {
	content, name, err := s.find(r)
	if err != nil {
		return err
	}
	// The download may take any time, for as long as each piece takes little.
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	stalled := time.AfterFunc(s.Timeout, cancel)
	defer stalled.Stop()
	reader, err := content.Open(ctx)
	if err != nil {
		return err
	}
	// The last piece is sent only once the reader has checked the whole, so that altered bytes never arrive complete.
	const pieceSize = 256 << 10
	piece := make([]byte, min(content.Size, pieceSize))
	for left := content.Size; ; {
		stalled.Reset(s.Timeout)
		piece = piece[:min(left, pieceSize)]
		if _, err = io.ReadFull(reader, piece); err == nil && left <= pieceSize {
			_, err = io.Copy(io.Discard, reader)
		}
		stalled.Stop()
		switch first := left == content.Size; {
		case err != nil && first:
			return err
		case err != nil:
			s.Logger.Warn("a download broke off", "path", r.URL.Path, "error", err)
			panic(http.ErrAbortHandler)
		case first:
			describe(w.Header(), content, name)
		}
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(idleTime))
		_, gone := w.Write(piece)
		left -= int64(len(piece))
		if left == 0 || gone != nil || r.Method == http.MethodHead {
			return nil
		}
	}
}

func (s *server) find(r *http.Request) (content query.Content, name string, err error) {
	what := r.PathValue("what")
	finder, known := map[string]func(context.Context, *query.Job) (query.Content, error){
		"payload": func(ctx context.Context, job *query.Job) (query.Content, error) {
			return s.payload(ctx, r, job)
		},
		"packet": s.Reads.Packet, "result": s.Reads.Result, "log": s.Reads.Log, "sent": s.Reads.Sent,
	}[what]
	if !known {
		return content, "", refuse(http.StatusNotFound, "a job has the parts payload, packet, result, log and sent, but no %.60q", what)
	}
	missing := refuse(http.StatusNotFound, "there is no job %.60q", r.PathValue("id"))
	id, err := uuid.Parse(r.PathValue("id"))
	if err != nil {
		return content, "", missing
	}
	ctx, cancel := context.WithTimeout(r.Context(), s.Timeout)
	defer cancel()
	job, err := s.Reads.FindJob(ctx, id)
	if err == nil && job != nil && !job.State.Finished() && what != "payload" {
		// Its result or log may be only moments old.
		if _, err = s.Reads.CatchUp(ctx); err == nil {
			job, err = s.Reads.FindJob(ctx, id)
		}
	}
	if err != nil {
		return content, "", err
	}
	if job == nil || !auth.PrincipalOf(ctx).Sees(job.Type) {
		return content, "", missing
	}
	content, err = finder(ctx, job)
	if err != nil {
		return content, "", err
	}
	if job.Type == export.TypeName && content.Kind == domain.ReadResult {
		content.Kind = domain.ReadExport
	}
	name, err = s.nameOf(ctx, job, what, content)
	return content, name, err
}

func (s *server) payload(ctx context.Context, r *http.Request, job *query.Job) (query.Content, error) {
	params, err := queryOf(r, "version")
	if err != nil {
		return query.Content{}, err
	}
	var version int
	if params.Has("version") {
		if version, err = strconv.Atoi(params.Get("version")); err != nil || version < 1 {
			return query.Content{}, refuse(http.StatusBadRequest, "version is %.20q; the submitted payload is version 1", params.Get("version"))
		}
	}
	return s.Reads.Payload(ctx, job, version)
}

func describe(header http.Header, content query.Content, name string) {
	header.Set("Content-Type", "application/octet-stream")
	media, _, err := mime.ParseMediaType(content.Type)
	if ending, inert := inertTypes[media]; inert && err == nil {
		header.Set("Content-Type", content.Type)
		name += ending
	}
	if content.Type != "" {
		header.Set("Jobledger-Content-Type", content.Type)
	}
	header.Set("Content-Length", strconv.FormatInt(content.Size, 10))
	attach(header, name)
}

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
