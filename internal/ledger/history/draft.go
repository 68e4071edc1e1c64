package history

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/gzip"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// loadAtOnce bounds the commits whose payloads are in memory: 16 MiB at most.
const loadAtOnce = 500

// Copy writes live commits, given by rising position, and blobs to a new cold file, and reads that back.
func (h *History) Copy(ctx context.Context, refs []ledger.Ref, blobs []string) (*File, error) {
	head, err := h.Head(ctx)
	if err != nil {
		return nil, err
	}
	return h.write(ctx, head, refs, blobs, "")
}

// write stores the file only if it gets the name that is wanted, if one is.
func (h *History) write(ctx context.Context, head domain.Position, refs []ledger.Ref, blobs []string, wanted string) (*File, error) {
	if h.store == nil {
		return nil, ErrNoStore
	}
	d, err := newDraft()
	if err != nil {
		return nil, err
	}
	defer d.discard()
	if err := h.fill(ctx, d, head, refs, blobs); err != nil {
		return nil, fmt.Errorf("draft a cold file: %w", err)
	}
	name := fmt.Sprintf(nameForm, h.identity, head, d.sum.Sum(nil))
	if wanted != "" && name != wanted {
		return nil, errors.New("the database does not give the same bytes again")
	}
	size, err := d.file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, err
	}
	if err := h.store.Put(ctx, name, io.NewSectionReader(d.file, 0, size), size); err != nil {
		return nil, err
	}
	file, err := h.Inspect(ctx, name)
	if err == nil && !slices.EqualFunc(file.commits, d.hashes, func(c filed, hash [32]byte) bool { return c.hash == hash }) {
		err = damaged(name, errors.New("its commits read back otherwise than they were written"))
	}
	return file, err
}

func (h *History) fill(ctx context.Context, d *draft, head domain.Position, refs []ledger.Ref, blobs []string) error {
	if err := errors.Join(d.add(&line{Format: formatVersion, Ledger: h.identity, Head: head}, nil), d.endBlock()); err != nil {
		return err
	}
	for some := range slices.Chunk(refs, loadAtOnce) {
		loaded, err := h.Load(ctx, some)
		if err != nil {
			return err
		}
		for i := range loaded {
			if loaded[i].Position == 0 {
				return fmt.Errorf("the commit at position %d of stream %q is neither in the live log nor in cold storage. Run the task again; if that fails too, run audit verify", some[i].Position, some[i].Stream)
			}
			if err := d.addCommit(&loaded[i]); err != nil {
				return err
			}
		}
	}
	if err := d.endBlock(); err != nil {
		return err
	}
	piece := make([]byte, pieceBytes)
	for _, sum := range blobs {
		data, err := h.Blobs().Open(ctx, sum)
		if err == nil {
			err = d.addBlob(sum, data, piece)
		}
		if err != nil {
			return err
		}
	}
	return d.output.Flush()
}

// draft is a cold file in the making, in the system's folder for temporary files.
type draft struct {
	file   *os.File
	sum    hash.Hash
	output *bufio.Writer
	zip    *gzip.Writer
	block  int // bytes in the open one
	hashes [][32]byte
}

func newDraft() (*draft, error) {
	file, err := os.CreateTemp("", "jobledger-cold-*")
	if err != nil {
		return nil, fmt.Errorf("draft a cold file: %w", err)
	}
	_ = os.Remove(file.Name()) // where the system allows that, a killed node leaves nothing
	d := &draft{file: file, sum: sha256.New()}
	d.output = bufio.NewWriterSize(io.MultiWriter(file, d.sum), 256<<10)
	d.zip = gzip.NewWriter(d.output)
	return d, nil
}

func (d *draft) discard() {
	_ = d.file.Close()
	_ = os.Remove(d.file.Name())
}

// add writes a line. Records go in by hand, since an encoder might respell them.
func (d *draft) add(l *line, records []byte) error {
	text, err := json.Marshal(l)
	if err != nil {
		return err
	}
	if records != nil {
		text = append(append(append(text[:len(text)-1], `,"events":`...), records...), '}')
	}
	d.block += len(text) + 1
	_, err = d.zip.Write(append(text, '\n'))
	return err
}

func (d *draft) endBlock() error {
	if d.block == 0 {
		return nil
	}
	err := d.zip.Close()
	d.zip.Reset(d.output)
	d.block = 0
	return err
}

func (l *line) with(data []byte) *line {
	if utf8.Valid(data) {
		l.Text = string(data)
	} else {
		l.Base64 = data
	}
	return l
}

func (d *draft) addCommit(c *ledger.Loaded) error {
	d.hashes = append(d.hashes, c.Hash())
	l := line{Position: c.Position, Stream: c.Stream, At: c.At.UTC(), ID: c.ID}
	if err := d.add(l.with(c.Payload), c.Records); err != nil || d.block < blockBytes {
		return err
	}
	return d.endBlock()
}

func (d *draft) addBlob(sum string, data io.Reader, piece []byte) error {
	for offset := int64(0); ; offset += pieceBytes {
		n, end := 0, error(nil)
		for n < len(piece) && end == nil { // io.ReadFull would take a lost connection for the end
			var more int
			more, end = data.Read(piece[n:])
			n += more
		}
		if end != nil && end != io.EOF { //nolint:errorlint // a wrapped one is a failure
			return end
		}
		if n > 0 || offset == 0 {
			l := line{Blob: sum, Offset: offset}
			if err := errors.Join(d.add(l.with(piece[:n]), nil), d.endBlock()); err != nil {
				return err
			}
		}
		if end != nil {
			return nil
		}
	}
}
