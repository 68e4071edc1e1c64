package template

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

// URL is the template of an http or https URL, whose values stand in its path or query.
type URL struct {
	template *Template
	// Sample is the URL with an x for each value. Its scheme, user and host are those of every job.
	Sample *url.URL
}

// The message leaves the URL out, since any part of it may be a secret.
var errNoURL = errors.New("this is not a URL such as https://host/path. In a password, write special characters as %XX")

var (
	pastHost = regexp.MustCompile(`^[^/?#]*//[^/?#]*[/?]`)
	// openEscape matches a text that ends within a percent-encoded byte.
	openEscape = regexp.MustCompile(`%[[:xdigit:]]?$`)
	// unsendable is what may not stand in a request's path or query as it is.
	unsendable = regexp.MustCompile(`[^\w.~!$&'()*+,;=:@/?%\[\]-]+`)
)

// ParseURL reads the template of a URL. Its error quotes nothing of the text.
func ParseURL(text string) (*URL, error) {
	t, err := Parse(text)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(text, "://") {
		return nil, errNoURL
	}
	if len(t.names) > 0 && !pastHost.MatchString(t.texts[0]) {
		return nil, errors.New("a value in braces may stand only in the URL's path or query, so that no message can choose the server")
	}
	if strings.Contains(strings.Join(t.texts[:len(t.names)], ""), "#") {
		return nil, errors.New("a value in braces stands behind a #, and that part of a URL is not sent. For the character itself, write %23")
	}
	if slices.ContainsFunc(t.texts[:len(t.names)], openEscape.MatchString) {
		return nil, errors.New("a % stands just before a value in braces, and would make an escape of it. For the character itself, write %25")
	}
	sample, err := url.Parse(strings.Join(t.texts, "x"))
	if err != nil || sample.Hostname() == "" || sample.Scheme != "http" && sample.Scheme != "https" {
		return nil, errNoURL
	}
	return &URL{t, sample}, nil
}

// Expand returns a job's URL. Its errors are those of [Template.Expand].
func (u *URL) Expand(job *processors.Job) (*url.URL, error) {
	text, err := u.template.Expand(job, PercentEncode)
	if err != nil {
		return nil, err
	}
	expanded, err := url.Parse(text)
	if err != nil {
		return nil, processors.Permanent(redact.Own(errNoURL))
	}
	// Given a space or an umlaut in the path, net/url would encode all of it anew, and make a value's %2F a slash.
	expanded.RawPath = unsendable.ReplaceAllStringFunc(expanded.RawPath, PercentEncode)
	expanded.RawQuery = unsendable.ReplaceAllStringFunc(expanded.RawQuery, PercentEncode)
	return expanded, nil
}

// PercentEncode leaves only letters, digits and -._~, which mean nothing in a path or in a query.
func PercentEncode(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
