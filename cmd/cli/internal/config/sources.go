package config

import (
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/redact"
)

// Source is one entry of sources: a place that messages are fetched from.
type Source struct {
	Place Place
	URL   string `key:"url"`
	Type  string `key:"type"`
	// Queues come after the one that the job type works out.
	Queues []string `key:"queues"`
	// Ordered is nil where the key is absent.
	Ordered *bool `key:"ordered"`

	FileSourceKeys
	BrokerSourceKeys
}

// Scheme returns the URL's scheme in lower case.
func (s *Source) Scheme() string {
	scheme, _, _ := strings.Cut(s.URL, ":")
	return strings.ToLower(scheme)
}

// Unordered reports whether the jobs that get no queue otherwise may run side by side.
func (s *Source) Unordered() bool { return s.Ordered != nil && !*s.Ordered }

// sourceKind is what a family of schemes adds to a source.
type sourceKind struct {
	keys  reflect.Type // the struct in Source whose keys only these schemes may have
	check func(*Source, *url.URL, keys) error
}

var (
	folderKind = sourceKind{reflect.TypeFor[FileSourceKeys](), checkFileSource}
	brokerKind = sourceKind{reflect.TypeFor[BrokerSourceKeys](), checkBrokerSource}
)

// sourceKinds is every scheme that a source may have.
var sourceKinds = map[string]sourceKind{
	"file": folderKind, "ftp": folderKind, "ftps": folderKind, "sftp": folderKind,
	"amqp": brokerKind, "amqps": brokerKind,
}

// check leaves the URL out of its messages, since any part of it may be a secret.
func (s *Source) check(at keys) error {
	if s.URL == "" || s.Type == "" {
		return at.errorf("", "a source needs a url and a type")
	}
	schemes := slices.Sorted(maps.Keys(sourceKinds))
	u, err := url.Parse(s.URL)
	if err != nil || u.Scheme == "" {
		return at.errorf("url", "this is not a URL such as file:///srv/inbox or sftp://user@host/inbox. In a password, write special characters as %%XX")
	}
	if err := redact.CheckURL(s.URL); err != nil {
		return at.errorf("url", "%w", err)
	}
	kind, known := sourceKinds[u.Scheme]
	if !known {
		return at.errorf("url", "the scheme is not known. %s", Suggest(u.Scheme, schemes))
	}
	for _, scheme := range schemes {
		if other := sourceKinds[scheme].keys; other != kind.keys {
			for _, key := range names(fields(reflect.New(other).Elem(), nil)) {
				if at.has(key) {
					return at.errorf(key, "this key has no meaning for a source of the scheme %s", u.Scheme)
				}
			}
		}
	}
	for _, queue := range s.Queues {
		if err := domain.CheckName("queue name", queue); err != nil {
			return at.errorf("queues", "%w", err)
		}
	}
	return kind.check(s, u, at)
}
