// Package apiclient talks to a node over HTTP: submissions, GraphQL and downloads.
//
// A request is repeated only where a repeat can do no harm. A node's refusal is
// an *Error; any error says what to do next.
package apiclient

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/jobledger/jobledger/internal/certs"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/internal/tracing"
)

const (
	dialTimeout = 10 * time.Second
	// A busy node is asked again this often, for no longer than maxRetryWait in all.
	maxRetries   = 5
	maxRetryWait = 30 * time.Second
	firstDelay   = 200 * time.Millisecond
	// answerTimeout bounds the wait for a request that can be repeated. Others, such as a
	// command for a million jobs, take as long as the caller's context allows.
	answerTimeout  = 2 * time.Minute
	maxAnswerBytes = 256 << 20
)

// Options says which node to talk to.
type Options struct {
	// URL is the node's address, such as http://127.0.0.1:8080. It may have a path.
	URL   string
	Token string
	// CAFile names a PEM file with authorities to trust beside the system's.
	CAFile string
}

// Client talks to one node. It is safe for concurrent use.
type Client struct {
	base          *url.URL
	token         string
	http, untimed *http.Client
}

// New checks the options. It does not connect.
func New(opts Options) (*Client, error) {
	address := strings.TrimSpace(opts.URL)
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	base, err := url.Parse(address)
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		// The text is not repeated: it may be a database's URL, with its password.
		return nil, errors.New("the node's URL must look like http://127.0.0.1:8080 or https://jobs.example.com")
	}
	token := strings.TrimSpace(opts.Token)
	if password, has := base.User.Password(); has && token == "" {
		token = password
	}
	if strings.ContainsFunc(token, unicode.IsControl) {
		return nil, errors.New("the token holds a line break or another control character")
	}
	base.User, base.RawQuery, base.Fragment = nil, "", ""
	trust, err := certs.Trusting(opts.CAFile)
	if err != nil {
		return nil, err
	}
	return &Client{base: base, token: token, http: httpClient(trust, answerTimeout), untimed: httpClient(trust, 0)}, nil
}

func httpClient(trust *tls.Config, timeout time.Duration) *http.Client {
	transport := &http.Transport{
		Proxy:                 http.ProxyFromEnvironment,
		DialContext:           (&net.Dialer{Timeout: dialTimeout}).DialContext,
		TLSClientConfig:       trust.Clone(),
		ForceAttemptHTTP2:     true,
		TLSHandshakeTimeout:   dialTimeout,
		ExpectContinueTimeout: 2 * time.Second,
		ResponseHeaderTimeout: timeout,
		IdleConnTimeout:       30 * time.Second,
		MaxIdleConnsPerHost:   32,
	}
	// Following a redirect would turn a POST into a GET, or hand the token on.
	return &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

// Close closes the idle connections.
func (c *Client) Close() {
	c.http.CloseIdleConnections()
	c.untimed.CloseIdleConnections()
}

// call is one request, which may be sent several times.
type call struct {
	method string
	path   []string // segments, not yet escaped
	query  url.Values
	header http.Header
	body   *io.SectionReader
	// repeatable says that carrying the request out twice does no harm.
	repeatable bool
}

// do sends the call and hands a successful answer to read.
func (c *Client) do(ctx context.Context, call call, read func(*http.Response) error) error {
	var waited time.Duration
	for try := 0; ; try++ {
		err := c.once(ctx, call, read)
		refusal, refused := errors.AsType[*Error](err)
		if !refused {
			return err
		}
		// 429 comes before any work. 503 can also follow a write whose outcome the node never learnt.
		again := refusal.Status == http.StatusTooManyRequests || (refusal.Status == http.StatusServiceUnavailable && call.repeatable)
		delay := max(refusal.RetryAfter, firstDelay<<try)
		waited += delay
		if !again || try == maxRetries || waited > maxRetryWait {
			return err
		}
		if retry.Sleep(ctx, delay) != nil {
			return errors.Join(err, context.Cause(ctx))
		}
	}
}

func (c *Client) once(ctx context.Context, call call, read func(*http.Response) error) error {
	request, err := c.request(ctx, call)
	if err != nil {
		return err
	}
	client := c.untimed
	if call.repeatable {
		client = c.http
	}
	response, err := client.Do(request)
	if err != nil {
		return c.unanswered(ctx, call, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return c.refusal(response)
	}
	return read(response)
}

func (c *Client) request(ctx context.Context, call call) (*http.Request, error) {
	address := strings.TrimSuffix(c.base.String(), "/")
	for _, segment := range call.path {
		address += "/" + url.PathEscape(segment)
	}
	if len(call.query) > 0 {
		address += "?" + call.query.Encode()
	}
	request, err := http.NewRequestWithContext(ctx, call.method, address, nil)
	if err != nil {
		return nil, err
	}
	if call.header != nil {
		request.Header = call.header.Clone()
	}
	tracing.Inject(ctx, request.Header.Set)
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	if call.body != nil && call.body.Size() > 0 {
		request.ContentLength = call.body.Size()
		request.GetBody = func() (io.ReadCloser, error) {
			return io.NopCloser(io.NewSectionReader(call.body, 0, call.body.Size())), nil
		}
		request.Body, err = request.GetBody()
	}
	return request, err
}

func (c *Client) unanswered(ctx context.Context, call call, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
		return fmt.Errorf("no node answers at %s (%w). Start one with 'jobledger serve', or name yours with --url or JOBLEDGER_URL", c.base, op.Err)
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("the certificate of %s is not trusted (%w). Name its authority with --ca-file or JOBLEDGER_CA_FILE", c.base, untrusted.Err)
	}
	if call.repeatable {
		return fmt.Errorf("the node at %s gave no answer: %w", c.base, err)
	}
	return fmt.Errorf("the node at %s gave no answer: %w. The request may have taken effect, so look before you repeat it", c.base, err)
}
