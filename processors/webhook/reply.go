package webhook

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

const (
	maxResultBytes = 1 << 20
	maxQuoted      = 500 // characters of a reply in an error
	maxRetryAfter  = 24 * time.Hour
)

// keep makes a reply the job's result. The delivery stands, whatever becomes of the reply's body.
func keep(job *processors.Job, reply *http.Response) {
	body, err := io.ReadAll(io.LimitReader(reply.Body, maxResultBytes+1))
	contentType := reply.Header.Get("Content-Type")
	if err != nil || len(body) > maxResultBytes {
		body, contentType = body[:min(len(body), maxResultBytes)], ""
		job.Logf("The result is only the first %d bytes of the reply, which broke off or passed the limit of %d.", len(body), maxResultBytes)
	}
	if domain.CheckName("content type", contentType) != nil {
		contentType = "application/octet-stream"
	}
	if len(body) > 0 {
		job.SetResult(contentType, body)
	}
}

func (p *processor) refusal(reply *http.Response) error {
	status := reply.StatusCode
	summary := strings.TrimSpace(fmt.Sprintf("POST %s answered %d %s", p.origin, status, http.StatusText(status)))
	text := summary
	if status/100 == 3 {
		if target, err := reply.Location(); err == nil {
			text += ", a redirect to " + origin(target)
		}
		const remedy = ". Only 307 and 308 on the same host are followed; configure the final URL"
		return processors.Permanent(processors.WithSummary(errors.New(text+remedy), summary+remedy))
	}
	if start := p.start(reply); start != "" {
		text += ": " + start
	}
	return verdict(status, processors.WithSummary(errors.New(text), summary), retryAfter(reply.Header))
}

// start returns the beginning of a reply as one line of plain text.
func (p *processor) start(reply *http.Response) string {
	body, _ := io.ReadAll(io.LimitReader(reply.Body, 16<<10)) // the status says enough without it
	text, err := charset.Decode(body, charset.Of(reply.Header.Get("Content-Type")))
	if err != nil {
		text = strings.ToValidUTF8(string(body), "")
	}
	words := strings.FieldsFunc(p.secrets.Replace(text), func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' })
	if line := []rune(strings.Join(words, " ")); len(line) > maxQuoted {
		return string(line[:maxQuoted]) + "…"
	}
	return strings.Join(words, " ")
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

// hider blots out what a request carries in confidence.
type hider struct {
	mask     redact.Mask
	password string // is hidden however short it is
}

func (h hider) Replace(text string) string {
	text = h.mask.Text(text)
	if h.password == "" {
		return text
	}
	return strings.NewReplacer(h.password, redact.Blot, url.QueryEscape(h.password), redact.Blot).Replace(text)
}

// secrets hides the headers' values and the parts of a URL that may be secret.
func secrets(u *url.URL, headers map[string]string) hider {
	const shortestPath = 16
	password, _ := u.User.Password()
	parts := append(redact.SecretsOfHeaders(headers), password, u.RawQuery)
	if u.User != nil {
		parts = append(parts, base64.StdEncoding.EncodeToString([]byte(u.User.Username()+":"+password)))
		if password == "" {
			parts = append(parts, u.User.Username())
		}
	}
	for _, values := range u.Query() {
		parts = append(parts, values...)
	}
	for segment := range strings.SplitSeq(u.Path, "/") {
		if len(segment) >= shortestPath {
			parts = append(parts, segment)
		}
	}
	for _, part := range parts { // many servers read a header's bytes as Latin-1
		if misread, err := charset.Decode([]byte(part), "ISO-8859-1"); err == nil {
			parts = append(parts, misread)
		}
	}
	return hider{redact.NewMask(parts...), password}
}

// undelivered is the error for a request that got no reply. The client's own words may quote what the server sent, so they are content.
func (p *processor) undelivered(words string, err error) error {
	return processors.WithSummary(fmt.Errorf("%s: %w", words, p.hide(err)), redact.Join(words, redact.Fault(err)))
}

// hide takes the URL out of the client's error, and keeps its cause unless that repeats a secret.
func (p *processor) hide(err error) error {
	err = withoutURL(err)
	if hidden := p.secrets.Replace(err.Error()); hidden != err.Error() {
		return errors.New(hidden)
	}
	return err
}

func withoutURL(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}
