package intake

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
)

// What a submission takes until it is in the ledger, as measured with packets of IDocs and files of rows.
const (
	bytesPerJob = 4 << 10
	// inlineCopies counts a payload that travels in its commit: the part, the ledger's copy, the statement and the driver's buffer.
	inlineCopies = 4
	// parsedCopies counts a payload that a job type reads: its text, its tree, its parts, and the jobs of a usual packet.
	parsedCopies = 12
	// blobBytes is the buffers through which a large payload is stored.
	blobBytes = 3 * mib

	smallDecodingBytes = 16 * mib
	// A packet above this size may grow so much when it is split that only a few are split at once.
	splitFreelyBytes = 64 << 10
	// The same for a file of rows, in which two bytes can make a job.
	rowsFreelyBytes = 4 << 10
)

// Estimate is the memory that submissions are expected to take, before they are read.
type Estimate struct {
	bytes  int64
	splits bool
}

// Add counts a payload of a job type.
func (e *Estimate) Add(t processors.Type, payloadBytes int) {
	size := int64(payloadBytes)
	_, splits := t.Processor.(processors.Splitter)
	e.splits = e.splits || splits && size > splitFreelyBytes || t.Split != nil && size > rowsFreelyBytes
	switch {
	case HasQueueRule(t) || t.Attributes != nil || t.AttributeValues != nil || t.Acknowledge != nil:
		e.bytes += bytesPerJob + parsedCopies*size
	case size <= ledger.MaxInlinePayload:
		e.bytes += bytesPerJob + inlineCopies*size
	default:
		e.bytes += bytesPerJob + min(size, blobBytes)
	}
}

// AddRows counts the jobs that a file is expected to make, beside its payload.
func (e *Estimate) AddRows(rows int) { e.bytes += int64(rows) * bytesPerJob }

// Decoded is what a call's submissions have become.
type Decoded struct {
	Jobs        int
	InlineBytes int // of the payloads that travel in their commits
	PartBytes   int // of the other payloads that splitting has made
}

func (d Decoded) bytes() int64 {
	return int64(d.Jobs)*bytesPerJob + inlineCopies*int64(d.InlineBytes) + int64(d.PartBytes)
}

// Decode calls decode once there is room for the estimate, and keeps room for its result until release is called.
// If the result needs more than there is, Decode waits for that and calls decode again. So decode must have
// no effect, and forget must drop all references to its result.
//
// Decode waits for at most half of the context's time, which leaves the rest for the write, and then returns ErrNoRoom.
// A nil Memory sets no bound.
func (m *Memory) Decode(ctx context.Context, estimate Estimate, decode func() (Decoded, error), forget func()) (release func(), _ error) {
	if m == nil {
		_, err := decode()
		return func() {}, err
	}
	wait := halfOf(ctx)
	for need := estimate.bytes; ; {
		room := m.smallDecodings
		if need > smallDecodingBytes {
			room = m.largeDecodings
		}
		held, err := room.take("", need, wait)
		if err != nil {
			return nil, err
		}
		needed, err := m.decodeWithin(&held, estimate.splits, wait, decode)
		if err != nil {
			return nil, err
		}
		if held.room != nil {
			return held.release, nil
		}
		forget()
		need = needed
	}
}

// decodeWithin returns how many bytes the result needs. It releases the claim unless that has become enough for them.
func (m *Memory) decodeWithin(held *claim, splits bool, wait func() (context.Context, context.CancelFunc), decode func() (Decoded, error)) (int64, error) {
	enough := false
	defer func() {
		if !enough {
			held.release()
		}
	}()
	if splits {
		turn, err := m.splitting.take("", 1, wait)
		if err != nil {
			return 0, err
		}
		defer turn.release()
	}
	decoded, err := decode()
	if err != nil {
		return 0, err
	}
	need := decoded.bytes()
	rightRoom := need <= smallDecodingBytes || held.room == m.largeDecodings
	enough = need <= held.bytes || rightRoom && held.resize(need)
	return need, nil
}

func halfOf(ctx context.Context) func() (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return func() (context.Context, context.CancelFunc) { return context.WithCancel(ctx) }
	}
	halfway := deadline.Add(-time.Until(deadline) / 2)
	return func() (context.Context, context.CancelFunc) { return context.WithDeadline(ctx, halfway) }
}
