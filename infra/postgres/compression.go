package postgres

import (
	"bytes"
	"fmt"

	"github.com/klauspost/compress/zstd"

	"github.com/jobledger/jobledger/infra/postgres/internal/abbreviate"
	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	// minCompressedBytes is the size below which compressing saves too little for its time.
	minCompressedBytes = 1 << 10
	// maxCoders bounds how many goroutines compress at once, and how many decompress. Each keeps its buffers.
	maxCoders = 4
	// frameMagic begins every zstd frame.
	frameMagic = "\x28\xb5\x2f\xfd"
	// abbreviatedMagic comes before the frame of an abbreviated payload. No frame begins so, since zstd reserves that bit.
	abbreviatedMagic = frameMagic + "\x08"
)

// Neither starts a goroutine, and their only errors are for options out of range.
var (
	// A frame of a single segment always states its plain size.
	encoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithSingleSegment(true),
		zstd.WithWindowSize(pieceBytes), zstd.WithEncoderConcurrency(maxCoders), zstd.WithLowerEncoderMem(true))
	decoder, _ = zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxMemory(pieceBytes),
		zstd.WithDecoderConcurrency(maxCoders))
)

// compress returns a frame if that saves an eighth of the bytes, and otherwise the bytes themselves.
func compress(plain []byte) (stored []byte, compressed bool) {
	if len(plain) < minCompressedBytes {
		return plain, false
	}
	frame := encoder.EncodeAll(plain, make([]byte, 0, len(plain)/4))
	if len(frame) > len(plain)-len(plain)/8 {
		return plain, false
	}
	return frame, true
}

// decompress returns ledger.ErrAltered for a frame that is damaged, or that holds more than limit bytes.
// It writes to the start of buffer if all fits into that, and otherwise to bytes of its own.
func decompress(frame []byte, limit uint64, buffer []byte) ([]byte, error) {
	var header zstd.Header
	if err := header.Decode(frame); err != nil || header.FrameContentSize > limit {
		return nil, fmt.Errorf("%w: it is not stored as a zstd frame of at most %d bytes", ledger.ErrAltered, limit)
	}
	const slack = 16 // lets the decoder copy whole words
	room := int(header.FrameContentSize) + slack
	if len(buffer) < room {
		buffer = make([]byte, room)
	}
	plain, err := decoder.DecodeAll(frame, buffer[:0:room])
	if err != nil {
		return nil, fmt.Errorf("%w: its zstd frame is damaged: %w", ledger.ErrAltered, err)
	}
	return plain, nil
}

// storedPayload returns what the column payload holds for a payload.
// One that would be taken for a frame is put into one, whatever that saves.
func storedPayload(plain []byte) []byte {
	if bytes.HasPrefix(plain, []byte(frameMagic)) {
		return encoder.EncodeAll(plain, nil)
	}
	if len(plain) >= minCompressedBytes {
		if short, ok := abbreviate.Shorten(plain); ok && len(short) < len(plain) {
			return encoder.EncodeAll(short, append(make([]byte, 0, len(short)/2), abbreviatedMagic...))
		}
	}
	stored, _ := compress(plain)
	return stored
}

// plainPayload undoes storedPayload, into bytes of its own. A damaged frame is returned as it is. It then fails the
// check of its SHA-256 like any other altered payload, and the commits that are loaded with it are not affected.
func plainPayload(stored []byte, mayBeFrame bool) []byte {
	if mayBeFrame && bytes.HasPrefix(stored, []byte(frameMagic)) {
		frame, abbreviated := bytes.CutPrefix(stored, []byte(abbreviatedMagic))
		plain, err := decompress(frame, ledger.MaxInlinePayload, nil)
		whole := err == nil
		if whole && abbreviated {
			plain, whole = abbreviate.Restore(plain)
		}
		if whole {
			return plain
		}
	}
	return bytes.Clone(stored)
}
