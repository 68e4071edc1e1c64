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
	"maps"
	"net/url"
	"os"
	"runtime"
	"slices"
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
	for _, cleanUp := range slices.Backward(cleanUps.list) {
		if err := cleanUp(); err != nil {
			fmt.Fprintln(os.Stderr, "clean up the tests' PostgreSQL:", err)
			code = 1
		}
	}
	os.Exit(code)
}

var cleanUps struct {
	sync.Mutex
	list []func() error
}

// atEnd has Main call a function after the last test.
func atEnd(cleanUp func() error) {
	cleanUps.Lock()
	defer cleanUps.Unlock()
	cleanUps.list = append(cleanUps.list, cleanUp)
}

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
	atEnd(func() error { return errors.Join(server.Crash(), os.RemoveAll(dir)) })
	return server.URL(), nil
})

// emptyTemplate is PostgreSQL's own.
const emptyTemplate Template = "template1"

// URL makes an empty database that is dropped when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	return emptyTemplate.Copy(t)
}

// NewDatabase is URL for an Example function, which has no test to clean up after it.
func NewDatabase() (url string, drop func() error, err error) {
	db, err := create(emptyTemplate)
	return db.url, db.drop, err
}

// database lies on the shared server.
type database struct{ server, name, url string }

func create(original Template) (database, error) {
	server, err := shared()
	if err != nil {
		return database{}, err
	}
	u, err := url.Parse(server)
	if err != nil {
		return database{}, err
	}
	name := "test_" + strings.ToLower(rand.Text())
	u.Path = "/" + name
	return database{server, name, u.String()}, execute(server, "CREATE DATABASE "+name+" TEMPLATE "+string(original))
}

func (db database) drop() error { return execute(db.server, "DROP DATABASE "+db.name+" WITH (FORCE)") }

// Pool connects to a database until the test ends.
func Pool(t testing.TB, url string) *pgxpool.Pool {
	t.Helper()
	return PoolWith(t, url, nil)
}

// PoolWith is Pool for sessions that begin with some of the server's settings changed.
func PoolWith(t testing.TB, url string, settings map[string]string) *pgxpool.Pool {
	t.Helper()
	config, err := pgxpool.ParseConfig(url)
	require.NoError(t, err)
	maps.Copy(config.ConnConfig.RuntimeParams, settings)
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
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
