// Package problem is the one form in which every HTTP route of a node or an agent refuses.
package problem

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/jobledger/jobledger/internal/pg"
)

// Write answers with an error as RFC 9457 has it.
func Write(w http.ResponseWriter, status int, detail string) {
	Describe(w.Header(), status)
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(struct { // only the client can fail here
		Title  string `json:"title"`
		Status int    `json:"status"`
		Detail string `json:"detail"`
	}{http.StatusText(status), status, detail})
}

// Describe sets the headers of an error, whatever form its body has.
func Describe(header http.Header, status int) {
	header.Set("Cache-Control", "no-store")
	if status == http.StatusServiceUnavailable {
		header.Set("Retry-After", "2")
	}
}

// Cause returns what a caller is told of an error whose own text is for the log alone.
func Cause(err error) string {
	switch {
	case pg.Unavailable(err):
		return "the database cannot answer at present; the node's log has the cause"
	case errors.Is(err, context.DeadlineExceeded):
		return "the node could not finish in time, as when its database is away or slow; its log has the cause"
	}
	return "the node could not complete the request; its log has the cause"
}
