package history

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/uuid"
	"github.com/klauspost/compress/gzip"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/ledger"
)

// oneFile is a store that returns the same bytes for every name.
type oneFile struct {
	ledger.ColdStore
	data []byte
}

func (s oneFile) Open(_ context.Context, _ string, offset, length int64) (io.ReadCloser, error) {
	if length < 0 {
		length = int64(len(s.data))
	}
	return io.NopCloser(io.NewSectionReader(bytes.NewReader(s.data), offset, length)), nil
}

// inBlocks makes a block of each paragraph, so that a fuzzer gets past gzip's checksums.
func inBlocks(zip *gzip.Writer, text []byte) []byte {
	var file bytes.Buffer
	for block := range bytes.SplitSeq(text, []byte("\n\n")) {
		zip.Reset(&file)
		_, _ = zip.Write(block) // a buffer takes all
		_ = zip.Close()
	}
	return file.Bytes()
}

func FuzzColdFile(f *testing.F) {
	stored, err := filepath.Glob("../../../tests/compat/testdata/*/cold/*/*.jsonl.gz")
	require.NoError(f, err)
	require.NotEmpty(f, stored)
	identity := uuid.MustParse(filepath.Base(filepath.Dir(stored[0])))
	whole, err := os.ReadFile(stored[0])
	require.NoError(f, err)
	header := `{"format":1,"ledger":"` + identity.String() + `","head":9}` + "\n\n"
	small := []byte(header + `{"position":1,"stream":"queue-a","text":"x","events":[]}
{"position":2,"stream":"queue-a","base64":"/w==","events":[{"type":"JobQueued"}]}

{"blob":"ab","text":"first"}

{"blob":"ab","offset":5,"text":"second"}`)
	zip, err := gzip.NewWriterLevel(nil, gzip.NoCompression)
	require.NoError(f, err)
	f.Add(whole, false)
	f.Add(whole[:len(whole)/2], false)
	f.Add(small, true)
	f.Add([]byte(header+`{"position":1,"events":[{"type":"JobCreated","job":7}]}`), true)

	f.Fuzz(func(t *testing.T, data []byte, plain bool) {
		sound := bytes.Equal(data, whole) && !plain || bytes.Equal(data, small) && plain
		if plain {
			data = inBlocks(zip, data)
		}
		h := New(Options{Identity: identity, Store: oneFile{data: data}})
		name := fmt.Sprintf(nameForm, identity, 1<<40, sha256.Sum256(data))
		file, err := h.Inspect(t.Context(), name)
		if err != nil {
			require.False(t, sound, "%v", err)
			require.ErrorContains(t, err, name)
			return
		}
		// The live log lets go of what a check has found, so all that must be there to read.
		require.EqualValues(t, len(data), file.Size)
		for _, c := range file.commits {
			entry := &Entry{Commit: ledger.Commit{Position: c.Position, Stream: c.Stream}, File: name, hash: c.hash, at: c.at}
			require.NoError(t, h.read(t.Context(), []*Entry{entry}, func(_ int, commit *ledger.Loaded) bool {
				require.Equal(t, c.hash, commit.Hash())
				return true
			}))
		}
		for _, at := range file.blobs {
			_, err := io.Copy(io.Discard, &coldBlob{rest: at, block: func(at span, each func(*line) error) (int64, error) {
				return h.readBlock(t.Context(), name, at, each)
			}})
			require.NoError(t, err)
		}
		_, err = New(Options{Identity: identity, Store: oneFile{data: data[:len(data)-1]}}).Inspect(t.Context(), name)
		require.ErrorIs(t, err, ErrDamaged)
	})
}
