// Package webhook is the http processor: it POSTs each job's payload to a URL.
//
// A 2xx reply is a success and becomes the job's result. While the other system is
// unavailable (no connection, 401, 429, 502 to 504) jobs wait in order and use no
// attempt. A timeout, a reply that breaks off and other 5xx use one; other 4xx fail
// the job at once. No error shows more of the URL than its scheme and host,
// or the value of a configured header.
package webhook

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/internal/certs"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
)

const (
	connectTimeout = 10 * time.Second
	maxRedirects   = 5
)

// Options says where to deliver.
type Options struct {
	// URL is http or https. A user and password in it are sent as Basic authentication.
	URL string
	// Headers go with every request. Their values are treated as secrets. They may replace
	// Content-Type and User-Agent, but not those that identify the job or frame the request.
	Headers map[string]string
	// CACert is a PEM file of the certificates to trust instead of the system's.
	CACert string
	// ClientCert and ClientKey are PEM files, which are read again for each connection.
	// ClientKey may be left out if ClientCert holds the key too.
	ClientCert, ClientKey string
}

type processor struct {
	url     *url.URL
	origin  string // all that errors show of the URL
	secrets hider  // hides the rest where a reply repeats it
	headers http.Header
	client  *http.Client
}

// New makes the processor.
func New(options Options) (processors.Processor, error) {
	u, err := url.Parse(options.URL)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the URL of an http processor must look like https://host/path")
	}
	headers, err := headersOf(options.Headers)
	if err != nil {
		return nil, err
	}
	files := certs.Files{CA: options.CACert, Cert: options.ClientCert, Key: options.ClientKey}
	if u.Scheme != "https" && files != (certs.Files{}) {
		return nil, errors.New("certificates are of no use with an http URL; use https")
	}
	secure, err := files.Client()
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{
		TLSClientConfig:     secure,
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
		TLSHandshakeTimeout: connectTimeout,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 256,
		IdleConnTimeout:     30 * time.Second,

		MaxResponseHeaderBytes: 1 << 20,
	}
	return &processor{u, origin(u), secrets(u, options.Headers), headers, &http.Client{Transport: transport, CheckRedirect: follow}}, nil
}

func origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// follow takes only a redirect that keeps the POST, and keeps payload and credentials on their origin.
func follow(next *http.Request, via []*http.Request) error {
	if next.Method != http.MethodPost || origin(next.URL) != origin(via[0].URL) || len(via) > maxRedirects {
		return http.ErrUseLastResponse
	}
	next.URL.User = via[0].URL.User
	next.Header.Del("Referer")
	return nil
}

func (p *processor) Process(ctx context.Context, job *processors.Job) error {
	if skip, err := idoc.SkipTest(job); skip {
		return err
	}
	var connected atomic.Bool
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn: func(string) { connected.Store(false) },
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	request, err := http.NewRequestWithContext(traced, http.MethodPost, p.url.String(), bytes.NewReader(job.Payload.Data))
	if err != nil {
		return processors.Permanent(fmt.Errorf("POST %s: %w", p.origin, withoutURL(err)))
	}
	request.Header = http.Header{
		"Content-Type":      {cmp.Or(job.Payload.ContentType, "application/octet-stream")},
		"User-Agent":        {"Jobledger"},
		"Idempotency-Key":   {job.ID.String()},
		"Jobledger-Job-Id":  {job.ID.String()},
		"Jobledger-Queue":   {headerText(job.Queue)},
		"Jobledger-Attempt": {strconv.Itoa(job.Attempt)},
		"Jobledger-Fence":   {strconv.FormatUint(job.Fence, 10)},
	}
	maps.Copy(request.Header, p.headers)
	request.Host = cmp.Or(p.headers.Get("Host"), request.Host)
	reply, err := p.client.Do(request)
	if err != nil {
		if connected.Load() && !certificateRefused(err) || errors.Is(ctx.Err(), context.Canceled) {
			return p.undelivered("POST "+p.origin+" got no reply", err)
		}
		return processors.Unavailable(p.undelivered("no connection to "+p.origin, err), 0)
	}
	defer reply.Body.Close()
	if reply.StatusCode/100 == 2 {
		keep(job, reply)
		return nil
	}
	return p.refusal(reply)
}

// certificateRefused recognises a failed handshake that TLS 1.3 reports only once the client takes itself for connected.
func certificateRefused(err error) bool {
	// The alert's type is not exported, and the transport does not always wrap it.
	_, alert, found := strings.Cut(withoutURL(err).Error(), "remote error: tls: ")
	return found && strings.Contains(alert, "certificate")
}

// headerText percent-encodes what a header cannot carry: all but visible ASCII and inner spaces, and % itself.
func headerText(text string) string {
	var out strings.Builder
	for i, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '%' || c == ' ' && (i == 0 || i == len(text)-1) {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// Expansion is 1, since the payload is sent as it is.
func (*processor) Expansion() int { return 1 }
