//go:build unix

package pgserver

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func installed(folders ...string) func(context.Context) []string {
	return func(context.Context) []string { return folders }
}

// openFolder is a temporary folder that the server's account can enter.
func openFolder(t *testing.T) string {
	dir, err := os.MkdirTemp("", "pgserver")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	require.NoError(t, os.Chmod(dir, 0o755))
	return dir
}

// pretend fills a folder with programs that only tell their version.
func pretend(t *testing.T, bin string, major int, mode os.FileMode) string {
	require.NoError(t, os.MkdirAll(bin, mode))
	for _, name := range []string{"postgres", "initdb"} {
		require.NoError(t, os.WriteFile(filepath.Join(bin, name), fmt.Appendf(nil, "#!/bin/sh\necho 'postgres (PostgreSQL) %d.2'\n", major), mode))
	}
	return bin
}

func mirror(t *testing.T, serve http.HandlerFunc) embedded.DownloadProvider {
	server := httptest.NewServer(serve)
	t.Cleanup(server.Close)
	return embedded.DownloadProvider{BaseURL: server.URL, CacheDir: t.TempDir()}
}

func TestBinariesMatchTheData(t *testing.T) {
	bins := map[int]string{}
	for _, major := range []int{13, 17, 15} {
		bins[major] = pretend(t, openFolder(t), major, 0o755)
	}
	from := source{installed: installed(t.TempDir(), bins[13], bins[17], bins[15])}
	for data, want := range map[int]int{0: 17, 15: 15, 17: 17} {
		found, err := from.find(t.Context(), slog.Default(), data, nil)
		require.NoError(t, err)
		assert.Equal(t, bins[want], found.bin)
	}
}

func TestDataOfAnotherVersionIsLeftAlone(t *testing.T) {
	from := source{installed: installed(pretend(t, openFolder(t), 17, 0o755)), download: mirror(t, http.NotFound)}
	for version, want := range map[string]string{"14": "postgresql-14", "16": "postgresql-16", "99": "PostgreSQL 99", "9.6": "left as it is"} {
		f := folder(t.TempDir())
		require.NoError(t, os.Mkdir(f.path(dataFolder), 0o700))
		require.NoError(t, os.WriteFile(f.path(dataFolder, "PG_VERSION"), []byte(version+"\n"), 0o600))
		_, err := start(t.Context(), quick(string(f)), from)
		assert.ErrorContains(t, err, want)
		entries, err := os.ReadDir(f.path(dataFolder))
		require.NoError(t, err)
		assert.Len(t, entries, 1)
		kept, err := os.ReadFile(f.path(dataFolder, "PG_VERSION"))
		require.NoError(t, err)
		assert.Equal(t, version+"\n", string(kept))
	}
}

func TestAlteredDownloadIsRefusedWithOneLineOfAdvice(t *testing.T) {
	var asked atomic.Value
	download := mirror(t, func(w http.ResponseWriter, r *http.Request) {
		asked.Store(r.URL.Path)
		_, _ = w.Write([]byte("not the release"))
	})
	_, err := start(t.Context(), quick(t.TempDir()), source{installed: installed(), download: download})
	require.ErrorContains(t, err, "SHA-256 mismatch")
	assert.ErrorContains(t, err, "apt install postgresql")
	assert.NotContains(t, err.Error(), "\n")
	assert.Contains(t, asked.Load(), "/postgresql-"+strconv.Itoa(newestMajor))
}

func TestDownloadIsOpenedToTheServersAccount(t *testing.T) {
	release := filepath.Join(openFolder(t), "cache", "entry", "release")
	bin := pretend(t, filepath.Join(release, "bin"), 16, 0o700)
	from := source{installed: installed(), download: embedded.ProviderFunc(func(_ context.Context, r embedded.BinaryRequest) (*embedded.Installation, error) {
		assert.Equal(t, embedded.V16, r.Version)
		return &embedded.Installation{Dir: release}, nil
	})}
	as, err := accountFor(folder(t.TempDir()))
	require.NoError(t, err)
	found, err := from.find(t.Context(), slog.New(slog.DiscardHandler), 16, as)
	require.NoError(t, err)
	assert.Equal(t, bin, found.bin)
}
