//go:build unix

package pgserver

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const ownerVariable = "PGSERVER_TEST_OWNER"

// With ownerVariable set, the test binary owns a server until its input ends.
func TestMain(m *testing.M) {
	dir := os.Getenv(ownerVariable)
	if dir == "" {
		os.Exit(m.Run())
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	server, err := Start(context.Background(), quick(dir))
	if err != nil {
		panic(err)
	}
	fmt.Println(server.URL())
	go func() { fmt.Println(<-interrupts) }()
	_, _ = io.Copy(io.Discard, os.Stdin)
	if err := server.Stop(); err != nil {
		panic(err)
	}
}

func quick(dir string) Options {
	return Options{Dir: dir, Logger: slog.New(slog.DiscardHandler), Settings: map[string]string{"fsync": "off", "shared_buffers": "16MB"}}
}

func started(t *testing.T, opts Options) *Server {
	t.Helper()
	server, err := Start(t.Context(), opts)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Stop()) })
	return server
}

func ask(database, sql string) (answer string, err error) {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, database)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, sql).ReadAll()
	if err == nil && len(results[0].Rows) > 0 {
		answer = string(results[0].Rows[0][0])
	}
	return answer, err
}

func must(t *testing.T, database, sql string) string {
	t.Helper()
	answer, err := ask(database, sql)
	require.NoError(t, err)
	return answer
}

func eventually(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, 20*time.Millisecond)
}

func answering(database string) func() bool {
	return func() bool { _, err := ask(database, "SELECT 1"); return err == nil }
}

type owner struct {
	*exec.Cmd
	url    string
	input  io.Closer
	output *bufio.Scanner
}

func startOwner(t *testing.T, dir string) owner {
	t.Helper()
	cmd := exec.Command(os.Args[0])
	cmd.Env, cmd.Stderr, cmd.SysProcAttr = append(os.Environ(), ownerVariable+"="+dir), os.Stderr, &syscall.SysProcAttr{Setpgid: true}
	input, err := cmd.StdinPipe()
	require.NoError(t, err)
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _, _ = input.Close(), cmd.Wait() })
	lines := bufio.NewScanner(output)
	require.True(t, lines.Scan())
	return owner{cmd, lines.Text(), input, lines}
}

func TestServerIsPrivateAndDurableAndKeepsItsData(t *testing.T) {
	t.Parallel()
	closed := t.TempDir()
	require.NoError(t, os.Chmod(closed, 0o700))
	opts := Options{Dir: filepath.Join(closed, "my dätä's", "folder"), Settings: map[string]string{"work_mem": "5MB"}}
	server := started(t, opts)
	database := server.URL()
	for setting, want := range map[string]string{
		"server_encoding": "UTF8", "fsync": "on", "synchronous_commit": "on", "full_page_writes": "on",
		"listen_addresses": "127.0.0.1", "unix_socket_directories": "", "max_connections": "250", "work_mem": "5MB",
	} {
		assert.Equal(t, want, must(t, database, "SHOW "+setting), setting)
	}
	for path, want := range map[string]os.FileMode{closed: 0o700, filepath.Join(opts.Dir, passwordFile): 0o600} {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, want, info.Mode().Perm(), path)
	}
	stranger, err := url.Parse(database)
	require.NoError(t, err)
	stranger.User = url.UserPassword(role, "postgres")
	_, err = ask(stranger.String(), "SELECT 1")
	assert.ErrorContains(t, err, "28P01")

	must(t, database, "CREATE TABLE kept AS SELECT 'größe' AS word")
	require.NoError(t, server.Crash())
	assert.False(t, answering(database)())
	server = started(t, quick(opts.Dir))
	assert.Equal(t, "größe", must(t, database, "TABLE kept"))
	assert.Contains(t, server.folder.logTail(0), "redo")
	require.NoError(t, server.Stop())

	squatter, err := net.Listen("tcp", stranger.Host)
	require.NoError(t, err)
	defer squatter.Close()
	assert.Equal(t, "größe", must(t, started(t, quick(opts.Dir)).URL(), "TABLE kept"))
}

func TestLaterStartsAttachAndOneTakesOver(t *testing.T) {
	t.Parallel()
	opts := quick(t.TempDir())
	first := started(t, opts)
	since := must(t, first.URL(), "SELECT pg_postmaster_start_time()")
	visitor := started(t, opts)
	require.NoError(t, visitor.Stop())
	assert.Equal(t, since, must(t, visitor.URL(), "SELECT pg_postmaster_start_time()"))

	heir := started(t, opts)
	require.NoError(t, first.Stop())
	eventually(t, answering(heir.URL()))
	require.NoError(t, heir.Stop())
	assert.False(t, answering(heir.URL())())
}

func TestKilledServerIsStartedAgain(t *testing.T) {
	t.Parallel()
	server := started(t, quick(t.TempDir()))
	pid := server.folder.number(serverFile)
	require.Positive(t, pid)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	eventually(t, func() bool { return server.folder.number(serverFile) != pid && answering(server.URL())() })
}

func TestServerEndsWithItsOwnerButNotOnCtrlC(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	first := startOwner(t, dir)
	since := must(t, first.url, "SELECT pg_postmaster_start_time()")
	require.NoError(t, syscall.Kill(-first.Process.Pid, syscall.SIGINT))
	require.True(t, first.output.Scan())
	must(t, first.url, "CREATE TABLE kept AS SELECT 7")
	assert.Equal(t, since, must(t, first.url, "SELECT pg_postmaster_start_time()"))

	require.NoError(t, first.Process.Kill())
	_ = first.Wait()
	second := startOwner(t, dir)
	assert.Equal(t, "7", must(t, second.url, "TABLE kept"))

	require.NoError(t, second.Process.Kill())
	eventually(t, func() bool { return folder(dir).number(dataFolder, "postmaster.pid") == 0 })
	assert.False(t, answering(second.url)())
}

func TestLeftoversDoNotStopAStartAndMistakesAreNamed(t *testing.T) {
	t.Parallel()
	opts := quick(t.TempDir())
	f := folder(opts.Dir)
	require.NoError(t, os.MkdirAll(f.path(draftFolder, "base"), 0o700))
	server := started(t, opts)
	require.NoError(t, server.Stop())

	// After a power cut, the old server's pid belongs to another program of the same user.
	bystander := exec.Command("sleep", "600")
	bystander.SysProcAttr = detached(server.tools.account)
	require.NoError(t, bystander.Start())
	defer func() { _, _ = bystander.Process.Kill(), bystander.Wait() }()
	for _, path := range []string{f.path(serverFile), f.path(dataFolder, "postmaster.pid")} {
		require.NoError(t, os.WriteFile(path, fmt.Appendln(nil, bystander.Process.Pid), 0o644))
	}
	require.NoError(t, started(t, opts).Stop())

	for setting, want := range map[string]string{"no_such_setting": "unrecognized configuration parameter", "Listen_Addresses": "is private"} {
		_, err := Start(t.Context(), Options{Dir: opts.Dir, Settings: map[string]string{setting: "1"}})
		assert.ErrorContains(t, err, want)
	}
	require.NoError(t, os.WriteFile(f.path(passwordFile), []byte("another"), 0o600))
	_, err := Start(t.Context(), opts)
	assert.ErrorContains(t, err, "does not accept the password")
	require.NoError(t, os.Remove(f.path(passwordFile)))
	_, err = Start(t.Context(), opts)
	require.ErrorContains(t, err, "password cannot be read")
	assert.NotContains(t, strings.TrimSpace(err.Error()), "\n")
}
