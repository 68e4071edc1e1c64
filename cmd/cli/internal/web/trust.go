package web

import (
	"fmt"
	"net/http"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/internal/certs"
)

// ClientTrusting returns a client that follows no redirect, since that could drop a body, hand a secret on or leave https.
// Key is where the configuration names the file.
func ClientTrusting(key string, caFile config.Path) (*http.Client, error) {
	settings, err := certs.Trusting(string(caFile))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: settings, DisableKeepAlives: true}
	return &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}, nil
}

// TransportTrusting trusts the authorities in caFile beside the system's, as every command does.
func TransportTrusting(caFile string) (_ *http.Transport, err error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig, err = certs.Trusting(caFile)
	return transport, err
}
