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

func TestBlobsThatArePutTogetherShareCommitsAndKeepTheirOwnHolders(t *testing.T) {
	t.Parallel()
	db, ctx := open(t, pgtest.URL(t)), t.Context()
	random := make([]byte, 50_000)
	_, _ = rand.Read(random)
	first, second := []uuid.UUID{uuid.New()}, []uuid.UUID{uuid.New()}
	blob := func(data []byte, holders []uuid.UUID) ledger.Blob {
		return ledger.Blob{SHA256: ledger.DescribePayload("", data).SHA256, Data: data, Holders: holders}
	}
	small := []ledger.Blob{blob(text(50_000), first), blob(random, first), blob(text(60_000), second), blob(random, second)}
	require.NoError(t, db.Blobs().PutAll(ctx, small))
	assert.Equal(t, 1, value[int](t, db.Pool(), `SELECT count(DISTINCT xmin::text) FROM jobledger.blobs`))

	all := append([]ledger.Blob{blob(text(1<<20), first), blob(text(1<<20+1), second)}, small...)
	require.NoError(t, db.Blobs().PutAll(ctx, all))
	for _, b := range all {
		whole, err := ledger.ReadContent(ctx, db.Blobs(), ledger.DescribePayload("", b.Data), nil)
		require.NoError(t, err)
		assert.True(t, bytes.Equal(b.Data, whole))
		reader, err := db.Blobs().Open(ctx, b.SHA256)
		require.NoError(t, err)
		bitByBit, err := io.ReadAll(iotest.HalfReader(reader))
		require.NoError(t, err)
		assert.True(t, bytes.Equal(b.Data, bitByBit))
	}

	require.NoError(t, db.Blobs().Release(ctx, first))
	assert.ElementsMatch(t, []string{all[1].SHA256, small[2].SHA256, small[3].SHA256},
		value[[]string](t, db.Pool(), `SELECT array_agg(sha256) FROM jobledger.blobs`))
}

func TestBlobsThatArePutTogetherSurviveAConcurrentReleaseAtAnyDefaultIsolation(t *testing.T) {
	t.Parallel()
	url, ctx := pgtest.URL(t), t.Context()
	exec(t, pgtest.Pool(t, url), `DO $$ BEGIN
		EXECUTE format('ALTER DATABASE %I SET default_transaction_isolation = serializable', current_database()); END $$`)
	blobs, holder := open(t, url).Blobs(), []uuid.UUID{uuid.New()}
	for range 30 {
		var all errgroup.Group
		next := []uuid.UUID{uuid.New()}
		a, b := ledger.Blob{SHA256: "a", Data: []byte("a"), Holders: next}, ledger.Blob{SHA256: "b", Data: []byte("b"), Holders: next}
		all.Go(func() error { return blobs.Release(ctx, holder) })
		all.Go(func() error { return blobs.PutAll(ctx, []ledger.Blob{a, b}) })
		all.Go(func() error { return blobs.PutAll(ctx, []ledger.Blob{b, a}) })
		require.NoError(t, all.Wait())
		for _, name := range []string{"a", "b"} {
			data, err := readBlob(t, blobs, name)
			require.NoError(t, err)
			require.Equal(t, name, string(data))
		}
		holder = next
	}
}
