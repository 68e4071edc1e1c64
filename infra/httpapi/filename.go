package httpapi

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/projections/query"
)

// maxStemRunes keeps a file's name within the 255 bytes that file systems allow.
const maxStemRunes = 50

// fileStem turns a user's name into the start of a file's name.
func fileStem(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) && r != '-' })
	stem := strings.TrimLeft(strings.Join(words, "_"), "-") // a command would take it for an option
	return fmt.Sprintf("%.*s", maxStemRunes, cmp.Or(stem, "queue"))
}

// nameOf names the download of a job's content, without an ending: PUMP-4711-2b4a60c1-payload-v2, or jobs-2030-01-31-140000Z.
func (s *server) nameOf(ctx context.Context, job *query.Job, what string, content query.Content) (string, error) {
	if content.Kind == domain.ReadExport {
		request, err := export.RequestOf(ctx, s.Reads, job)
		return fmt.Sprintf("%s-%s", request.Subject, job.CreatedAt.UTC().Format("2006-01-02-150405Z")), err
	}
	id, subject := job.ID.String(), job.Queues[0]
	if strings.Contains(subject, id) { // it stands alone
		subject = job.Type
	}
	name := fmt.Sprintf("%s-%s-%s", fileStem(subject), id[len(id)-8:], what)
	if content.Kind == domain.ReadPayload && job.Edits > 0 {
		name += fmt.Sprintf("-v%d", content.Version())
	}
	return name, nil
}

// attach offers the answer as a file that no browser runs or keeps. The name has only what fileStem leaves, and dots.
func attach(header http.Header, name string) {
	// Some clients, such as curl, read only the plain name.
	plain := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return '_'
		}
		return r
	}, name)
	disposition := `attachment; filename="` + plain + `"`
	if plain != name {
		disposition += "; filename*=UTF-8''" + url.PathEscape(name)
	}
	header.Set("Content-Disposition", disposition)
	header.Set("Content-Security-Policy", "default-src 'none'; sandbox")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
}
