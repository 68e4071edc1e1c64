package webhook_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/webhook"
)

var job = processors.Job{
	ID: uuid.New(), Queue: " mes:Düse 5%", Attempt: 2, Fence: 77, Payload: processors.Payload{ContentType: "text/xml", Data: []byte("<a>\xfc</a>")},
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

// deliver runs the job against a URL full of secrets, and checks that no error shows one.
func deliver(ctx context.Context, t *testing.T, server *httptest.Server) (*attempt.Record, error) {
	t.Helper()
	p, err := webhook.New(webhook.Options{URL: strings.Replace(server.URL, "//", "//user:secret-1@", 1) + "/secret-2-in-the-path?key=secret-3"})
	require.NoError(t, err)
	record := new(attempt.Record)
	if err = p.Process(ctx, attempt.Bind(&job, record)); err != nil {
		assert.NotContains(t, err.Error(), "secret")
	}
	return record, err
}

func outcome(err error) string {
	verdict, judged := errors.AsType[*attempt.Verdict](err)
	switch {
	case err == nil:
		return "succeeds"
	case judged && verdict.Permanent:
		return "fails"
	case judged && verdict.Unavailable:
		return "waits"
	}
	return "uses an attempt"
}

func result(t *testing.T, record *attempt.Record) (contentType, body string) {
	contentType, reader := record.Result()
	data, err := io.ReadAll(reader)
	require.NoError(t, err)
	return contentType, string(data)
}

func TestThePayloadIsPostedAndTheReplyKept(t *testing.T) {
	record, err := deliver(t.Context(), t, serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Equal(t, job.Payload.Data, body)
		for name, want := range map[string]string{
			"Content-Type": "text/xml", "Jobledger-Job-Id": job.ID.String(), "Idempotency-Key": job.ID.String(),
			"Jobledger-Queue": "%20mes:D%C3%BCse 5%25", "Jobledger-Attempt": "2", "Jobledger-Fence": "77",
		} {
			assert.Equal(t, want, r.Header.Get(name), name)
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"ok":true}`)
	}))
	require.NoError(t, err)
	contentType, body := result(t, record)
	assert.Equal(t, []string{"application/json", `{"ok":true}`}, []string{contentType, body})
}

func TestTheStatusDecidesTheOutcome(t *testing.T) {
	for want, statuses := range map[string][]int{
		"succeeds": {200, 202}, "waits": {401, 429, 502, 503, 504, 521, 522, 523, 524, 530}, "uses an attempt": {408, 500, 501, 507}, "fails": {400, 403, 404, 409, 422},
	} {
		for _, status := range statuses {
			_, err := deliver(t.Context(), t, serve(t, func(w http.ResponseWriter, r *http.Request) {
				http.Error(w, "no\r\nplant\x1b at "+r.RequestURI+strings.Repeat(".", 9000), status)
			}))
			assert.Equal(t, want, outcome(err), status)
			if err != nil {
				assert.ErrorContains(t, err, ": no plant at /***?***")
				assert.Less(t, len(err.Error()), 700)
			}
		}
	}
}

func TestRetryAfterIsPassedOn(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"7": 7 * time.Second, "Mon, 03 Mar 2025 08:02:00 GMT": 2 * time.Minute, "soon": 0, "99999999999999999999999": 24 * time.Hour,
	} {
		_, err := deliver(t.Context(), t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Date", "Mon, 03 Mar 2025 08:00:00 GMT")
			w.Header().Set("Retry-After", value)
			w.WriteHeader(http.StatusTooManyRequests)
		}))
		var verdict *attempt.Verdict
		require.ErrorAs(t, err, &verdict)
		assert.Equal(t, want, verdict.After, value)
	}
}

func TestNoConnectionWaitsButNoReplyUsesAnAttempt(t *testing.T) {
	gone := serve(t, nil)
	gone.Close()
	_, err := deliver(t.Context(), t, gone)
	assert.Equal(t, "waits", outcome(err))

	_, err = deliver(t.Context(), t, serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	assert.Equal(t, "uses an attempt", outcome(err))

	ctx, timeOut := context.WithCancelCause(t.Context())
	defer timeOut(nil)
	_, err = deliver(ctx, t, serve(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		timeOut(context.DeadlineExceeded)
		<-r.Context().Done()
	}))
	assert.Equal(t, "uses an attempt", outcome(err))
}

func TestOnlyARedirectThatKeepsThePostAndItsHostIsFollowed(t *testing.T) {
	other := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the payload left its host") })
	for _, c := range []struct {
		status   int
		to, want string
	}{{307, "/new", "succeeds"}, {308, "/new", "succeeds"}, {301, "/new", "fails"}, {303, "/new", "fails"}, {307, other.URL + "/secret", "fails"}, {307, "/loop", "fails"}} {
		_, err := deliver(t.Context(), t, serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/new" {
				http.Redirect(w, r, c.to, c.status)
				return
			}
			body, _ := io.ReadAll(r.Body)
			_, password, _ := r.BasicAuth()
			assert.Equal(t, []string{"POST", string(job.Payload.Data), "secret-1", ""}, []string{r.Method, string(body), password, r.Referer()})
		}))
		assert.Equal(t, c.want, outcome(err), c)
	}
}

func TestALongReplyIsCutAndTheJobSucceeds(t *testing.T) {
	record, err := deliver(t.Context(), t, serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 3<<20)) }))
	require.NoError(t, err)
	_, body := result(t, record)
	assert.Len(t, body, 1<<20)
	assert.Contains(t, string(record.Log()), "only the first 1048576 bytes")
}
