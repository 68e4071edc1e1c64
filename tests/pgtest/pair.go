package pgtest

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/pgserver"
)

// Replication says whether a primary waits for its standby.
type Replication bool

// The kinds of replication.
const (
	Synchronous  Replication = true
	Asynchronous Replication = false
)

// The names in a server's folder that a standby takes over from its primary.
const (
	dataFolder   = "pgdata"
	passwordFile = "postgres.password"
)

// Pair is a primary and a streaming standby that belong to one test. Each server keeps its port in either role.
type Pair struct {
	Primary, Standby *Server

	t           testing.TB
	replication Replication
	url         string
}

// Replicated starts a pair that is stopped when the test ends.
func Replicated(t testing.TB, replication Replication) *Pair {
	t.Helper()
	settings := map[string]string{"wal_keep_size": "256MB", "wal_retrieve_retry_interval": "100ms"}
	p := &Pair{t: t, replication: replication, Primary: Private(t, settings), Standby: &Server{t: t, options: options(t.TempDir(), settings)}}
	standby := p.Standby
	p.Rejoin()
	t.Cleanup(standby.Crash)
	p.url = Hosts(t, p.Primary.URL(), standby.URL())
	return p
}

// Hosts returns the first URL with the hosts of all.
func Hosts(t testing.TB, urls ...string) string {
	t.Helper()
	var hosts []string
	for _, text := range urls {
		u, err := url.Parse(text)
		require.NoError(t, err)
		hosts = append(hosts, u.Host)
	}
	return strings.Replace(urls[0], hosts[0], strings.Join(hosts, ","), 1)
}

// URL names both servers, the first primary first, and says nothing of which to take.
func (p *Pair) URL() string { return p.url }

// Rejoin makes the standby afresh from the primary, and waits until it streams.
func (p *Pair) Rejoin() {
	p.t.Helper()
	standby, backup := p.Standby, Program(p.t, "pg_basebackup", "/usr/lib/postgresql/*/bin")
	if standby.running != nil {
		standby.Crash()
	}
	data := standby.DataFolder()
	require.NoError(p.t, os.RemoveAll(data))
	output, err := exec.Command(backup, "--dbname", p.Primary.URL()+"&application_name=standby", "--pgdata", data,
		"--write-recovery-conf", "--no-sync", "--no-manifest", "--checkpoint=fast", "--wal-method=fetch").CombinedOutput()
	require.NoError(p.t, err, "%s", output)
	password, err := os.ReadFile(filepath.Join(p.Primary.options.Dir, passwordFile))
	require.NoError(p.t, err)
	require.NoError(p.t, os.WriteFile(filepath.Join(standby.options.Dir, passwordFile), password, 0o600))
	standby.running, err = pgserver.Start(context.Background(), standby.options)
	require.NoError(p.t, err)
	if p.replication == Synchronous {
		p.Primary.set("synchronous_standby_names", "*")
		administer(p.t, p.Primary.URL(), "CHECKPOINT") // it is the checkpointer that puts the setting into force
	}
	p.AwaitStandby()
}

// AwaitStandby waits until the standby streams, and has all that the primary had written at the call.
func (p *Pair) AwaitStandby() {
	p.t.Helper()
	written := p.Primary.text(`SELECT pg_current_wal_flush_lsn()::text`)
	p.Primary.await(`SELECT (count(*) > 0)::text FROM pg_stat_replication WHERE state = 'streaming' AND flush_lsn >= '` + written + `'`)
}

// CutReplication keeps from the standby all that the primary writes from now on.
func (p *Pair) CutReplication() {
	p.t.Helper()
	p.Standby.set("primary_conninfo", "")
	p.Standby.await(`SELECT (count(*) = 0)::text FROM pg_stat_wal_receiver`)
}

// Promote makes the standby the primary. The old primary is left as it is, and is Standby only in name until Rejoin.
func (p *Pair) Promote() {
	p.t.Helper()
	p.Standby.set("synchronous_standby_names", "")
	administer(p.t, p.Standby.URL(), "SELECT pg_promote(wait => false)")
	p.Standby.await(`SELECT (NOT pg_is_in_recovery())::text`)
	p.Primary, p.Standby = p.Standby, p.Primary
}

func (s *Server) set(name, value string) {
	s.t.Helper()
	administer(s.t, s.URL(), "ALTER SYSTEM SET "+name+" = '"+value+"'")
	administer(s.t, s.URL(), "SELECT pg_reload_conf()")
}

func (s *Server) text(sql string) (value string) {
	s.t.Helper()
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, s.URL())
	require.NoError(s.t, err)
	defer conn.Close(ctx)
	require.NoError(s.t, conn.QueryRow(ctx, sql).Scan(&value))
	return value
}

func (s *Server) await(sql string) {
	s.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); s.text(sql) != "true"; time.Sleep(25 * time.Millisecond) {
		require.True(s.t, time.Now().Before(deadline), "never true: %s", sql)
	}
}

// DataFolder is the server's data directory.
func (s *Server) DataFolder() string { return filepath.Join(s.options.Dir, dataFolder) }
