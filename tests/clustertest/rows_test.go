//go:build unix

package clustertest_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

const workersExample = "../../examples/workers/"

func download(t *testing.T, c *clustertest.Cluster, id, what string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, c.Live().URL+"/api/jobs/"+id+"/"+what, nil)
	require.NoError(t, err)
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, http.StatusOK, response.StatusCode, "%s", data)
	return string(data)
}

func submitFile(t *testing.T, c *clustertest.Cluster, jobType, path string) []apiclient.Submitted {
	t.Helper()
	return decode[apiclient.Receipt](t, c.CLI("submit", jobType, path, "--json").OK(t)).Jobs
}

func TestTheExampleWorkersDoAFilesRowsAndARowCanBeMended(t *testing.T) {
	t.Parallel()
	pgtest.Program(t, "python3")
	pgtest.Program(t, "node")
	file, err := os.ReadFile(workersExample + "orders.csv")
	require.NoError(t, err)
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Flags: []string{"--config", workersExample + "jobledger.yaml"}})
	for jobType, prefix := range map[string]string{"order-row": "order:", "order-row-node": "node-order:"} {
		jobs := submitFile(t, c, jobType, workersExample+"orders.csv")
		require.Len(t, jobs, 3)
		assert.Equal(t, prefix+"0072", jobs[1].Queue)
		for i, want := range []string{`{"item":"Pump, small","boxes":3}`, `{"item":"Düse","boxes":1}`, `{"item":"Seal","boxes":1}`} {
			c.AwaitState(jobs[i].ID, domain.Succeeded)
			assert.JSONEq(t, want, download(t, c, jobs[i].ID, "result"))
		}
		assert.Equal(t, "order 0072\n", download(t, c, jobs[1].ID, "log"))
		assert.Equal(t, string(file), download(t, c, jobs[1].ID, "packet"))

		id := submitFile(t, c, jobType, clustertest.File(t, "a.csv", "Order;Item;Quantity\n9;Seal;many\n"))[0].ID
		c.AwaitState(id, domain.Failed)
		row := func(order string) string {
			return clustertest.File(t, "row.json", `{"Order":"`+order+`","Item":"Seal","Quantity":"13"}`)
		}
		requireFailure(t, c.CLI("edit", id, row("10"), "--reason", "typo"), "An edit cannot move a job")
		c.CLI("edit", id, row("9"), "--reason", "typo").OK(t)
		c.CLI("restart", id, "--reason", "mended").OK(t)
		c.AwaitState(id, domain.Succeeded)
		assert.Equal(t, "Resubmitted 1 job.\n", c.CLI("resubmit", id, "--reason", "lost").OK(t))
	}
	requireFailure(t, c.CLI("submit", "order-row", clustertest.File(t, "b.csv", "Order,Item\n1,a\n2\n")), "row 3 ends before")
	clustertest.Await(t, "the copies", func() bool { return c.Stats()[domain.Succeeded] == 10 })
}

// counting answers with how many jobs it has done, and with the follow-ups that its argument holds.
const counting = `
import json, sys
for count, line in enumerate(sys.stdin.buffer, 1):
    job = json.loads(line)
    result = {"count": count, "got": json.loads(job["payload"])}
    print(json.dumps({"id": job["id"], "outcome": "succeeded", "result": result, "followUps": json.loads(sys.argv[1])}), flush=True)
`

func TestRowsComeFromASourceAFollowUpAndAnAgentWhoseWorkerStays(t *testing.T) {
	t.Parallel()
	pgtest.Program(t, "python3")
	program, inbox, siteInbox := clustertest.File(t, "counting.py", counting), t.TempDir(), t.TempDir()
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Auth: true, Config: fmt.Sprintf(`
sources: {inbox: {url: "file://%s", type: first, every: 20ms, settle: 50ms, content_type: "text/csv; charset=windows-1252"}}
job_types:
  first:
    processor: exec
    command: [python3, %q, '[{"type": "remote", "payload": "Order,N\n7,a\n7,b\n"}]']
    workers: 1
    queue: {csv: Order, prefix: "first:"}
    map: '{name: .Name}'
    then: [{type: remote, when: '$output.got.name == "Müller"'}]
  remote: {processor: exec, agent: plant-7, command: [python3, %[2]q, "[]"], workers: 1, queue: {csv: Order}}
`, inbox, program)})
	config := clustertest.File(t, "agent.yaml", fmt.Sprintf("agent: {trust: commands}\nsources: {in: {url: 'file://%s', type: remote, every: 50ms, settle: 50ms}}", siteInbox))
	clustertest.Spawn(t, clustertest.Command{Args: []string{
		"agent", "--url", c.Live().URL, "--name", "plant-7", "--token", c.NewToken("plant-7", "agent"), "--data", t.TempDir(), "--config", config,
	}})
	require.NoError(t, os.WriteFile(filepath.Join(inbox, "a.csv"), []byte("Order;Name\r\n7;M\xfcller\r\n"), 0o600))
	clustertest.Await(t, "the row and its follow-ups", func() bool { return c.Stats()[domain.Succeeded] == 4 })
	require.NoError(t, os.WriteFile(filepath.Join(siteInbox, "b.csv"), []byte("Order\tN\n7\tc\n7\td\n"), 0o600))
	clustertest.Await(t, "the site's rows", func() bool { return c.Stats()[domain.Succeeded] == 6 })

	jobs := c.RequireOrder(c.History("7"))
	require.Len(t, jobs, 5)
	for i, cell := range []string{`"N":"a"`, `"N":"b"`, `"Name":"Müller"`, `"N":"c"`, `"N":"d"`} {
		assert.JSONEq(t, fmt.Sprintf(`{"count":%d,"got":{"Order":"7",%s}}`, i+1, cell), download(t, c, jobs[i], "result"))
	}
}

