package intake

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
)

// timePerRow is about twenty times what a row takes to be read and written on an idle database.
const timePerRow = time.Millisecond

// Rows returns how many jobs a type's own Split may make of a payload, if each takes a line.
// The payload's size says little about that, since two bytes can make a job.
func Rows(t processors.Type, payload []byte) int {
	if t.Split == nil {
		return 0
	}
	lines := max(bytes.Count(payload, []byte("\n")), bytes.Count(payload, []byte("\r")))
	return min(lines, ledger.MaxCallEntries)
}

// WithTimeFor puts a context's deadline off by the time that so many rows may take. Otherwise a large
// file would outlast its request, and its sender would hear of a failure while its jobs are being made.
func WithTimeFor(ctx context.Context, rows int) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited || rows == 0 {
		return ctx, func() {}
	}
	longer, cancel := context.WithDeadline(context.WithoutCancel(ctx), deadline.Add(time.Duration(rows)*timePerRow))
	stop := context.AfterFunc(ctx, func() {
		if !errors.Is(ctx.Err(), context.DeadlineExceeded) {
			cancel()
		}
	})
	return longer, func() {
		stop()
		cancel()
	}
}
