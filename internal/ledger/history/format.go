package history

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	"github.com/klauspost/compress/gzip"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/redact"
)

// A cold file is JSON Lines in gzip: a header, commits by position, then blobs. It is
// cut into blocks, each a gzip member, so zcat reads it whole and a query reads one block.
const (
	formatVersion = 1
	blockBytes    = 96 << 10 // of lines, at which a block ends
	pieceBytes    = 1 << 20  // of a blob, in one line and block
	maxBlockBytes = 8 << 20  // a piece of control characters grows sixfold
)

// line is a header, a commit or a piece of a blob.
type line struct {
	Format int             `json:"format,omitzero"`
	Ledger uuid.UUID       `json:"ledger,omitzero"`
	Head   domain.Position `json:"head,omitzero"` // of the log when the file was written

	Position domain.Position `json:"position,omitzero"`
	Stream   string          `json:"stream,omitzero"`
	At       time.Time       `json:"at,omitzero"`
	ID       uuid.UUID       `json:"id,omitzero"`

	Blob   string `json:"blob,omitzero"`
	Offset int64  `json:"offset,omitzero"`

	// The commit's payload or the piece: Text if it is UTF-8.
	Text   string `json:"text,omitzero"`
	Base64 []byte `json:"base64,omitzero"`

	Events jsontext.Value `json:"events,omitzero"`
}

func (l *line) bytes() []byte {
	if l.Text != "" {
		return []byte(l.Text)
	}
	return l.Base64
}

func (l *line) commit() ledger.Loaded {
	return ledger.Loaded{
		Commit: ledger.Commit{ID: l.ID, Position: l.Position, Stream: l.Stream, At: l.At, Records: l.Events}, Payload: l.bytes(),
	}
}

// ErrDamaged says that a cold file is not as it was written.
var ErrDamaged = redact.WithSummary(errors.New("is damaged"), "a cold file is damaged")

func damaged(file string, cause error) error {
	return fmt.Errorf("the cold file %s %w: %w", file, ErrDamaged, cause)
}

// scanner reads a file block by block.
type scanner struct {
	file   string
	source counter
	input  *bufio.Reader
	unzip  gzip.Reader
	text   bytes.Buffer
}

// counter tells the store's errors from those of the bytes that it gave.
type counter struct {
	io.Reader
	n   int64
	err error
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.n += int64(n)
	if err != nil && !errors.Is(err, io.EOF) {
		c.err = err
	}
	return n, err
}

var scanners = sync.Pool{New: func() any { return &scanner{input: bufio.NewReaderSize(nil, 32<<10)} }}

func newScanner(file string, from io.Reader) *scanner {
	s := scanners.Get().(*scanner)
	s.file, s.source = file, counter{Reader: from}
	s.input.Reset(&s.source)
	return s
}

func (s *scanner) release() {
	s.source.Reader = nil
	scanners.Put(s)
}

func (s *scanner) offset() int64 { return s.source.n - int64(s.input.Buffered()) }

// next hands over the next block's lines, and says where it lay. After the last it returns io.EOF.
func (s *scanner) next(each func(*line) error) (span, error) {
	start := s.offset()
	if _, err := s.input.Peek(1); errors.Is(err, io.EOF) {
		return span{}, io.EOF
	}
	err := s.inflate()
	if s.source.err != nil {
		return span{}, fmt.Errorf("read the cold file %s: %w", s.file, s.source.err)
	}
	if err != nil {
		return span{}, damaged(s.file, err)
	}
	for text := range bytes.Lines(s.text.Bytes()) {
		var l line
		if err := json.Unmarshal(text, &l, jsontext.AllowDuplicateNames(true)); err != nil {
			return span{}, damaged(s.file, err)
		}
		if err := each(&l); err != nil {
			return span{}, err
		}
	}
	return span{start, s.offset() - start}, nil
}

func (s *scanner) inflate() error {
	if err := s.unzip.Reset(s.input); errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	} else if err != nil {
		return err
	}
	s.unzip.Multistream(false)
	s.text.Reset()
	n, err := s.text.ReadFrom(io.LimitReader(&s.unzip, maxBlockBytes+1))
	if n > maxBlockBytes {
		return fmt.Errorf("a block has more than %d bytes", maxBlockBytes)
	}
	return err
}
