package console_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/console"
)

func ask(method, path string, headers ...string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(method, path, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	console.New(nil).ServeHTTP(answer, request)
	return answer
}

func TestTheFirstPageIsSmallAndWhollyEmbedded(t *testing.T) {
	page := ask(http.MethodGet, "/")
	require.Equal(t, http.StatusOK, page.Code)
	assert.Equal(t, "no-cache", page.Header().Get("Cache-Control"))
	assert.Contains(t, page.Header().Get("Content-Security-Policy"), "default-src 'none'")
	assert.NotContains(t, page.Header().Get("Content-Security-Policy"), "unsafe")
	scriptBytes := 0
	for _, link := range regexp.MustCompile(`(?:src|href)="(.*?)"`).FindAllStringSubmatch(page.Body.String(), -1) {
		path, relative := strings.CutPrefix(link[1], ".")
		require.True(t, relative, link[1])
		asset := ask(http.MethodGet, path, "Accept-Encoding", "br, gzip")
		require.Equal(t, http.StatusOK, asset.Code, path)
		assert.Contains(t, asset.Header().Get("Cache-Control"), "immutable")
		if strings.HasPrefix(asset.Header().Get("Content-Type"), "text/javascript") {
			scriptBytes += asset.Body.Len()
		}
	}
	assert.Positive(t, scriptBytes)
	assert.Less(t, scriptBytes, 60_000)
}

func TestThePageNamesItsProviderAndMayCallNoOther(t *testing.T) {
	without, with := ask(http.MethodGet, "/"), httptest.NewRecorder()
	signIn := &console.SignIn{Issuer: "https://login.example.com/plant", ClientID: `"><script>`, Origins: []string{"https://login.example.com"}}
	console.New(signIn).ServeHTTP(with, httptest.NewRequest(http.MethodGet, "/", nil))
	closed := without.Header().Get("Content-Security-Policy")
	assert.True(t, strings.HasSuffix(closed, "; connect-src 'self'"), closed)
	assert.Equal(t, closed+" https://login.example.com", with.Header().Get("Content-Security-Policy"))
	assert.NotContains(t, without.Body.String(), "sign-in")
	assert.Contains(t, with.Body.String(), `<meta name="sign-in" content="{&#34;issuer&#34;:&#34;https://login.example.com/plant&#34;`)
	assert.NotContains(t, with.Body.String(), "<script>")
	assert.NotEqual(t, without.Header().Get("ETag"), with.Header().Get("ETag"))
}

func TestFilesAreCompressedOnlyForThoseWhoAsk(t *testing.T) {
	plain, zipped := ask(http.MethodGet, "/", "Accept-Encoding", "gzip; q=0"), ask(http.MethodGet, "/", "Accept-Encoding", "gzip")
	assert.Empty(t, plain.Header().Get("Content-Encoding"))
	assert.Equal(t, "gzip", zipped.Header().Get("Content-Encoding"))
	reader, err := gzip.NewReader(bytes.NewReader(zipped.Body.Bytes()))
	require.NoError(t, err)
	unzipped, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, plain.Body.String(), string(unzipped))
	assert.Equal(t, http.StatusNotModified, ask(http.MethodGet, "/", "If-None-Match", plain.Header().Get("ETag")).Code)
}

func TestAMessagePostedToTheConsoleIsNotAcknowledged(t *testing.T) {
	answer := ask(http.MethodPost, "/")
	assert.Equal(t, http.StatusMethodNotAllowed, answer.Code)
	assert.Contains(t, answer.Body.String(), "POST /api/jobs/{type}")
}

func TestOnlyBuiltFilesAreServed(t *testing.T) {
	for _, path := range []string{"/assets/", "/assets/missing.js", "/assets/../../console.go"} {
		answer := ask(http.MethodGet, path)
		assert.Equal(t, http.StatusNotFound, answer.Code, path)
		assert.Equal(t, "application/problem+json", answer.Header().Get("Content-Type"))
	}
}
