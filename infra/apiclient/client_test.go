package apiclient_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/apiclient"
)

const receipt = `{"jobs":[{"id":"a","queue":"q","duplicate":true}],"position":"7","data":{}}`

func serve(t *testing.T, token string, handler http.HandlerFunc) *apiclient.Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := apiclient.New(apiclient.Options{URL: server.URL + "/base/", Token: token})
	require.NoError(t, err)
	t.Cleanup(client.Close)
	return client
}

func payload(text string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))
}

func TestASubmissionArrivesAsItWasGiven(t *testing.T) {
	client := serve(t, "secret\n", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Equal(t, "\x00\xff", string(body))
		assert.Equal(t, "/base/api/jobs/a%2Fb%3F", r.URL.EscapedPath())
		assert.Equal(t, "queue=x%26y&queue=z&run_at=2030-01-01T00%3A00%3A00Z", r.URL.RawQuery)
		assert.Equal(t, "Bearer secret", r.Header.Get("Authorization"))
		assert.Equal(t, "k", r.Header.Get("Idempotency-Key"))
		_, _ = io.WriteString(w, receipt)
	})
	got, err := client.Submit(t.Context(), apiclient.Submission{
		Type: "a/b?", Payload: payload("\x00\xff"), Queues: []string{"x&y", "z"}, Key: "k", RunAt: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC),
	})
	require.NoError(t, err)
	assert.Equal(t, apiclient.Receipt{Jobs: []apiclient.Submitted{{ID: "a", Queue: "q", Duplicate: true}}, Position: "7"}, got)
}

func TestARequestIsRepeatedOnlyWhereThatIsSafe(t *testing.T) {
	submit := func(key string) func(*apiclient.Client) error {
		return func(c *apiclient.Client) error {
			_, err := c.Submit(t.Context(), apiclient.Submission{Type: "t", Payload: payload("whole"), Key: key})
			return err
		}
	}
	query := func(c *apiclient.Client) error {
		return c.Query(t.Context(), apiclient.Request{Document: "whole"}, &struct{}{})
	}
	mutate := func(c *apiclient.Client) error {
		return c.Mutate(t.Context(), apiclient.Request{Document: "whole"}, &struct{}{})
	}
	for name, c := range map[string]struct {
		send       func(*apiclient.Client) error
		status     int
		retryAfter string
		requests   int32
	}{
		"a query after 503":              {query, 503, "", 2},
		"a query after 500":              {query, 500, "", 1},
		"a query told to wait an hour":   {query, 503, "3600", 1},
		"a mutation after 429":           {mutate, 429, "", 2},
		"a mutation after 503":           {mutate, 503, "", 1},
		"a submission after 429":         {submit(""), 429, "", 2},
		"a submission after 503":         {submit(""), 503, "", 1},
		"a submission with a key, a 503": {submit("k"), 503, "", 2},
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int32
			err := c.send(serve(t, "", func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				assert.Contains(t, string(body), "whole")
				if requests.Add(1) == 1 {
					w.Header().Set("Retry-After", c.retryAfter)
					w.WriteHeader(c.status)
				}
				_, _ = io.WriteString(w, receipt)
			}))
			assert.Equal(t, c.requests, requests.Load())
			assert.Equal(t, c.requests == 1, err != nil, "error: %v", err)
		})
	}
}

func TestAnErrorNamesItsCause(t *testing.T) {
	for _, c := range []struct {
		token      string
		status     int
		body, want string
	}{
		{"", 400, `{"detail":"line 3 is broken"}`, "line 3 is broken"},
		{"", 200, `{"data":null,"errors":[{"message":"no such field"}]}`, "no such field"},
		{"", 400, `{"errors":[{"message":"too deep"}]}`, "too deep"},
		{"", 401, `{"detail":"who?"}`, "needs a token. Give one with --token"},
		{"old", 401, `{"detail":"it is revoked"}`, "it is revoked. Check --token"},
		{"", 502, `<html>`, "502 Bad Gateway"},
		{"", 200, `<html>`, "Check that it is a Jobledger node"},
		{"", 307, ``, `redirects to "/elsewhere"`},
	} {
		client := serve(t, c.token, func(w http.ResponseWriter, _ *http.Request) {
			if c.status == http.StatusTemporaryRedirect {
				w.Header().Set("Location", "/elsewhere")
			}
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		})
		assert.ErrorContains(t, client.Query(t.Context(), apiclient.Request{}, &struct{}{}), c.want)
	}
}

func TestWithoutANodeTheErrorSaysHowToGetOne(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	client, err := apiclient.New(apiclient.Options{URL: strings.Replace(server.URL, "//", "//me:hunter2@", 1)})
	require.NoError(t, err)
	err = client.Query(t.Context(), apiclient.Request{}, &struct{}{})
	require.ErrorContains(t, err, "jobledger serve")
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestALostAnswerIsNotMistakenForARefusal(t *testing.T) {
	client := serve(t, "", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	_, err := client.Submit(t.Context(), apiclient.Submission{Type: "t", Payload: payload("x")})
	require.ErrorContains(t, err, "may have taken effect")
}

func TestAQueryCarriesItsPosition(t *testing.T) {
	client := serve(t, "", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, `{"data":{"seen":"`+r.Header.Get("Jobledger-Min-Position")+`"}}`)
	})
	var data struct{ Seen string }
	require.NoError(t, client.Query(t.Context(), apiclient.Request{MinPosition: "42"}, &data))
	assert.Equal(t, "42", data.Seen)
}

func TestADownloadThatBreaksOffIsAnError(t *testing.T) {
	client := serve(t, "", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "10")
		_, _ = io.WriteString(w, "half")
	})
	require.ErrorContains(t, client.Download(t.Context(), &bytes.Buffer{}, "a", "payload"), "the payload broke off after 4 bytes")
}
