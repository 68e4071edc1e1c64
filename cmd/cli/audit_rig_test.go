package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// auditRig is an installation that is driven through the command line, within the test's process.
type auditRig struct {
	t        *testing.T
	dir, url string
	db       *pgxpool.Pool
	env      map[string]string
	types    []processors.Type
}

func echoType(name string) processors.Type {
	return processors.Type{Name: name, Processor: processors.Func(func(_ context.Context, job *processors.Job) error {
		job.SetResult("text/plain", job.Payload.Data)
		return nil
	})}
}

// newAuditRig puts its folder where the configuration says DIR.
func newAuditRig(t *testing.T, yaml string, types ...processors.Type) *auditRig {
	t.Parallel()
	r := &auditRig{t: t, dir: t.TempDir(), types: append(types, echoType("echo"))}
	config := r.file("jobledger.yaml", "lease: 20s\n"+strings.ReplaceAll(yaml, "DIR", filepath.ToSlash(r.dir)))
	r.env = map[string]string{"JOBLEDGER_CONFIG": config, "JOBLEDGER_DATA": r.path("data")}
	r.useDatabase(systemtest.Database(t))
	return r
}

func (r *auditRig) useDatabase(url string) {
	r.url, r.db = url, pgtest.Pool(r.t, url)
	r.env["JOBLEDGER_DATABASE"] = url
}

func (r *auditRig) path(name string) string { return filepath.Join(r.dir, name) }

func (r *auditRig) file(name, text string) string {
	require.NoError(r.t, os.WriteFile(r.path(name), []byte(text), 0o600))
	return r.path(name)
}

func (r *auditRig) read(name string) string {
	text, err := os.ReadFile(r.path(name))
	require.NoError(r.t, err)
	return string(text)
}

func (r *auditRig) commandLine(stdin string, stdout, stderr io.Writer) *command.Env {
	return &command.Env{Types: r.types, Stdin: strings.NewReader(stdin), Stdout: stdout, Stderr: stderr, Getenv: func(name string) string { return r.env[name] }}
}

// serve runs a node, to which the rig's commands then go.
func (r *auditRig) serve(flags ...string) (stop func()) {
	r.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	output, stdout := io.Pipe()
	var running sync.WaitGroup
	running.Go(func() {
		defer stdout.Close()
		args := slices.Concat([]string{"serve", "--no-auth", "--listen", "127.0.0.1:0", "--log-level", "warn"}, flags)
		assert.Zero(r.t, run(ctx, r.commandLine("", stdout, r.t.Output()), args))
	})
	stop = func() {
		cancel()
		running.Wait()
	}
	r.t.Cleanup(stop)
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(r.t, err)
	r.env["JOBLEDGER_URL"] = strings.TrimSpace(strings.TrimPrefix(line, web.ListeningPrefix))
	return stop
}

func (r *auditRig) run(stdin string, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	return run(r.t.Context(), r.commandLine(stdin, &out, &errs), args), out.String(), errs.String()
}

func (r *auditRig) ok(args ...string) string {
	r.t.Helper()
	code, stdout, stderr := r.run("", args...)
	require.Zero(r.t, code, "%v\n%s%s", args, stdout, stderr)
	return stdout
}

// fails gives all that a command prints, which must exit with 1.
func (r *auditRig) fails(args ...string) string {
	r.t.Helper()
	code, stdout, stderr := r.run("", args...)
	assert.Equal(r.t, command.ExitFailure, code, "%v\n%s%s", args, stdout, stderr)
	return stdout + stderr
}

func (r *auditRig) submit(jobType, payload string, queues ...string) {
	r.t.Helper()
	args := []string{"submit", jobType, "-", "--wait"}
	for _, queue := range queues {
		args = append(args, "--queue", queue)
	}
	code, stdout, stderr := r.run(payload, args...)
	require.Zero(r.t, code, stdout+stderr)
}

func (r *auditRig) checkpoint(name string) string { return r.file(name, r.ok("audit", "checkpoint")) }

// asSuperuser runs statements with the ledger's triggers out of the way.
func (r *auditRig) asSuperuser(sql string) {
	r.t.Helper()
	_, err := r.db.Exec(r.t.Context(), `BEGIN; SET LOCAL session_replication_role = replica; SET LOCAL search_path = jobledger; `+sql+`; COMMIT`)
	require.NoError(r.t, err, sql)
}

func (r *auditRig) value(sql string) (text string) {
	r.t.Helper()
	require.NoError(r.t, r.db.QueryRow(r.t.Context(), `SELECT (`+sql+`)::text`).Scan(&text), sql)
	return text
}

// backUp gives the function that puts the tables back as they are now.
func (r *auditRig) backUp(tables ...string) (restore func()) {
	var save, load string
	for _, table := range append(tables, "commits", "seals", "seal_head", "seal_parts", "seal_handovers", "identity") {
		save += "DROP TABLE IF EXISTS public." + table + "; CREATE TABLE public." + table + " AS TABLE " + table + ";"
		load += "DELETE FROM " + table + "; INSERT INTO " + table + " TABLE public." + table + ";"
	}
	r.asSuperuser(save)
	return func() { r.asSuperuser(load) }
}

// created gives the position and the job of the submission with a payload.
func (r *auditRig) created(payload string) (position, job string) {
	from := ` FROM jobledger.commits WHERE payload = '` + payload + `'`
	return r.value(`SELECT position` + from), r.value(`SELECT events::jsonb #>> '{0,job}'` + from)
}
