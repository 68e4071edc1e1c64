package webhook_test

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors/webhook"
	"github.com/jobledger/jobledger/tests/certtest"
)

func deliverWith(t *testing.T, options webhook.Options) error {
	t.Helper()
	p, err := webhook.New(options)
	require.NoError(t, err)
	return p.Process(t.Context(), attempt.Bind(&job, new(attempt.Record)))
}

func TestHeadersAreSentAndNoErrorRepeatsThem(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "Bearer secret-token", r.Header.Get("Authorization"))
		assert.Equal(t, "application/soap+xml", r.Header.Get("Content-Type"))
		assert.Equal(t, "mes.example", r.Host)
		http.Error(w, fmt.Sprintf("no %s with %s", strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), r.Header.Get("X-Api-Key")), http.StatusForbidden)
	})
	err := deliverWith(t, webhook.Options{URL: server.URL, Headers: map[string]string{
		"Authorization": "Bearer secret-token\n", "x-api-key": "secret-key", "content-type": "application/soap+xml", "Host": "mes.example",
	}})
	require.ErrorContains(t, err, "403 Forbidden: no *** with ***")
}

func TestNoErrorRepeatsAHeaderThatTheReplyHasEscaped(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"token":"secret\/a\u002Bb=","key":"secret-\u00c3\u00a4"} secret&#x2F;a+b=`, http.StatusUnprocessableEntity)
	})
	err := deliverWith(t, webhook.Options{URL: server.URL, Headers: map[string]string{"Authorization": "Bearer secret/a+b=", "X-Key": "secret-ä"}})
	require.ErrorContains(t, err, `: {"token":"***","key":"***"} ***`)
}

func TestHeadersAndCertificatesThatCannotWorkAreRefusedAtOnce(t *testing.T) {
	const url = "https://127.0.0.1/hook"
	one, other := certtest.New(t, "one"), certtest.New(t, "other")
	for cause, options := range map[string]webhook.Options{
		"line break":           {URL: url, Headers: map[string]string{"X-Key": "secret\r\nX-More: 1"}},
		"not the name":         {URL: url, Headers: map[string]string{"X Key": "secret"}},
		"set by Jobledger":     {URL: url, Headers: map[string]string{"jobledger-job-id": "secret"}},
		"given twice":          {URL: url, Headers: map[string]string{"x-key": "secret", "X-Key": "secret"}},
		"holds no certificate": {URL: url, CACert: one.KeyFile},
		"does not match":       {URL: url, ClientCert: one.CertFile, ClientKey: other.KeyFile},
		"no certificate to go": {URL: url, ClientKey: one.KeyFile},
		"use https":            {URL: "http://127.0.0.1/hook", CACert: one.CertFile},
	} {
		_, err := webhook.New(options)
		require.ErrorContains(t, err, cause)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestAClientCertificateIsShownAndJobsWaitWhileEitherSideIsNotTrusted(t *testing.T) {
	own, client, stranger := certtest.New(t, "server"), certtest.New(t, "plant-1"), certtest.New(t, "stranger")
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "plant-1", r.TLS.PeerCertificates[0].Subject.CommonName)
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{own.Certificate}, ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: x509.NewCertPool()}
	server.TLS.ClientCAs.AddCert(client.Leaf)
	server.StartTLS()
	defer server.Close()

	require.NoError(t, deliverWith(t, webhook.Options{URL: server.URL, CACert: own.CertFile, ClientCert: client.CertFile, ClientKey: client.KeyFile}))
	err := deliverWith(t, webhook.Options{URL: server.URL, CACert: stranger.CertFile, ClientCert: client.CertFile, ClientKey: client.KeyFile})
	assert.Equal(t, "waits", outcome(err), err)
	for range 20 { // the refusal races with the request
		err = deliverWith(t, webhook.Options{URL: server.URL, CACert: own.CertFile, ClientCert: stranger.CertFile, ClientKey: stranger.KeyFile})
		assert.Equal(t, "waits", outcome(err), err)
	}
}
