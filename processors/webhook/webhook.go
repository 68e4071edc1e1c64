// Package webhook is the http processor: it sends each job's payload, or what a mapping makes of it, to a URL.
//
// A 2xx reply is a success and becomes the job's result. While the other system is
// unavailable (no connection, no OAuth2 token, 401, 429, 502 to 504) jobs wait in order
// and use no attempt. A timeout, a reply that breaks off and other 5xx use one; other 4xx
// fail the job at once. No error shows more of the URL than its scheme and host,
// nor a key, a token or the value of a configured header.
package webhook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/internal/certs"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/template"
)

const (
	connectTimeout = 10 * time.Second
	maxRedirects   = 5
)

var methods = []string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodGet}

// Options says where to deliver, and how.
type Options struct {
	// URL is http or https. A user and password in it are sent as Basic authentication. In its path and
	// query, {id}, {queue} and {NAME} are the job's id, queue and attribute NAME, and {{ and }} are braces.
	URL string
	// Method is POST, which is the default, PUT, PATCH, DELETE or GET. GET sends no body, and DELETE only that of Map.
	Method string
	// Headers go with every request. Their values are treated as secrets. They may replace
	// Content-Type and User-Agent, but not those that identify the job or frame the request.
	Headers map[string]string
	// CACert is a PEM file of the certificates to trust instead of the system's.
	CACert string
	// ClientCert and ClientKey are PEM files, which are read again for each connection.
	// ClientKey may be left out if ClientCert holds the key too.
	ClientCert, ClientKey string

	// Map makes the request's body in each attempt. Without it the payload is sent as it is.
	Map processors.Mapping
	// OAuth2 gets the bearer token that goes with every request.
	OAuth2 *OAuth2
	// Sign holds the keys of Standard Webhooks, in base64 with or without whsec_. Each gives a signature.
	Sign []string
	// Succeeds judges a 2xx reply, which is the job's Output. False fails the job at once.
	Succeeds func(ctx context.Context, job *processors.Job) (bool, error)
}

type processor struct {
	method   string
	url      *template.URL
	origin   string // all that errors show of the URL
	secrets  hider  // hides the rest where a reply repeats it
	headers  http.Header
	client   *http.Client
	mapping  processors.Mapping
	tokens   *tokenCache // nil without OAuth2
	signer   signer
	succeeds func(context.Context, *processors.Job) (bool, error)
}

// New makes the processor. It uses no network.
func New(options Options) (processors.Processor, error) {
	target, err := template.ParseURL(options.URL)
	if err != nil {
		return nil, fmt.Errorf("the URL of an http processor: %w", err)
	}
	p := &processor{
		method:   cmp.Or(options.Method, http.MethodPost),
		url:      target,
		origin:   origin(target.Sample),
		secrets:  secrets(target.Sample, options),
		mapping:  options.Map,
		succeeds: options.Succeeds,
	}
	if p.headers, err = headersOf(options.Headers); err != nil {
		return nil, err
	}
	if p.signer, err = newSigner(options.Sign); err != nil {
		return nil, err
	}
	if p.client, err = newClient(options); err != nil {
		return nil, err
	}
	if options.OAuth2 != nil {
		if p.tokens, err = newTokenCache(*options.OAuth2, p.client, p.secrets); err != nil {
			return nil, err
		}
	}
	if err := p.checkCombination(); err != nil {
		return nil, err
	}
	return p, nil
}

// checkCombination refuses options of which one would silently undo another.
func (p *processor) checkCombination() error {
	switch {
	case !slices.Contains(methods, p.method):
		return fmt.Errorf("the method %.20q is not one of %s", p.method, strings.Join(methods, ", "))
	case p.method == http.MethodGet && p.mapping != nil:
		return errors.New("GET sends no body, so a map is of no use. Remove it, or choose another method")
	case p.tokens != nil && (p.headers["Authorization"] != nil || p.url.Sample.User != nil):
		return errors.New("oauth2 sets the header Authorization, and so does a configured header or a user in the URL. Keep one of them")
	case len(p.signer) > 0 && slices.ContainsFunc(signatureHeaders, func(name string) bool { return p.headers.Values(name) != nil }):
		return fmt.Errorf("sign sets the headers %s. Remove them from the configured ones", strings.Join(signatureHeaders, ", "))
	}
	return nil
}

// newClient makes the client for deliveries and for tokens.
func newClient(options Options) (*http.Client, error) {
	files := certs.Files{CA: options.CACert, Cert: options.ClientCert, Key: options.ClientKey}
	usesTLS := isHTTPS(options.URL) || options.OAuth2 != nil && isHTTPS(options.OAuth2.TokenURL)
	if !usesTLS && files != (certs.Files{}) {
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
	return &http.Client{Transport: transport, CheckRedirect: follow}, nil
}

func isHTTPS(address string) bool { return strings.HasPrefix(strings.ToLower(address), "https:") }

func origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// follow takes only a redirect that repeats the request, and keeps payload and credentials on their origin.
func follow(next *http.Request, via []*http.Request) error {
	status := next.Response.StatusCode
	repeats := status == http.StatusTemporaryRedirect || status == http.StatusPermanentRedirect
	if !repeats || origin(next.URL) != origin(via[0].URL) || len(via) > maxRedirects {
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
	d, err := p.prepare(ctx, job)
	if err != nil {
		return err
	}
	reply, err := d.send(ctx)
	if err == nil && reply.StatusCode == http.StatusUnauthorized && p.tokens != nil {
		// The token may have been revoked. If a new one is refused too, that is an outage.
		reply.Body.Close()
		reply, err = d.send(ctx)
	}
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode/100 != 2 {
		return d.refusal(reply)
	}
	return d.accept(ctx, reply)
}

// Expansion is 1 for a payload that is sent as it is. Signing makes two copies of it.
func (p *processor) Expansion() int {
	switch {
	case p.mapping != nil:
		return processors.DefaultExpansion
	case len(p.signer) > 0:
		return 3
	}
	return 1
}
