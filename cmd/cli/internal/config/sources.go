package config

import (
	"cmp"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/commands/suggest"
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
	Ordered  *bool           `key:"ordered"`
	Priority domain.Priority `key:"priority"`

	FileSourceKeys   `scheme:"file ftp ftps sftp"`
	BrokerSourceKeys `scheme:"amqp amqps"`
}

// FileSourceKeys is the keys of a source that reads a folder.
type FileSourceKeys struct {
	Pattern     string        `key:"pattern"`
	Every       time.Duration `key:"every" min:"10ms" max:"1d"`
	Settle      time.Duration `key:"settle" min:"1ms" max:"1d"`
	Complete    string        `key:"complete" oneof:"renamed"`
	Marker      string        `key:"marker"`
	After       string        `key:"after" oneof:"move delete"`
	ContentType string        `key:"content_type"`
	Node        string        `key:"node"`

	Password   string `key:"password" scheme:"ftp ftps sftp"`
	PrivateKey Path   `key:"private_key" scheme:"sftp"`
	HostKey    string `key:"host_key" scheme:"sftp"`
	KnownHosts Path   `key:"known_hosts" scheme:"sftp"`
	CACert     Path   `key:"ca_cert" scheme:"ftps"`
}

// BrokerSourceKeys is the keys of a source that reads a broker.
type BrokerSourceKeys struct {
	Topic       string `key:"topic"`
	DeadLetter  string `key:"dead_letter"`
	QueueHeader string `key:"queue_header"`
}

// Scheme returns the URL's scheme in lower case.
func (s *Source) Scheme() string {
	scheme, _, _ := strings.Cut(s.URL, ":")
	return strings.ToLower(scheme)
}

// Unordered reports whether the jobs that get no queue otherwise may run side by side.
func (s *Source) Unordered() bool { return s.Ordered != nil && !*s.Ordered }

// schemes is every scheme that a source may have.
var schemes = []string{"amqp", "amqps", "file", "ftp", "ftps", "sftp"}

// IsBroker reports whether the source is a queue of RabbitMQ.
func (s *Source) IsBroker() bool { return s.Scheme() == "amqp" || s.Scheme() == "amqps" }

// IsFiles reports whether the source is a folder, here or on a server.
func (s *Source) IsFiles() bool { return !s.IsBroker() }

// check leaves the URL out of its messages, since any part of it may be a secret.
func (s *Source) check(at keys) error {
	if s.URL == "" || s.Type == "" {
		return at.errorf("", "a source needs a url and a type")
	}
	u, err := url.Parse(s.URL)
	if err != nil || u.Scheme == "" {
		return at.errorf("url", "this is not a URL such as file:///srv/inbox or sftp://user@host/inbox. In a password, write special characters as %%XX")
	}
	if err := redact.CheckURL(s.URL); err != nil {
		return at.errorf("url", "%w", err)
	}
	if !slices.Contains(schemes, u.Scheme) {
		return at.errorf("url", "the scheme is not known. %s", suggest.Sentence(u.Scheme, schemes))
	}
	for _, f := range fields(reflect.ValueOf(s).Elem(), "scheme", nil) {
		if f.name != "" && at.has(f.name) && !f.belongsTo(u.Scheme) {
			return at.errorf(f.name, "this key has no meaning for a source of the scheme %s", u.Scheme)
		}
	}
	for _, queue := range s.Queues {
		if err := domain.CheckName("queue name", queue); err != nil {
			return at.errorf("queues", "%w", err)
		}
	}
	switch {
	case at.has("node") && s.Node == "":
		return at.errorf("node", "the name is empty. Leave the key out to have the orchestrator poll")
	case s.IsFiles():
		return nil
	case s.Topic == "":
		return at.errorf("", "a source at a broker needs a topic: the name of the queue to consume")
	case s.DeadLetter == s.Topic:
		return at.errorf("dead_letter", "dead letters would go back to the source's own topic")
	}
	return cmp.Or((&Broker{s.URL}).check(at), checkTopic(at, "topic", s.Topic), checkTopic(at, "dead_letter", s.DeadLetter))
}
