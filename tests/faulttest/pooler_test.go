//go:build unix

package faulttest_test

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/nettest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// Taking the server connections in turn shows up whatever relies on a session.
const bouncerConfig = `
[databases]
pooled = host=%s port=%d dbname=%s user=%s %s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
max_client_conn = 200
log_connections = 0
log_disconnections = 0
`

// bouncer runs PgBouncer before a database until the test ends, and gives the URL that leads through it.
func bouncer(t *testing.T, database string) string {
	path := pgtest.Program(t, "pgbouncer", "/usr/sbin")
	_, overTCP := pgtest.Proxy(t, database) // PgBouncer's user may have no right to the server's socket
	server, err := pgconn.ParseConfig(overTCP)
	require.NoError(t, err)
	port := nettest.FreePort(t)

	var password string
	if server.Password != "" {
		password = "password='" + strings.ReplaceAll(server.Password, "'", "''") + "'"
	}
	config := fmt.Sprintf(bouncerConfig, server.Host, server.Port, server.Database, server.User, password, port)
	if os.Geteuid() == 0 {
		config += "user = nobody\n" // it does not run as root
	}
	cmd := exec.CommandContext(t.Context(), path, clustertest.File(t, "pgbouncer.ini", config))
	cmd.Stderr = t.Output()
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test's context has killed it
	url := fmt.Sprintf("postgres://anybody@127.0.0.1:%d/pooled?sslmode=disable", port)
	clustertest.Await(t, "PgBouncer to take connections", func() bool {
		conn, err := pgx.Connect(t.Context(), url)
		return err == nil && conn.Close(t.Context()) == nil
	})
	return url
}

func TestThreeNodesThroughPgBouncerHaveOneLeaderAndKeepOrder(t *testing.T) {
	t.Parallel()
	const jobs = 600
	rig := newRig(t, pgtest.URL(t))
	pooled := bouncer(t, rig.Options.URL)
	// The jobs' transactions must not be able to take all of PgBouncer's 20 server connections.
	bounded := pooled + "&pool_max_conns=4"
	l := startLoad(t, rig, jobs, bounded, bounded, bounded)
	l.allow(jobs * 2 / 3)
	l.awaitEffects(jobs / 3)
	first := l.cluster.Orchestrator()
	first.Kill()
	logs := first.Stderr()
	l.restart(slices.Index(l.cluster.Nodes, first))
	l.finish(jobs)
	for _, node := range l.cluster.Nodes {
		logs += node.Stderr()
	}
	assert.NotContains(t, logs, "prepared statement")
	leaders := map[string]string{}
	for _, election := range regexp.MustCompile(`elected orchestrator" node=(\S+) term=(\d+)`).FindAllStringSubmatch(logs, -1) {
		node, term := election[1], election[2]
		assert.Contains(t, []string{"", node}, leaders[term], "two leaders in term %s", term)
		leaders[term] = node
	}
	assert.GreaterOrEqual(t, len(leaders), 2, "terms")

	client, err := jobledger.Open(t.Context(), jobledger.Options{DatabaseURL: pooled, Types: types, Logger: rig.Options.Logger})
	require.NoError(t, err)
	defer client.Close()
	var staged uuid.UUID
	require.NoError(t, pgx.BeginFunc(t.Context(), pgtest.Pool(t, pooled), func(tx pgx.Tx) error {
		made, err := client.SubmitTx(t.Context(), tx, jobledger.Job{Type: "step", Payload: []byte("staged 1")})
		if err == nil {
			staged = made[0].ID
		}
		return err
	}))
	rig.Await(domain.Succeeded, staged)

	// A LISTEN would stay behind on a server connection, whose notifications then reach whoever uses it next.
	pool := pgtest.Pool(t, pooled+"&default_query_exec_mode=exec")
	for range 40 {
		var channels []string
		require.NoError(t, pool.QueryRow(t.Context(), `SELECT ARRAY(SELECT pg_listening_channels())`).Scan(&channels))
		require.Empty(t, channels)
	}
}
