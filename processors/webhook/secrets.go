package webhook

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

const (
	maxQuoted      = 500      // characters of a reply in an error
	maxQuotedBytes = 16 << 10 // that are read for them
)

// hider blots out what a request carries in confidence.
type hider struct {
	secrets  []string
	password string // is hidden however short it is
}

// secrets hides the headers' values, the keys, and the parts of a URL that may be secret.
func secrets(u *url.URL, options Options) hider {
	password, _ := u.User.Password()
	parts := slices.Concat(redact.SecretsOfHeaders(options.Headers), secretsOfURL(u), options.Sign)
	if options.OAuth2 != nil {
		password = strings.TrimSpace(options.OAuth2.ClientSecret) // the URL then has none
		parts = slices.AppendSeq(append(parts, password), maps.Values(options.OAuth2.Parameters))
	}
	for _, part := range parts { // many servers read a header's bytes as Latin-1
		if misread, err := charset.Decode([]byte(part), "ISO-8859-1"); err == nil {
			parts = append(parts, misread)
		}
	}
	return hider{parts, password}
}

func secretsOfURL(u *url.URL) []string {
	password, _ := u.User.Password()
	parts := []string{password, u.RawQuery}
	if u.User != nil {
		parts = append(parts, basic(u.User.Username(), password))
		if password == "" {
			parts = append(parts, u.User.Username())
		}
	}
	for _, values := range u.Query() {
		parts = append(parts, values...)
	}
	for segment := range strings.SplitSeq(u.Path, "/") {
		if len(segment) >= redact.ShortestPathSecret {
			parts = append(parts, segment)
		}
	}
	return parts
}

// basic returns credentials as Basic authentication sends them.
func basic(user, password string) string {
	return base64.StdEncoding.EncodeToString([]byte(user + ":" + password))
}

func (h hider) with(secrets ...string) hider {
	return hider{slices.Concat(h.secrets, secrets), h.password}
}

func (h hider) replace(text string) string {
	text = redact.NewMask(h.secrets...).Text(text)
	if h.password == "" {
		return text
	}
	return strings.NewReplacer(h.password, redact.Blot, url.QueryEscape(h.password), redact.Blot).Replace(text)
}

// text returns a reply's body as text without secrets.
func (h hider) text(body []byte, header http.Header) string {
	text, err := charset.Decode(body, charset.Of(header.Get("Content-Type")))
	if err != nil {
		text = strings.ToValidUTF8(string(body), "")
	}
	return h.replace(text)
}

// quote returns the beginning of a reply as one line of plain text.
func (h hider) quote(body []byte, header http.Header) string {
	text := h.text(body[:min(len(body), maxQuotedBytes)], header)
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' })
	if line := []rune(strings.Join(words, " ")); len(line) > maxQuoted {
		return string(line[:maxQuoted]) + "…"
	}
	return strings.Join(words, " ")
}

// wrap is the error for a request that got no usable reply. The client's own words may quote what the server
// sent, so they are content. They lose the URL, and keep their cause unless that repeats a secret.
func (h hider) wrap(words string, err error) error {
	cause := withoutURL(err)
	if hidden := h.replace(cause.Error()); hidden != cause.Error() {
		cause = errors.New(hidden)
	}
	return processors.WithSummary(fmt.Errorf("%s: %w", words, cause), redact.Join(words, redact.Fault(err)))
}

func withoutURL(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}
