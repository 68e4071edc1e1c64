package webhook_test

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/webhook"
	"github.com/jobledger/jobledger/tests/certtest"
)

const clientSecret = "s3cret/+ &value"

// issuer is a token endpoint, and a receiver that takes only tokens which are not revoked.
type issuer struct {
	lifetime                 int
	issued, revoked, refused atomic.Int32
}

func (i *issuer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/token" {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"access_token": "token-%d", "token_type": "bearer", "expires_in": %d}`, i.issued.Add(1), i.lifetime)
		return
	}
	var number int32
	if _, err := fmt.Sscanf(r.Header.Get("Authorization"), "Bearer token-%d", &number); err != nil || number <= i.revoked.Load() {
		i.refused.Add(1)
		http.Error(w, "not with "+r.Header.Get("Authorization"), http.StatusUnauthorized)
		return
	}
	_, _ = io.Copy(w, r.Body)
}

func withOAuth2(url string) webhook.Options {
	return webhook.Options{URL: url, OAuth2: &webhook.OAuth2{TokenURL: url + "/token", ClientID: "jobledger", ClientSecret: clientSecret}}
}

func runTogether(t *testing.T, p processors.Processor) {
	var jobs sync.WaitGroup
	for range 20 {
		jobs.Go(func() {
			record, err := run(t.Context(), p, "")
			if assert.NoError(t, err) {
				_, body := result(t, record)
				assert.Equal(t, string(job.Payload.Data), body)
			}
		})
	}
	jobs.Wait()
}

func TestJobsShareOneTokenAndRenewItOnceOn401(t *testing.T) {
	mes := &issuer{lifetime: 3600}
	p := newProcessor(t, withOAuth2(serve(t, mes.ServeHTTP).URL))
	assert.Zero(t, mes.issued.Load(), "before any job")
	runTogether(t, p)
	assert.EqualValues(t, 1, mes.issued.Load())

	mes.revoked.Store(1)
	runTogether(t, p)
	assert.EqualValues(t, 2, mes.issued.Load())

	mes.revoked.Store(100)
	_, err := run(t.Context(), p, "")
	assert.Equal(t, "waits", outcome(err))
	assert.ErrorContains(t, err, "401 Unauthorized: not with Bearer ***")
	assert.EqualValues(t, 3, mes.issued.Load())
}

func TestATokenIsRenewedByItsExpiryWithoutA401(t *testing.T) {
	t.Parallel()
	mes := &issuer{lifetime: 1}
	p := newProcessor(t, withOAuth2(serve(t, mes.ServeHTTP).URL))
	require.Eventually(t, func() bool {
		_, err := run(t.Context(), p, "")
		return assert.NoError(t, err) && mes.issued.Load() > 1
	}, time.Minute, 50*time.Millisecond)
	assert.Zero(t, mes.refused.Load())
}

func TestTheGrantCarriesItsCredentialsScopesAndParametersOverTheConfiguredTLS(t *testing.T) {
	own := certtest.New(t, "server")
	mes := new(issuer)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// This server takes the credentials only in the form.
		if r.URL.Path == "/token" && r.PostFormValue("client_secret") != clientSecret {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if r.URL.Path == "/token" {
			r.PostForm.Del("client_secret")
			assert.Equal(t, "audience=mes&client_id=jobledger&grant_type=client_credentials&scope=read+write", r.PostForm.Encode())
		}
		mes.ServeHTTP(w, r)
	}))
	server.TLS = &tls.Config{Certificates: []tls.Certificate{own.Certificate}}
	server.StartTLS()
	defer server.Close()
	options := withOAuth2(server.URL)
	options.CACert = own.CertFile
	options.OAuth2.Scopes = []string{"read", "write"}
	options.OAuth2.Parameters = map[string]string{"audience": "mes"}
	require.NoError(t, deliverWith(t, options))
}

func TestWithoutATokenJobsWaitAndTheErrorSaysWhy(t *testing.T) {
	for want, endpoint := range map[string]http.HandlerFunc{
		"answered 401 Unauthorized (invalid_client). Check client_id and client_secret": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprintf(w, `{"error": "invalid_client", "error_description": "unheard of: %s"}`, r.PostFormValue("client_secret"))
		},
		"answered 500 Internal Server Error": func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			http.Error(w, "unheard of: "+string(body), http.StatusInternalServerError)
		},
		"the data broke off": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"no OAuth2 token":    func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in</html>") },
	} {
		options := withOAuth2(serve(t, endpoint).URL)
		options.OAuth2.Parameters = map[string]string{"client_assertion": "signed-assertion"}
		err := deliverWith(t, options)
		assert.Equal(t, "waits", outcome(err), want)
		assert.NotContains(t, err.Error(), "signed-assertion")
		assert.Contains(t, redact.Summary(err), want)
		assert.NotContains(t, redact.Summary(err), "unheard")
		assert.NotContains(t, err.Error(), "s3cret")
	}
}

func TestTheWaitForATokenDoesNotCountTowardsTheJobsTimeout(t *testing.T) {
	t.Parallel()
	const timeout = 500 * time.Millisecond
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(timeout)
		w.WriteHeader(http.StatusGatewayTimeout)
	})
	p := newProcessor(t, withOAuth2(server.URL))
	own, call := job, attempt.Call{Timeout: timeout, Record: new(attempt.Record)}
	call.Run(attempt.NewScope(t.Context()), func(ctx context.Context) error { return p.Process(ctx, attempt.Bind(&own, call.Record)) }, func(o attempt.Outcome) {
		assert.True(t, o.Failure(time.Now(), false).Unavailable, o.Err)
	})
}
