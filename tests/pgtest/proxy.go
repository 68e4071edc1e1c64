package pgtest

import (
	"net/url"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/nettest"
)

// Proxy puts a proxy before a database, and gives the URL that leads through it, in plain text.
func Proxy(t testing.TB, database string) (*nettest.Proxy, string) {
	t.Helper()
	config, err := pgconn.ParseConfig(database)
	require.NoError(t, err)
	network, address := pgconn.NetworkAddress(config.Host, config.Port)
	proxy := nettest.NewProxy(t, network, address)
	through := url.URL{
		Scheme: "postgres", User: url.UserPassword(config.User, config.Password),
		Host: proxy.Addr(), Path: "/" + config.Database, RawQuery: "sslmode=disable",
	}
	return proxy, through.String()
}
