// Package pgtest gives tests real PostgreSQL databases.
//
// They lie on the server that JOBLEDGER_TEST_DATABASE names, or else on an embedded
// one that the test binary starts when it first needs it.
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/pgserver"
)

// leastParallel keeps a small machine busy, since many tests mostly wait for a lease or a timeout. -parallel overrides it.
const leastParallel = 4

// Main runs a package's tests and then stops the server that they used. Call it from TestMain.
func Main(m *testing.M) {
	if err := flag.Set("test.parallel", strconv.Itoa(max(leastParallel, runtime.GOMAXPROCS(0)))); err != nil {
		panic(err)
	}
	code := m.Run()
	if err := stopShared(); err != nil {
		fmt.Fprintln(os.Stderr, "stop the tests' PostgreSQL:", err)
		code = 1
	}
	os.Exit(code)
}

var stopShared = func() error { return nil }

var shared = sync.OnceValues(func() (string, error) {
	if named := os.Getenv("JOBLEDGER_TEST_DATABASE"); named != "" {
		return named, nil
	}
	dir, err := os.MkdirTemp("", "jobledger-test-")
	if err != nil {
		return "", err
	}
	server, err := pgserver.Start(context.Background(), options(dir, nil))
	if err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	stopShared = func() error { return errors.Join(server.Crash(), os.RemoveAll(dir)) }
	return server.URL(), nil
})

// URL makes an empty database that is dropped when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	database, drop, err := NewDatabase()
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, drop()) })
	return database
}

// NewDatabase is URL for an Example function, which has no test to clean up after it.
func NewDatabase() (database string, drop func() error, err error) {
	server, err := shared()
	if err != nil {
		return "", nil, err
	}
	u, err := url.Parse(server)
	if err != nil {
		return "", nil, err
	}
	name := "test_" + strings.ToLower(rand.Text())
	u.Path = "/" + name
	drop = func() error { return execute(server, "DROP DATABASE "+name+" WITH (FORCE)") }
	return u.String(), drop, execute(server, "CREATE DATABASE "+name)
}

// Pool connects to a database until the test ends.
func Pool(t testing.TB, url string) *pgxpool.Pool {
	t.Helper()
	pool, err := pgxpool.New(context.Background(), url)
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	return pool
}

func administer(t testing.TB, server, sql string) {
	t.Helper()
	require.NoError(t, execute(server, sql))
}

func execute(server, sql string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, sql)
	return err
}
