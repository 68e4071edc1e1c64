//go:build linux

package clustertest_test

import (
	"bytes"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
)

func startDemo(t *testing.T, flags ...string) (demo *clustertest.Process, folder string) {
	t.Helper()
	t.Parallel() // each demo has a PostgreSQL of its own
	folder = t.TempDir()
	return clustertest.Spawn(t, clustertest.Command{
		Args: append([]string{"demo", "--listen", "127.0.0.1:0"}, flags...),
		Env:  []string{"TMPDIR=" + folder, "JOBLEDGER_CONFIG=not-for-the-demo.yaml"},
	}), folder
}

// processesIn lists the processes that name the folder on their command line or work in it.
func processesIn(folder string) (commands []string) {
	all, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range all {
		command, _ := os.ReadFile(process + "/cmdline") // it may have ended
		dir, _ := os.Readlink(process + "/cwd")
		if bytes.Contains(command, []byte(folder)) || strings.HasPrefix(dir, folder) {
			commands = append(commands, strings.ReplaceAll(string(command), "\x00", " "))
		}
	}
	return commands
}

func assertNothingLeft(t *testing.T, folder string) {
	t.Helper()
	assert.Empty(t, processesIn(folder))
	files, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Empty(t, files)
}

func TestTheDemoRunsItsJobsChecksThemAndLeavesNothing(t *testing.T) {
	demo, folder := startDemo(t, "--jobs", "301", "--exit")
	assert.Regexp(t, `(?s)3 nodes.*all 301 are CREATED.*76 are DISPATCHED \(node-1: [1-9].*node-2: [1-9].*node-3: [1-9].*301 jobs SUCCEEDED.*jobs/s.*Checked 76 materials`+
		`.*MES down.*4 CSV files.*4500000017 with 2 items.*5 messages for the MES wait.*MES is back.*PUMP-100: Coolant pump .*120 l/min.*all 7 IDocs`,
		demo.Wait().OK(t))
	assertNothingLeft(t, folder)
}

// mendDemo does what the demo invites its visitor to do.
func mendDemo(t *testing.T, output string) {
	t.Helper()
	client, err := apiclient.New(apiclient.Options{URL: regexp.MustCompile(`Serving at (\S+)`).FindStringSubmatch(output)[1]})
	require.NoError(t, err)
	defer client.Close()
	var seen struct {
		Queue struct {
			Waiting int
			Head    struct{ ID, State, Error, Payload string }
		}
		Material struct{ Revision int }
		Jobs     struct{ TotalCount int }
	}
	ask := func(document string, variables apiclient.Variables) {
		require.NoError(t, client.Mutate(t.Context(), apiclient.Request{Document: document, Variables: variables}, &seen))
	}
	ask(`{ queue(name: "PUMP-4711") { waiting head { id state error payload } } }`, nil)
	head := seen.Queue.Head
	require.Equal(t, "FAILED", head.State)
	assert.Contains(t, head.Error, `the base unit "PCS" is not known`)
	assert.Equal(t, 3, seen.Queue.Waiting)
	ask(`mutation($id: ID!, $text: String!) {
		editJob(id: $id, payload: {text: $text}, reason: "a typing error") { changed }
		restartJobs(ids: [$id]) { changed }
	}`, apiclient.Variables{"id": head.ID, "text": strings.Replace(head.Payload, "PCS", "PCE", 1)})
	clustertest.Await(t, "the material to drain, and new messages to come", func() bool {
		ask(`{ material(number: "PUMP-4711") { revision } jobs(filter: {queuePrefix: "DEMO-", states: [SUCCEEDED]}) { totalCount } }`, nil)
		return seen.Material.Revision == 5 && seen.Jobs.TotalCount > 8
	})
}

func TestTheDemoLeavesAMaterialToMendAndCtrlCEndsAllOfIt(t *testing.T) {
	longtest.Mark(t)
	demo, folder := startDemo(t, "--jobs", "8", "--nodes", "2")
	demo.AwaitOutput("until Ctrl-C")
	mendDemo(t, demo.Stdout())
	running := strings.Join(processesIn(folder), "\n")
	require.Contains(t, running, "serve --node node-2")
	require.Contains(t, running, "postgres")
	demo.CtrlC().OK(t)
	assertNothingLeft(t, folder)
}

func TestNoProcessOutlivesAKilledDemo(t *testing.T) {
	longtest.Mark(t)
	demo, folder := startDemo(t, "--jobs", "1", "--nodes", "1")
	demo.AwaitOutput("until Ctrl-C")
	require.NotEmpty(t, processesIn(folder))
	demo.Kill()
	clustertest.Await(t, "the demo's processes to end", func() bool { return len(processesIn(folder)) == 0 })
}

func TestTheDemoSaysSoWhenItsPortIsTaken(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	demo, folder := startDemo(t, "--listen", taken.Addr().String())
	requireFailure(t, demo.Wait(), "another program is listening on "+taken.Addr().String())
	assertNothingLeft(t, folder)
}
