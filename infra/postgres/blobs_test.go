package postgres_test

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestOutputsComeBackExactlyAndAlterationShows(t *testing.T) {
	t.Parallel()
	db := open(t, pgtest.URL(t))
	random := make([]byte, 2<<20+1)
	_, _ = rand.Read(random)
	var content *domain.Content
	for _, c := range []struct {
		data []byte
		in   domain.Storage
	}{
		{nil, domain.InEvent}, {[]byte("größe"), domain.InEvent}, {[]byte("a\x00"), domain.InBlob}, {[]byte("\xff"), domain.InBlob},
		{random[:1<<20], domain.InBlob}, {random, domain.InBlob},
	} {
		var err error
		content, err = ledger.StoreOutput(t.Context(), db.Blobs(), uuid.New(), "x/y", bytes.NewReader(c.data))
		require.NoError(t, err)
		assert.Equal(t, c.in, content.In)
		assert.EqualValues(t, len(c.data), content.Size)
		read, err := ledger.ReadContent(t.Context(), db.Blobs(), *content, nil)
		require.NoError(t, err)
		assert.True(t, bytes.Equal(c.data, read))
	}
	exec(t, db.Pool(), `UPDATE jobledger.blob_pieces SET data = 'other' WHERE piece = 2`)
	_, err := ledger.ReadContent(t.Context(), db.Blobs(), *content, nil)
	assert.ErrorIs(t, err, ledger.ErrAltered)
}

func TestBlobLivesWhileAJobHoldsIt(t *testing.T) {
	t.Parallel()
	db, ctx := open(t, pgtest.URL(t)), t.Context()
	blobs, holder := db.Blobs(), []uuid.UUID{uuid.New()}
	broken := errors.New("the upload broke off")
	require.ErrorIs(t, blobs.Put(ctx, "sum", io.MultiReader(bytes.NewReader(make([]byte, 1<<20+5)), iotest.ErrReader(broken)), holder), broken)
	_, err := blobs.Open(ctx, "sum")
	require.ErrorIs(t, err, ledger.ErrNoContent)

	require.NoError(t, blobs.Put(ctx, "sum", strings.NewReader("data"), holder))
	for range 30 {
		var both errgroup.Group
		next := []uuid.UUID{uuid.New()}
		both.Go(func() error { return blobs.Release(ctx, holder) })
		both.Go(func() error { return blobs.Put(ctx, "sum", strings.NewReader("data"), next) })
		require.NoError(t, both.Wait())
		reader, err := blobs.Open(ctx, "sum")
		require.NoError(t, err)
		require.NoError(t, iotest.TestReader(reader, []byte("data")))
		holder = next
	}
	require.NoError(t, blobs.Release(ctx, holder))
	_, err = blobs.Open(ctx, "sum")
	assert.ErrorIs(t, err, ledger.ErrNoContent)
	assert.Zero(t, value[int](t, db.Pool(), `SELECT count(*) FROM jobledger.blob_pieces`))
}
