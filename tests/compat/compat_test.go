//go:build unix

// Package compat_test proves that this version opens what earlier ones have stored.
// Each folder under testdata was written once, by TestWriteFixture, and never changes.
package compat_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

const (
	agentName = "plant"
	// mishaps is a variable that makes jobs go wrong as their payloads say.
	mishaps = "COMPAT_MISHAPS"
)

func TestMain(m *testing.M) {
	var types []processors.Type
	for _, name := range []string{"echo", "patient", "kept", "brief"} {
		types = append(types, processors.Type{Name: name, Processor: processors.Func(echo)})
	}
	clustertest.Main(m, cli.Options{Types: types})
}

func echo(ctx context.Context, job *processors.Job) error {
	if os.Getenv(mishaps) != "" {
		switch string(job.Payload.Data) {
		case "fail":
			return errors.New("the part is missing")
		case "die":
			return syscall.Kill(os.Getpid(), syscall.SIGKILL)
		case "hang":
			<-ctx.Done()
			return ctx.Err()
		}
	}
	job.SetResult("text/plain", job.Payload.Data)
	return nil
}

// expected is what the version that wrote a fixture answered about it.
type expected struct {
	Jobs      []storedJob
	Histories map[string][]clustertest.Event // by queue
	Forgotten string                         // a job's id
	Material  material
	Spooled   storedJob
	Flows     []flow // from format 2 on
}

// flow is a routed message, with what was recorded around it.
type flow struct {
	ID, Priority         string
	ConfigurationVersion int
	Children             struct {
		Nodes []struct{ ID, Queue, Priority string }
	}
	Order string // the value of its attribute
	Read  string // the position of the first read of its payload
}

func flowOf(c *clustertest.Cluster, id string) flow {
	return clustertest.Query[struct{ Job flow }](c,
		`query($id: ID!) { job(id: $id) { id priority configurationVersion children { nodes { id queue priority } } } }`, apiclient.Variables{"id": id}).Job
}

type storedJob struct {
	ID, Queue string
	State     domain.State
	SHA256    string // of its present payload
}

type material struct {
	Number   string
	Revision int
}

func stateOf(c *clustertest.Cluster, id string) domain.State {
	return clustertest.Query[struct{ Job struct{ State domain.State } }](c,
		`query($id: ID!) { job(id: $id) { state } }`, apiclient.Variables{"id": id}).Job.State
}

func materialOf(c *clustertest.Cluster, number string) material {
	return clustertest.Query[struct{ Material material }](c,
		`query($number: String!) { material(number: $number) { number revision } }`, apiclient.Variables{"number": number}).Material
}

// installation is a fixture's files in a folder that the test may change.
type installation struct {
	*clustertest.Cluster
	t   *testing.T
	dir string
	env []string
}

// install starts no node.
func install(t *testing.T, dir, database string, env ...string) *installation {
	env = append(env, "FIXTURE="+dir, "JOBLEDGER_CONFIG="+filepath.Join(dir, "jobledger.yaml"))
	return &installation{t: t, dir: dir, env: env, Cluster: clustertest.Start(t, clustertest.Options{Database: database, Env: env})}
}

func (in *installation) path(name string) string { return filepath.Join(in.dir, name) }

func (in *installation) ok(args ...string) string {
	in.t.Helper()
	return in.CLI(args...).OK(in.t)
}

func (in *installation) submit(jobType, payload string, flags ...string) (id string) {
	in.t.Helper()
	var receipt struct{ Jobs []struct{ ID string } }
	output := in.ok(append([]string{"submit", jobType, clustertest.File(in.t, "payload.txt", payload), "--json"}, flags...)...)
	require.NoError(in.t, json.Unmarshal([]byte(output), &receipt))
	require.Len(in.t, receipt.Jobs, 1)
	return receipt.Jobs[0].ID
}

func (in *installation) firstRead(id string) (position string) {
	in.t.Helper()
	var reads []struct{ Position string }
	require.NoError(in.t, json.Unmarshal([]byte(in.ok("reads", "--json", "--job", id)), &reads))
	require.NotEmpty(in.t, reads)
	return reads[len(reads)-1].Position
}

