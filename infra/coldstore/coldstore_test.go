package coldstore_test

import (
	"bytes"
	"io"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/coldstore"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// TestMain drops the machine's AWS variables, so that no test uses its credentials or asks a service that they name.
func TestMain(m *testing.M) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			_ = os.Unsetenv(name) // the name is valid
		}
	}
	pgtest.Main(m)
}

func folderURL(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

func fakeS3(t *testing.T) string {
	backend := s3mem.New()
	require.NoError(t, backend.CreateBucket("cold"))
	server := httptest.NewServer(gofakes3.New(backend).Server())
	t.Cleanup(server.Close)
	return "?region=here&endpoint=" + server.URL
}

func open(t *testing.T, opts coldstore.Options) ledger.ColdStore {
	store, err := coldstore.Open(opts)
	require.NoError(t, err)
	return store
}

func TestAStoreGivesBackWholeFilesAndTheirParts(t *testing.T) {
	for kind, at := range map[string]string{
		"folder": folderURL(filepath.Join(t.TempDir(), "not yet", "müde #1")),
		"s3":     "s3://key:secret@cold/some/prefix/" + fakeS3(t),
	} {
		t.Run(kind, func(t *testing.T) { keepsFiles(t, open(t, coldstore.Options{URL: at, Create: true})) })
	}
}

func keepsFiles(t *testing.T, store ledger.ColdStore) {
	ctx := t.Context()
	read := func(name string, offset, length int64) string {
		body, err := store.Open(ctx, name, offset, length)
		require.NoError(t, err)
		defer body.Close()
		data, err := io.ReadAll(body)
		require.NoError(t, err)
		return string(data)
	}
	for _, name := range []string{"a/2", "a/1", "a/1", "a/deeper/3", "ab/4", "top"} {
		require.NoError(t, store.Put(ctx, name, strings.NewReader("0123456789"), 10))
	}
	assert.Error(t, store.Put(ctx, "../out", strings.NewReader("x"), 1))
	assert.Equal(t, []string{"0123456789", "234", "789"}, []string{read("a/1", 0, -1), read("a/1", 2, 3), read("a/1", 7, -1)})
	for folder, want := range map[string][]string{"a": {"a/1", "a/2"}, "": {"top"}, "none": nil} {
		names, err := store.List(ctx, folder)
		require.NoError(t, err)
		assert.Equal(t, want, names)
	}
	_, err := store.Open(ctx, "a/9", 0, -1)
	assert.ErrorIs(t, err, ledger.ErrNoFile)
	assert.NotContains(t, store.String(), "secret")

	parts := append(make([]byte, 17<<20), "end"...)
	require.NoError(t, store.Put(ctx, "large", bytes.NewReader(parts), int64(len(parts))))
	assert.Equal(t, "end", read("large", 17<<20, -1))
}

func TestAFileThatIsCutShortDoesNotAppear(t *testing.T) {
	folder := t.TempDir()
	store := open(t, coldstore.Options{URL: folderURL(folder)})
	require.Error(t, store.Put(t.Context(), "short", strings.NewReader("abc"), 10))
	left, err := filepath.Glob(filepath.Join(folder, "*"))
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestAStoreThatIsNotThereIsNoEmptyStore(t *testing.T) {
	for _, at := range []string{folderURL(filepath.Join(t.TempDir(), "unmounted")), "s3://key:secret@other" + fakeS3(t)} {
		store := open(t, coldstore.Options{URL: at})
		_, err := store.List(t.Context(), "a")
		assert.Error(t, err)
		assert.Error(t, store.Put(t.Context(), "a/1", strings.NewReader("x"), 1))
	}
}

func TestABadURLIsRefusedWithoutShowingItsSecret(t *testing.T) {
	for at, cause := range map[string]string{
		"/srv/cold":                            "file:///srv/cold",
		"file://srv/cold":                      "three slashes",
		"s3://key:hunter2%@cold":               "%XX",
		"s3://key:hunter2@cold?bucket=x":       "endpoint and region",
		"s3://key:hunter2@cold?endpoint=a:b:c": "https://host",
		"s3://cold?endpoint=http://127.0.0.1":  "AWS_ACCESS_KEY_ID",
	} {
		_, err := coldstore.Open(coldstore.Options{URL: at})
		require.ErrorContains(t, err, cause)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
