//go:build unix

package compat_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// release is the commit of the last release, which stores format 1.
const release = "dd2fdd1a9e7b31b593233148c57491580987f275"

var upgrade = flag.Bool("upgrade", false, "build the last release from git's history, and upgrade an installation of it")

// buildRelease returns the path of the last release's command.
func buildRelease(t *testing.T) string {
	if !*upgrade {
		t.Skip("it runs only with -upgrade")
	}
	git := pgtest.Program(t, "git")
	if exec.CommandContext(t.Context(), git, "cat-file", "-e", release).Run() != nil {
		require.NotEqual(t, "true", os.Getenv("CI"), "this clone lacks the commit %s. Fetch the whole history", release)
		t.Skipf("this clone lacks the commit %s", release)
	}
	source := t.TempDir()
	run := func(dir string, args ...string) {
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		require.NoError(t, err, "%v: %s", args, output)
	}
	run("../..", git, "archive", "--output", filepath.Join(source, "source.tar"), release)
	run(source, "tar", "-xf", "source.tar")
	// With -trimpath, Go's cache serves the next build, although that has another folder.
	run(source, "go", "build", "-trimpath", "-buildvcs=false", "-o", "jobledger", "./cmd/jobledger")
	return filepath.Join(source, "jobledger")
}

// site is an installation that is driven only through the command, whichever release that is.
type site struct {
	t        *testing.T
	program  string // empty for this release
	dir      string
	database string
	url      string
	tokens   map[string]string // by name
	jobs     map[string]string // ids, by what the test calls them
}

func (s *site) path(name string) string { return filepath.Join(s.dir, name) }

func (s *site) save(name, text string) string {
	require.NoError(s.t, os.WriteFile(s.path(name), []byte(text), 0o600))
	return s.path(name)
}

// command is run by the admin, unless it has a --token.
func (s *site) command(args ...string) clustertest.Command {
	return clustertest.Command{Program: s.program, Args: args, Env: []string{
		"SITE=" + s.dir, "JOBLEDGER_DATABASE=" + s.database, "JOBLEDGER_CONFIG=" + s.path("jobledger.yaml"),
		"JOBLEDGER_URL=" + s.url, "JOBLEDGER_TOKEN=" + s.tokens["admin"],
	}}
}

func (s *site) run(args ...string) clustertest.Result {
	s.t.Helper()
	return clustertest.Run(s.t, s.command(args...))
}

func (s *site) ok(args ...string) string {
	s.t.Helper()
	return s.run(args...).OK(s.t)
}

func (s *site) json(args ...string) gjson.Result {
	s.t.Helper()
	return gjson.Parse(s.ok(append(args, "--json")...))
}

func (s *site) serve(name string, flags ...string) *clustertest.Process {
	return clustertest.Spawn(s.t, s.command(slices.Concat([]string{"serve", "--node", name, "--listen", "127.0.0.1:0", "--lifeline"}, flags)...))
}

func (s *site) agent(name string) *clustertest.Process {
	return clustertest.Spawn(s.t, s.command("agent", "--name", name, "--token", s.tokens[name+"-link"],
		"--config", s.path("agent.yaml"), "--data", s.path(name), "--listen", "127.0.0.1:0"))
}

// submit makes a job, and notes it under a name.
func (s *site) submit(name, jobType, payload string, flags ...string) (id string) {
	s.t.Helper()
	s.jobs[name] = s.json(append([]string{"submit", jobType, s.save("payload", payload)}, flags...)...).Get("jobs.0.id").String()
	require.NotEmpty(s.t, s.jobs[name])
	return s.jobs[name]
}

// state is empty for a job that is not known.
func (s *site) state(name string) domain.State {
	return domain.State(gjson.Get(s.run("job", s.jobs[name], "--json").Stdout, "state").String())
}

func (s *site) await(state domain.State, names ...string) {
	s.t.Helper()
	for _, name := range names {
		require.NotEmpty(s.t, s.jobs[name], name)
		clustertest.Await(s.t, "the job "+name+" to be "+string(state), func() bool { return s.state(name) == state })
	}
}

// names returns what the test calls the jobs of some ids.
func (s *site) names(ids gjson.Result) (names []string) {
	for _, id := range ids.Array() {
		names = append(names, id.String())
		for name := range s.jobs {
			if s.jobs[name] == id.String() {
				names[len(names)-1] = name
			}
		}
	}
	return names
}

func (s *site) addToken(name, role string, flags ...string) {
	s.tokens[name] = strings.TrimSpace(s.ok(append([]string{"token", "create", name, "--role", role}, flags...)...))
}
