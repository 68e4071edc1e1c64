//go:build unix

// Package clustertest runs the jobledger command as real processes, for tests.
//
// The processes are the test binary itself, so they have the test's own job types
// and its race detector. None outlives its test, and a failed test shows their logs.
package clustertest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli"
	"github.com/jobledger/jobledger/tests/esdbtest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

const (
	// Timeout bounds every wait. It is far above what anything should take.
	Timeout = 90 * time.Second

	childVariable = "CLUSTERTEST_CHILD"
)

// Main runs a package's tests or, in a process that they started, the jobledger
// command with these options. Call it from TestMain.
func Main(m *testing.M, opts cli.Options) {
	// The demo is also its own exec worker, and those do not inherit the variable.
	if os.Getenv(childVariable) != "" || len(os.Args) > 1 && os.Args[1] == "demo" {
		cli.Main(opts)
	}
	pgtest.Main(m)
}

// Options is what all nodes of a cluster share.
type Options struct {
	// Nodes is how many to start, named node-1, node-2 and so on.
	Nodes int
	// Config is the text of the configuration file.
	Config string
	// Flags are added to serve.
	Flags []string
	// Env holds further variables, as NAME=value.
	Env []string
	// Database is a URL; by default that of a new database.
	Database string
	// Ledger is a URL for --ledger; by default the log lies in the database.
	Ledger string
	// Auth makes the nodes ask for tokens. The cluster's own clients then have an admin's, named "tester".
	Auth bool
}

// EachLedger runs a test once per kind of ledger, one after another, with the URL for Options.Ledger.
// longtest.MarkLedger says which of those runs are skipped.
func EachLedger(t *testing.T, test func(t *testing.T, ledger string)) {
	t.Run("postgres", func(t *testing.T) {
		longtest.MarkLedger(t, "postgres")
		test(t, "")
	})
	t.Run("esdb", func(t *testing.T) {
		longtest.MarkLedger(t, "esdb")
		test(t, esdbtest.URL(t))
	})
}

// Cluster is nodes on one database. Use it from the test's own goroutine.
type Cluster struct {
	Database string
	Token    string
	Nodes    []*Node

	t      testing.TB
	opts   Options
	config string
}

// Start starts a cluster and waits until its nodes are ready and share the work.
func Start(t testing.TB, opts Options) *Cluster {
	t.Helper()
	c := &Cluster{t: t, opts: opts, Database: opts.Database}
	if c.Database == "" {
		c.Database = pgtest.URL(t)
	}
	if opts.Config != "" {
		c.config = File(t, "jobledger.yaml", opts.Config)
	}
	if opts.Auth {
		c.Token = c.NewToken("tester", "admin")
	}
	for range opts.Nodes {
		c.add(nil).launch()
	}
	for _, node := range c.Nodes {
		node.awaitReady()
	}
	if opts.Nodes > 0 {
		c.AwaitSlots()
	}
	return c
}

// NewToken makes a token. Flags are further ones of 'token create'.
func (c *Cluster) NewToken(name, role string, flags ...string) string {
	c.t.Helper()
	args := slices.Concat([]string{"token", "create", name, "--role", role, "--database", c.Database}, flags)
	return strings.TrimSpace(Run(c.t, Command{Args: args}).OK(c.t))
}

// CLI runs a command that talks to a node, against the first node that is running.
func (c *Cluster) CLI(args ...string) Result {
	c.t.Helper()
	return c.Live().CLI(args...)
}

// File writes a file that is removed when the test ends, and gives its path.
func File(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// Await waits for a condition. Unlike with testify's Eventually, the condition may fail the test.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Timeout); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %s in vain for %s", Timeout, what)
		}
	}
}
