package attempt

import (
	"cmp"
	"fmt"

	"github.com/jobledger/jobledger/internal/redact"
)

// Hide adds secrets that are masked in the attempt's log and error.
func (r *Record) Hide(secrets ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.secrets = append(r.secrets, secrets...)
}

// Failure returns the two texts of a processor's error, fit to be stored: the whole
// one with secrets masked, and its summary in Jobledger's own words.
func (r *Record) Failure(jobType string, err error) (text, summary string) {
	r.mu.Lock()
	mask := redact.NewMask(r.secrets...)
	r.mu.Unlock()
	text = cmp.Or(err.Error(), "the processor returned an error without a text")
	summary = cmp.Or(redact.Summary(err), fmt.Sprintf("the processor of %s returned an error", jobType))
	return mask.Text(text), summary
}
