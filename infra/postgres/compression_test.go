package postgres_test

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func text(size int) []byte { return bytes.Repeat([]byte("<WERKS>2100</WERKS>"), size/19+1)[:size] }

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.Read(data)
	return data
}

func frameOf(t *testing.T, plain []byte) []byte {
	t.Helper()
	encoder, err := zstd.NewWriter(nil)
	require.NoError(t, err)
	return encoder.EncodeAll(plain, nil)
}

// appendPayload writes a commit through one log, for a test to read it through another, which has none in memory.
func appendPayload(t *testing.T, log ledger.Log, payload []byte) ledger.Ref {
	t.Helper()
	entry := ledgertest.Submission("q")
	entry.Payload = payload
	receipts, err := log.Append(t.Context(), []ledger.Entry{entry})
	require.NoError(t, err)
	return ledger.Ref{Stream: entry.Stream, Position: receipts[0].Position}
}

func loadPayloads(t *testing.T, log ledger.Log, refs ...ledger.Ref) (payloads [][]byte) {
	t.Helper()
	loaded, err := log.Load(t.Context(), refs)
	require.NoError(t, err)
	for _, commit := range loaded {
		payloads = append(payloads, commit.Payload)
	}
	return payloads
}

func readBlob(t *testing.T, blobs ledger.Blobs, sha256 string) ([]byte, error) {
	t.Helper()
	reader, err := blobs.Open(t.Context(), sha256)
	require.NoError(t, err)
	return io.ReadAll(reader)
}

func TestPayloadsAreCompressedWhereThatPaysAndComeBackExactly(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	pool, writer, reader := pgtest.Pool(t, url), openLog(t, url), openLog(t, url)
	frame := frameOf(t, text(5000))
	for name, c := range map[string]struct {
		payload []byte
		growth  int // -1 if it is stored shorter, 0 if as it is, and 1 if longer
	}{
		"empty":                      {[]byte{}, 0},
		"small":                      {text(1023), 0},
		"the smallest to compress":   {text(1024), -1},
		"the largest":                {text(ledger.MaxInlinePayload), -1},
		"incompressible":             {append([]byte{0}, noise(ledger.MaxInlinePayload-1)...), 0},
		"a sender's own zstd file":   {frame, 1},
		"zstd's magic number alone":  {frame[:4], 1},
		"the largest with the magic": {slices.Concat(frame[:4], noise(ledger.MaxInlinePayload-4)), 1},
	} {
		ref := appendPayload(t, writer, c.payload)
		assert.Equal(t, [][]byte{c.payload}, loadPayloads(t, reader, ref), name)
		stored := value[[]byte](t, pool, `SELECT payload FROM jobledger.commits WHERE position = $1`, ref.Position)
		assert.Equal(t, c.growth, cmp.Compare(len(stored), len(c.payload)), name)
	}
}

func TestAMaterialIsStoredShorterThanZstdAloneCouldAndComesBackExactly(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	pool, writer, reader := pgtest.Pool(t, url), openLog(t, url), openLog(t, url)
	idoc := append(sampleidoc.Material("PUMP-100", 1), "<!-- a comment of some length, in Latin-1: \xe4 -->\r\n"...)
	ref := appendPayload(t, writer, idoc)
	stored := value[[]byte](t, pool, `SELECT payload FROM jobledger.commits WHERE position = $1`, ref.Position)
	assert.Less(t, len(stored), len(frameOf(t, idoc))*4/5)
	assert.Equal(t, [][]byte{idoc}, loadPayloads(t, reader, ref))

	assert.Equal(t, [][]byte{stored}, loadPayloads(t, reader, appendPayload(t, writer, stored)), "a payload that looks like a stored one")
	largest := append([]byte("<E1MARAM>"), bytes.Repeat([]byte("x"), ledger.MaxInlinePayload-9)...)
	assert.Equal(t, [][]byte{largest}, loadPayloads(t, reader, appendPayload(t, writer, largest)), "one that abbreviating would lengthen")
}