func TestWaitingRowsHoldBackATypeWhoseColumnHasChanged(t *testing.T) {
	t.Parallel()
	by := func(column string) string {
		return "job_types: {row: {processor: exec, command: [sh, -c, 'exit 65'], queue: {csv: " + column + "}}}"
	}
	config, file := clustertest.File(t, "jobledger.yaml", by("Order")), clustertest.File(t, "a.csv", "Order,Item\n7,Seal\n")
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Flags: []string{"--config", config}})
	id := submitFile(t, c, "row", file)[0].ID
	c.AwaitState(id, domain.Failed)

	c.Nodes[0].Terminate()
	require.NoError(t, os.WriteFile(config, []byte(by("item")), 0o600))
	c.Nodes[0].Restart()
	_, err := c.Live().Client.Submit(t.Context(), apiclient.Submission{Type: "row", Payload: clustertest.Payload("Order,Item\n7,Seal\n")})
	assert.ErrorContains(t, err, `(queue "7", now "Seal")`)
}

func TestANodeRefusesAMapThatItsAgentWouldNeverGet(t *testing.T) {
	t.Parallel()
	config := clustertest.File(t, "jobledger.yaml", "job_types: {a: {processor: exec, agent: plant-7, command: [x], map: .b}}")
	serve := []string{"serve", "--no-auth", "--listen", "127.0.0.1:0", "--database", pgtest.URL(t), "--config", config}
	for _, args := range [][]string{serve, {"config", "check", config}} {
		requireFailure(t, clustertest.Run(t, clustertest.Command{Args: args}), "line 1: job_types.a.map: a mapping is not sent to the agent plant-7")
	}
}

// BenchmarkPythonRows times a file of JOBLEDGER_BENCH_JOBS rows in 1,000 queues, from its upload until the
// read model shows all as succeeded. A process for each job gets a fiftieth of them. Run it with -benchtime 1x.
func BenchmarkPythonRows(b *testing.B) {
	rows, err := strconv.Atoi(cmp.Or(os.Getenv("JOBLEDGER_BENCH_JOBS"), "20000"))
	require.NoError(b, err)
	// The interpreter itself, since a version manager's script in front of it would slow each start.
	python, err := exec.Command(pgtest.Program(b, "python3"), "-c", "import sys; print(sys.executable, end='')").Output()
	require.NoError(b, err)
	worker, err := filepath.Abs(workersExample + "orders.py")
	require.NoError(b, err)
	c := clustertest.Start(b, clustertest.Options{Nodes: 1, Config: fmt.Sprintf(`
job_types:
  workers: {processor: exec, command: [%q, %q], workers: 4, queue: {csv: Order}}
  processes: {processor: exec, command: [%[1]q, -c, "import json, sys; print(json.load(sys.stdin)['Order'])"], node_concurrency: 4, queue: {csv: Order}}
`, python, worker)})

	total := 0
	rate := func(jobType string, rows int) float64 {
		var file strings.Builder
		file.WriteString("Order,Item,Quantity\n")
		for i := range rows {
			fmt.Fprintf(&file, "%d,Pump,%d\n", i%1000, i)
		}
		total += rows
		start := time.Now()
		_, err := c.Live().Client.Submit(b.Context(), apiclient.Submission{Type: jobType, Payload: clustertest.Payload(file.String())})
		require.NoError(b, err)
		clustertest.Await(b, "every row", func() bool {
			time.Sleep(75 * time.Millisecond) // asking takes from the same cores
			return c.Stats()[domain.Succeeded] == total
		})
		return float64(rows) / time.Since(start).Seconds()
	}
	for b.Loop() {
		workers, processes := rate("workers", rows), rate("processes", max(rows/50, 1))
		b.ReportMetric(workers, "worker-rows/s")
		b.ReportMetric(processes, "process-rows/s")
		b.ReportMetric(workers/processes, "times")
	}
}
