package intake

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/jobledger/jobledger/internal/auth"
)

const (
	// A body up to this size is not counted, since its connection alone costs more.
	freeBodyBytes  = 16 << 10
	smallBodyBytes = mib
	// unpackedCopies is how often a payload is in memory on its way out of a GraphQL request.
	unpackedCopies = 4
)

// ErrTooLong says that a body has more bytes than its limit.
var ErrTooLong = errors.New("the body is over its limit")

// Body is a message as it arrives, with the room that it takes. It is not for concurrent use.
type Body struct {
	Data []byte

	memory       *Memory
	sender       string
	small, large *room
	timeout      time.Duration
	held         claim
	unpacked     claim
}

// Body returns an empty body for a caller, which waits for room for at most timeout. It must be released.
// Callers who cannot submit have a room of their own, and so have agents, whose links may be slow.
func (m *Memory) Body(caller auth.Principal, timeout time.Duration) *Body {
	b := m.SourceBody(caller.Name, timeout)
	switch {
	case !MaySendPayloads(caller):
		b.small, b.large = m.readerBodies, m.readerBodies
	case caller.Role == auth.Agent:
		b.large = m.agentBodies
	}
	return b
}

// SourceBody is Body for what a source fetches.
func (m *Memory) SourceBody(source string, timeout time.Duration) *Body {
	return &Body{memory: m, sender: source, small: m.smallBodies, large: m.largeBodies, timeout: timeout}
}

// Reserve makes room for a number of bytes in all, or returns ErrNoRoom.
func (b *Body) Reserve(ctx context.Context, bytes int64) error {
	wanted := b.small
	if bytes > smallBodyBytes {
		wanted = b.large
	}
	switch {
	case bytes <= max(freeBodyBytes, b.held.bytes):
		return nil
	case wanted == b.held.room && b.held.resize(bytes):
		return nil
	case wanted == b.held.room:
		return ErrNoRoom
	}
	larger, err := wanted.take(b.sender, bytes, b.waiting(ctx))
	if err == nil {
		b.held.release()
		b.held = larger
	}
	return err
}

func (b *Body) waiting(ctx context.Context) func() (context.Context, context.CancelFunc) {
	return func() (context.Context, context.CancelFunc) { return context.WithTimeout(ctx, b.timeout) }
}

// Read fills Data from a source, to its end. Length is negative if it is not known. After an error, Data holds what has come.
func (b *Body) Read(ctx context.Context, source io.Reader, length, limit int64) error {
	if length > limit {
		return ErrTooLong
	}
	size := length
	if length < 0 {
		size = min(512, limit)
	}
	for {
		if err := b.Reserve(ctx, size); err != nil {
			return err
		}
		b.Data = append(make([]byte, 0, size+1), b.Data...) // the spare byte shows whether there is more
		for len(b.Data) < cap(b.Data) {
			n, err := source.Read(b.Data[len(b.Data):cap(b.Data)])
			b.Data = b.Data[:len(b.Data)+n]
			switch {
			case int64(len(b.Data)) > limit:
				return ErrTooLong
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return err
			}
		}
		size = min(2*size+1, limit)
	}
}

// Unpack makes room for taking the payloads out of a body that has arrived as JSON, or returns ErrNoRoom.
func (b *Body) Unpack(ctx context.Context) (err error) {
	if b.held.room == b.memory.largeBodies {
		b.unpacked, err = b.memory.unpacking.take("", unpackedCopies*int64(len(b.Data)), b.waiting(ctx))
	}
	return err
}

// Release gives the room back. Calling it again does nothing.
func (b *Body) Release() {
	b.Data = nil
	b.unpacked.release()
	b.held.release()
}
