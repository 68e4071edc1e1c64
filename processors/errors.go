package processors

import (
	"time"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
)

// Permanent marks an error that another attempt cannot mend. The job is FAILED at once.
func Permanent(err error) error { return &attempt.Verdict{Err: err, Permanent: true} }

// WithSummary says what went wrong in words that anyone who sees the job may read. An error's
// own text is content, which only roles that read logs see. Alerts show the summary, and stalls are
// grouped by it, so it should name the kind of fault and nothing of the payload: "unknown plant".
func WithSummary(err error, summary string) error { return redact.WithSummary(err, summary) }

// RetryAt asks for the next attempt, if one is left, at a time instead of after the backoff.
func RetryAt(err error, at time.Time) error { return &attempt.Verdict{Err: err, At: at} }

// Unavailable says that a system which all jobs of this type need is away. The
// job uses no attempt and waits for as long as it takes. Meanwhile each node
// sends one job of the type at a time, as a probe, after a growing delay and no
// sooner than retryAfter, which may be zero. For an agent, see [Type.Agent].
func Unavailable(err error, retryAfter time.Duration) error {
	return &attempt.Verdict{Err: err, Unavailable: true, After: retryAfter}
}
