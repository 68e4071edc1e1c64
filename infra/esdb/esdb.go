// Package esdb keeps the log in EventStoreDB (KurrentDB) 24.10 or later: one stream
// per queue, and one JSON event per transition. PostgreSQL stays beside it.
//
// It has been tested at protocol level, and not against a real server. See
// docs/operators/eventstoredb.md for the command that does so, and for the stored format.
package esdb

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/internal/redact"
)

//go:embed migrations
var migrations embed.FS

// Options says which EventStoreDB to use.
type Options struct {
	// URL is a connection string, such as esdb://user:password@host:2113?tlsCaFile=ca.pem.
	// Beside the client's own settings it takes namespace=NAME, which puts "NAME." before every stream.
	URL string
}

// New returns a ledger for jobledger.Options. It checks the URL, and does not connect yet.
func New(opts Options) (ledger.Opener, error) {
	o, err := parseURL(strings.TrimSpace(opts.URL))
	if err != nil {
		return nil, fmt.Errorf("the ledger's URL cannot be used: %s", redact.Credentials(err.Error()))
	}
	return o, nil
}

type opener struct {
	config client.Configuration
	prefix string
}

var (
	hostsForm     = regexp.MustCompile(`^(?:(?:[\pL\pN_.-]+|\[[\w:.%]+\])(?::\d{1,5})?,?)+/?$`)
	namespaceForm = regexp.MustCompile(`^[A-Za-z0-9_]{1,64}$`)
	// The client would pass over any other with a line on standard error.
	settings = []string{
		"namespace", "tls", "tlsCaFile", "tlsVerifyCert", "userCertFile", "userKeyFile",
		"gossipTimeout", "keepAliveInterval", "keepAliveTimeout", "nodePreference", "defaultDeadline",
		"maxDiscoverAttempts", "discoveryInterval",
	}
)

func parseURL(text string) (*opener, error) {
	if redact.CheckURL(text) != nil {
		return nil, errCredentials
	}
	address, query, _ := strings.Cut(text, "?")
	scheme, hosts, _ := strings.Cut(address, "://")
	scheme = strings.Replace(scheme, "kurrentdb", "esdb", 1)
	if scheme != "esdb" && scheme != "esdb+discover" {
		return nil, errors.New("it must begin with esdb:// or kurrentdb://, or with either and +discover")
	}
	// The credentials are kept from the client's parser, whose errors quote the whole URL.
	var user *url.Userinfo
	if at := strings.LastIndexByte(hosts, '@'); at >= 0 {
		u, err := url.Parse("esdb://" + hosts[:at] + "@host")
		if err != nil || u.Host != "host" {
			return nil, errCredentials
		}
		user, hosts = u.User, hosts[at+1:]
	} else if strings.Contains(query, "@") && !strings.Contains(query[:strings.IndexByte(query, '@')], "=") {
		return nil, errCredentials
	}
	if !hostsForm.MatchString(hosts) {
		return nil, errors.New("its hosts must be written as host:port, with commas between, and behind user:password@ if there is a user")
	}
	values, err := url.ParseQuery(query)
	if err != nil {
		return nil, errors.New("its settings must be written as name=value, with & between and special characters as %XX")
	}
	o := &opener{}
	for key := range values {
		if !slices.ContainsFunc(settings, func(s string) bool { return strings.EqualFold(s, key) }) {
			return nil, fmt.Errorf("there is no setting %q; there are: %s", key, strings.Join(settings, ", "))
		}
		if strings.EqualFold(key, "namespace") {
			if !namespaceForm.MatchString(values.Get(key)) {
				return nil, fmt.Errorf("the namespace %q is not 1 to 64 letters, digits and underscores", values.Get(key))
			}
			o.prefix = values.Get(key) + "."
			values.Del(key)
		}
	}
	config, err := client.ParseConnectionString(scheme + "://" + hosts + "?" + values.Encode())
	if err != nil {
		return nil, err
	}
	config.Username = user.Username()
	config.Password, _ = user.Password()
	switch {
	case user != nil && (config.Username == "" || config.Password == ""):
		return nil, errCredentials
	case user != nil && config.DisableTLS:
		return nil, errors.New("it has credentials and tls=false, but credentials are sent only over TLS. Remove one of the two")
	case config.NodePreference != client.NodePreferenceLeader:
		return nil, errors.New("nodePreference must be leader, since a follower may lag")
	}
	// The adapter retries by itself, where a context can end the wait.
	config.MaxDiscoverAttempts = 1
	config.DiscoveryInterval = 0
	config.Logger = client.NoopLogging()
	o.config = *config
	return o, config.Validate()
}

var errCredentials = errors.New("its credentials are not of the form user:password@, with characters such as / ? # % percent-encoded")

func (*opener) Kind() string { return "EventStoreDB" }

// eventLog is the ledger.Log in an EventStoreDB.
type eventLog struct {
	id         uuid.UUID // of this writer
	pool       *pgxpool.Pool
	logger     *slog.Logger
	format     format
	clients    *clients
	tail       *tail
	writeQueue *writeQueue
	endCache   endCache
	store      store

	open    context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
}

func (*opener) Migrations() migrate.Set {
	return migrate.Set{Name: "jobledger.esdb", Files: migrations}
}

func (o *opener) OpenLog(ctx context.Context, beside ledger.Database) (ledger.Log, error) {
	l := &eventLog{
		id: uuid.New(), pool: beside.Pool, logger: cmp.Or(beside.Logger, slog.Default()),
		format: format{prefix: o.prefix, tag: beside.Identity.String()[:8]}, writeQueue: newWriteQueue(),
	}
	l.open, l.stop = context.WithCancel(context.WithoutCancel(ctx))
	if err := l.bind(ctx, o.config, beside.Identity); err != nil {
		l.stop()
		return nil, err
	}
	l.clients = newClients(o.config, l.recognize)
	if _, err := l.Head(ctx); err != nil {
		l.Close()
		return nil, err
	}
	l.workers.Go(l.listen)
	l.workers.Go(l.maintain)
	for range writers {
		l.workers.Go(l.write)
	}
	return l, nil
}

func (l *eventLog) Close() {
	closing := l.open.Err() == nil
	l.stop()
	l.workers.Wait()
	l.clients.close()
	if closing {
		ctx, cancel := context.WithTimeout(context.Background(), maintainEvery)
		defer cancel()
		_ = l.saveProgress(ctx) // the next process can as well start from an earlier point
	}
}

// during runs a call of the port, and ends it if the log is closed.
func during[T any](ctx context.Context, l *eventLog, call func(context.Context) (T, error)) (result T, err error) {
	if l.open.Err() != nil {
		return result, ledger.ErrClosed
	}
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.open, cancel)()
	result, err = call(inner)
	switch {
	case err == nil:
	case l.open.Err() != nil:
		err = ledger.ErrClosed
	case ctx.Err() != nil:
		err = ctx.Err()
	}
	return result, err
}

func allPosition(p domain.Position) client.Position {
	return client.Position{Commit: uint64(p), Prepare: uint64(p)}
}
