package webhook

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptrace"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/jobledger/jobledger/internal/tracing"
	"github.com/jobledger/jobledger/processors"
)

// delivery is one attempt at a job.
type delivery struct {
	*processor
	job     *processors.Job
	address string
	body    *processors.Payload // nil if the method sends none
	token   string              // the last one sent
	hidden  hider               // the processor's secrets, and the tokens sent
}

// prepare works out what is to be sent, before anything is.
func (p *processor) prepare(ctx context.Context, job *processors.Job) (*delivery, error) {
	address, err := p.url.Expand(job)
	if err != nil {
		return nil, err
	}
	d := &delivery{processor: p, job: job, address: address.String(), hidden: p.secrets}
	if p.mapping == nil && (p.method == http.MethodGet || p.method == http.MethodDelete) {
		return d, nil
	}
	body, err := p.mapping.Apply(ctx, job)
	if err != nil {
		return nil, err
	}
	d.body = &body
	return d, nil
}

// send makes one request. A second call does not use the token of the first.
func (d *delivery) send(ctx context.Context) (*http.Response, error) {
	if d.tokens != nil {
		token, err := d.tokens.get(ctx, d.token)
		if err != nil {
			return nil, err
		}
		d.token = token
		d.hidden = d.hidden.with(token)
	}
	var connected atomic.Bool
	request, err := d.request(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn: func(string) { connected.Store(false) },
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	}))
	if err != nil {
		return nil, processors.Permanent(d.hidden.wrap(d.call()+" cannot be made", err))
	}
	reply, err := d.client.Do(request)
	switch {
	case err == nil:
		return reply, nil
	case connected.Load() && !certificateRefused(err) || errors.Is(ctx.Err(), context.Canceled):
		return nil, d.hidden.wrap(d.call()+" got no reply", err)
	}
	return nil, processors.Unavailable(d.hidden.wrap("no connection to "+d.origin, err), 0)
}

// call names the request in errors.
func (d *delivery) call() string { return d.method + " " + d.origin }

func (d *delivery) request(ctx context.Context) (*http.Request, error) {
	job := d.job
	header := http.Header{
		"User-Agent":        {"Jobledger"},
		"Idempotency-Key":   {job.ID.String()},
		"Jobledger-Job-Id":  {job.ID.String()},
		"Jobledger-Queue":   {headerText(job.Queue)},
		"Jobledger-Attempt": {strconv.Itoa(job.Attempt)},
		"Jobledger-Fence":   {strconv.FormatUint(job.Fence, 10)},
	}
	var body []byte
	if d.body != nil {
		body = d.body.Data
		header.Set("Content-Type", cmp.Or(d.body.ContentType, "application/octet-stream"))
	}
	if d.token != "" {
		header.Set("Authorization", "Bearer "+d.token)
	}
	if err := d.signer.sign(header, job.ID.String(), body); err != nil {
		return nil, err
	}
	tracing.Inject(ctx, header.Set)
	maps.Copy(header, d.headers)
	request, err := http.NewRequestWithContext(ctx, d.method, d.address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	request.Host = cmp.Or(d.headers.Get("Host"), request.Host)
	return request, nil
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