func (in *installation) verify() {
	in.t.Helper()
	var report struct{ Purges, ColdFiles int }
	require.NoError(in.t, json.Unmarshal([]byte(clustertest.Run(in.t, clustertest.Command{Env: in.env, Args: []string{
		"audit", "verify", "--json", "--database", in.Database, "--checkpoint", in.path("checkpoint"),
	}}).OK(in.t)), &report))
	assert.Positive(in.t, report.Purges)
	assert.Positive(in.t, report.ColdFiles)
}

func (in *installation) startAgent(url string, flags ...string) *clustertest.Process {
	return clustertest.Spawn(in.t, clustertest.Command{Args: append([]string{"agent", "--name", agentName, "--url", url, "--data", in.path("agent")}, flags...)})
}

func (in *installation) requireAsWritten(want expected) {
	in.t.Helper()
	for _, written := range want.Flows {
		found := flowOf(in.Cluster, written.ID)
		found.Order, found.Read = written.Order, in.firstRead(written.ID)
		require.Equal(in.t, written, found)
		require.Contains(in.t, in.ok("jobs", "--json", "--where", "order="+written.Order), written.ID)
	}
	for _, job := range want.Jobs {
		require.Equal(in.t, job, in.look(job.ID, job.Queue))
	}
	for queue, history := range want.Histories {
		require.Equal(in.t, inUTC(history), inUTC(in.History(queue)), queue)
	}
	require.Empty(in.t, stateOf(in.Cluster, want.Forgotten))
	require.Equal(in.t, want.Material, materialOf(in.Cluster, want.Material.Number))
}

func inUTC(events []clustertest.Event) []clustertest.Event {
	for i := range events {
		events[i].At = events[i].At.In(time.UTC)
	}
	return events
}

func restore(t *testing.T, fixture string) (_ *installation, want expected) {
	dir, database := t.TempDir(), pgtest.URL(t)
	require.NoError(t, os.CopyFS(dir, os.DirFS(fixture)))
	dump, err := os.ReadFile(filepath.Join(dir, "database.sql"))
	require.NoError(t, err)
	conn, err := pgx.Connect(t.Context(), database)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), string(dump))
	require.NoError(t, err)
	text, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &want))
	return install(t, dir, database), want
}

func TestWhatEarlierVersionsStoredOpensAndRunsOn(t *testing.T) {
	dumps, err := filepath.Glob("testdata/*/database.sql")
	require.NoError(t, err)
	require.NotEmpty(t, dumps)
	for i, dump := range dumps {
		t.Run(filepath.Base(filepath.Dir(dump)), func(t *testing.T) {
			if i > 0 && i < len(dumps)-1 {
				longtest.Mark(t)
			}
			in, want := restore(t, filepath.Dir(dump))

			// Without an executor, no job moves.
			leader := in.AddNode("--roles", "orchestrator,api")
			in.verify()
			in.requireAsWritten(want)
			in.ok("projections", "rebuild", "--all")
			in.requireAsWritten(want)

			in.ok("restart", "--state", "failed", "--state", "blacklisted", "--state", "retrying")
			in.AddNode()
			in.ok("resume", "orchestrator")
			in.ok("resume", "executor")
			in.startAgent(leader.URL)
			for _, job := range append(want.Jobs, want.Spooled) {
				if !job.State.Finished() {
					clustertest.Await(t, "the job in "+job.Queue, func() bool { return stateOf(in.Cluster, job.ID) == domain.Succeeded })
					assert.Equal(t, job.SHA256, sum(in.ok("job", job.ID, "--result")), "what ran in %s", job.Queue)
				}
			}
			in.submit("SAP-I-01", idoc(want.Material.Number, want.Material.Revision+1), "--wait")
			assert.Equal(t, want.Material.Revision+1, materialOf(in.Cluster, want.Material.Number).Revision)
			for queue := range want.Histories {
				in.RequireOrder(in.History(queue))
			}

			for _, task := range []string{"archive", "delete", "recover"} {
				in.ok("housekeeping", "run", task)
			}
			in.ok("audit", "checkpoint")
			in.verify()
		})
	}
}