func TestEachPieceOfABlobIsCompressedIfThatPays(t *testing.T) {
	t.Parallel()
	db := open(t, pgtest.URL(t))
	blob := slices.Concat(text(1<<20), noise(1<<20), text(1<<20), frameOf(t, text(5000)))
	require.NoError(t, db.Blobs().Put(t.Context(), "sum", bytes.NewReader(blob), []uuid.UUID{uuid.New()}))
	read, err := readBlob(t, db.Blobs(), "sum")
	require.NoError(t, err)
	assert.True(t, bytes.Equal(blob, read))
	assert.Equal(t, []bool{true, false, true, false}, value[[]bool](t, db.Pool(), `SELECT array_agg(compressed ORDER BY piece) FROM jobledger.blob_pieces`))
	assert.Less(t, value[int](t, db.Pool(), `SELECT sum(length(data)) FROM jobledger.blob_pieces`), 1<<20+10_000)
}

func TestWhatFormatOneStoredIsNeverTakenForAFrame(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	pool := pgtest.Pool(t, url)
	migrateToFormatOne(t, pool)
	frame, long := frameOf(t, text(5000)), text(ledger.MaxInlinePayload) // the server compresses the second
	exec(t, pool, `INSERT INTO jobledger.commits VALUES
		(1, now(), gen_random_uuid(), 0, true, 'queue-q', '[]', $1), (2, now(), gen_random_uuid(), 0, true, 'queue-q', '[]', $2)`, long, frame)
	exec(t, pool, `INSERT INTO jobledger.blobs VALUES ('sum', 2)`)
	exec(t, pool, `INSERT INTO jobledger.blob_pieces VALUES ('sum', 0, $1), ('sum', 1, $2)`, frame, long)

	first := appendPayload(t, openLog(t, url), text(5000))
	require.Equal(t, domain.Position(3), first.Position)
	assert.Equal(t, [][]byte{long, frame, text(5000)},
		loadPayloads(t, openLog(t, url), ledger.Ref{Stream: "queue-q", Position: 1}, ledger.Ref{Stream: "queue-q", Position: 2}, first))
	read, err := readBlob(t, open(t, url).Blobs(), "sum")
	require.NoError(t, err)
	assert.Equal(t, slices.Concat(frame, long), read)
}

func TestADamagedOrOversizedFrameCountsAsAlteredAndHarmsNoOtherPayload(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	db, reader := open(t, url), openLog(t, url)
	whole := appendPayload(t, openLog(t, url), text(5000))
	require.NoError(t, db.Blobs().Put(t.Context(), "sum", bytes.NewReader(text(5000)), []uuid.UUID{uuid.New()}))
	frame, huge := frameOf(t, text(5000)), frameOf(t, text(1<<20+1))
	flipped := bytes.Clone(frame)
	flipped[len(flipped)/2] ^= 1
	var unsized bytes.Buffer
	stream, err := zstd.NewWriter(&unsized, zstd.WithWindowSize(1<<10))
	require.NoError(t, err)
	_, err = stream.Write(text(1<<20 + 1))
	require.NoError(t, errors.Join(err, stream.Close()))

	damaged := whole
	for name, stored := range map[string][]byte{
		"cut off": frame[:len(frame)-5], "a bit flipped": flipped, "too large": huge,
		"not what abbreviating gives":   slices.Concat(frame[:4], []byte{8}, frame),
		"too large in its second frame": slices.Concat(frame, huge), "too large without saying so": unsized.Bytes(),
	} {
		damaged.Position++
		exec(t, db.Pool(), `INSERT INTO jobledger.commits VALUES ($1, now(), gen_random_uuid(), 0, true, 'queue-q', '[]', $2)`, damaged.Position, stored)
		assert.Equal(t, [][]byte{stored, text(5000)}, loadPayloads(t, reader, damaged, whole), name)

		exec(t, db.Pool(), `UPDATE jobledger.blob_pieces SET data = $1`, stored)
		_, err := readBlob(t, db.Blobs(), "sum")
		assert.ErrorIs(t, err, ledger.ErrAltered, name)
	}
}
