// Package attempt is what a processor's job, the engine and the database adapter
// share about one attempt: what it has produced, and the port to its transaction.
package attempt

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger/followup"
	"github.com/jobledger/jobledger/internal/redact"
)

// MaxLogBytes bounds an attempt's log. Beyond it the start and the end are kept.
const MaxLogBytes = 1 << 20

// Record gathers what an attempt produces. It is safe for concurrent use.
type Record struct {
	// Begin returns the attempt's transaction, opening it on first use.
	Begin func(context.Context) (Tx, error)
	// FollowUp checks a follow-up, and adds it to FollowUps. Both are nil where jobs can have none.
	FollowUp  func(ctx context.Context, jobType string, payload Payload, queues []string) error
	FollowUps *followup.Draft

	progress atomic.Pointer[lease.Progress]

	mu         sync.Mutex
	head, tail []byte
	logged     int64
	secrets    []string
	resultType string
	result     io.ReadSeeker
	output     func(context.Context) (Payload, error)
	sent       *Payload
	ignored    string
}

// Write adds to the log.
func (r *Record) Write(p []byte) (int, error) {
	const half = MaxLogBytes / 2
	r.mu.Lock()
	defer r.mu.Unlock()
	r.logged += int64(len(p))
	n := min(len(p), half-len(r.head))
	r.head = append(r.head, p[:n]...)
	r.tail = append(r.tail, p[max(n, len(p)-half):]...)
	if len(r.tail) > 2*half {
		r.tail = append(r.tail[:0], r.tail[len(r.tail)-half:]...)
	}
	return len(p), nil
}

// Log returns the log with secrets masked, and with a line in place of whatever was left out.
func (r *Record) Log() []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.logged == 0 {
		return nil
	}
	tail := r.tail[max(0, len(r.tail)-MaxLogBytes/2):]
	mask := redact.NewMask(r.secrets...)
	lost := r.logged - int64(len(r.head)+len(tail))
	if lost == 0 {
		return []byte(mask.Text(string(r.head) + string(tail)))
	}
	return fmt.Appendf(nil, "%s\n[%d bytes left out: a log keeps its first and last %d]\n%s",
		mask.Piece(string(r.head), false, true), lost, MaxLogBytes/2, mask.Piece(string(tail), true, false))
}

// SetProgress notes how far the attempt has come.
func (r *Record) SetProgress(p lease.Progress) { r.progress.Store(&p) }

// Progress returns the latest progress, or nil.
func (r *Record) Progress() *lease.Progress { return r.progress.Load() }

// SetResult replaces the result, and closes the one before if it can be closed.
func (r *Record) SetResult(contentType string, data io.ReadSeeker) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if closer, ok := r.result.(io.Closer); ok {
		_ = closer.Close() // it was only read
	}
	r.resultType, r.result = contentType, data
}

// Result returns the result, whose data is nil if there is none.
func (r *Record) Result() (contentType string, data io.ReadSeeker) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.resultType, r.result
}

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
