package webhook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

const (
	maxResultBytes = 1 << 20
	maxRetryAfter  = 24 * time.Hour
)

var errIncomplete = redact.Own(fmt.Errorf("the reply broke off or passed the limit of %d bytes, so it cannot be used as $output", maxResultBytes))

// accept makes a 2xx reply the job's result. Unless it is to be judged, the delivery stands whatever becomes of its body.
func (d *delivery) accept(ctx context.Context, reply *http.Response) error {
	d.job.Hide(d.hidden.secrets...) // the error of a condition may quote the reply
	body, err := io.ReadAll(io.LimitReader(reply.Body, maxResultBytes+1))
	if err != nil && d.succeeds != nil {
		return d.hidden.wrap("the reply to "+d.call()+" broke off", err)
	}
	contentType := reply.Header.Get("Content-Type")
	if err != nil || len(body) > maxResultBytes {
		body, contentType = body[:min(len(body), maxResultBytes)], ""
		d.job.Logf("The result is only the first %d bytes of the reply, which broke off or passed the limit of %d.", len(body), maxResultBytes)
		d.job.SetOutput(func(context.Context) (processors.Payload, error) {
			return processors.Payload{}, processors.Permanent(errIncomplete)
		})
	}
	if domain.CheckName("content type", contentType) != nil {
		contentType = "application/octet-stream"
	}
	if len(body) > 0 {
		d.job.SetResult(contentType, body)
	}
	if d.succeeds == nil {
		return nil
	}
	return d.judge(ctx, reply, body)
}

// judge fails the job for a reply that does not mean success. A failed job has no result, so the reply goes to its log.
func (d *delivery) judge(ctx context.Context, reply *http.Response, body []byte) error {
	succeeded, err := d.succeeds(ctx, d.job)
	if succeeded && err == nil {
		return nil
	}
	answered := d.call() + " answered " + statusText(reply.StatusCode)
	d.job.Logf("%s:\n%s", answered, d.hidden.text(body, reply.Header))
	if err != nil {
		return redact.Prefix(answered+", which could not be judged. The receiver has the message, and a restart sends it again", err)
	}
	summary := answered + ", but succeeds is false for its reply"
	text := redact.Join(summary, d.hidden.quote(body, reply.Header))
	return processors.Permanent(processors.WithSummary(errors.New(text), summary))
}

func (d *delivery) refusal(reply *http.Response) error {
	status := reply.StatusCode
	summary := d.call() + " answered " + statusText(status)
	text := summary
	if status/100 == 3 {
		if target, err := reply.Location(); err == nil {
			text += ", a redirect to " + origin(target)
		}
		const remedy = ". Only 307 and 308 on the same host are followed; configure the final URL"
		return processors.Permanent(processors.WithSummary(errors.New(text+remedy), summary+remedy))
	}
	body, _ := io.ReadAll(io.LimitReader(reply.Body, maxQuotedBytes)) // the status says enough without it
	text = redact.Join(text, d.hidden.quote(body, reply.Header))
	return verdict(status, processors.WithSummary(errors.New(text), summary), retryAfter(reply.Header))
}

func statusText(status int) string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", status, http.StatusText(status)))
}

// retryAfter reads seconds or a date. A date counts from the reply's own, since clocks differ.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(min(seconds, uint64(maxRetryAfter/time.Second))) * time.Second
	}
	at, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return min(max(at.Sub(now), 0), maxRetryAfter)
}
