//go:build unix

package compat_test

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
	"github.com/jobledger/jobledger/tests/clustertest"
)

var write = flag.String("write", "", "write a new fixture to testdata/`NAME`")

const config = `# FIXTURE is the folder with a copy of these files.
lease: 5s
job_types:
  SAP-I-01: {retention: 1ms}
  echo: {attempts: 1}
  patient: {backoff: 30d, max_backoff: 30d}
  kept: {retention: 1ms}
  brief: {retention: 1ms, archive: false}
  routed:
    processor: route
    retention: 1ms
    priority: high
    attributes: {customer: {json: customer}, order: {json: order}, plant: {json: plant}}
    then: [{type: kept}, {type: echo}]
housekeeping:
  storage: "file://${FIXTURE}/cold"
  archive: {cron: "off"}
  delete: {cron: "off"}
  recover: {cron: "off"}
  restart: {cron: "off"}
audit:
  key_file: test-only.key # public, so it proves nothing outside this test
`

func sum(text string) string {
	hash := sha256.Sum256([]byte(text))
	return hex.EncodeToString(hash[:])
}

func idoc(number string, revision int) string { return string(sampleidoc.Material(number, revision)) }

func (in *installation) look(id, queue string) storedJob {
	in.t.Helper()
	return storedJob{ID: id, Queue: queue, State: stateOf(in.Cluster, id), SHA256: sum(in.ok("job", id, "--payload"))}
}

func (in *installation) save(name, text string) {
	require.NoError(in.t, os.WriteFile(in.path(name), []byte(text), 0o600))
}

// writer notes each job that it makes.
type writer struct {
	*installation
	expected
}

func (w *writer) add(state domain.State, jobType, payload string, queues ...string) (id string) {
	w.t.Helper()
	var flags []string
	for _, queue := range queues {
		flags = append(flags, "--queue", queue)
		w.Histories[queue] = nil
	}
	id = w.submit(jobType, payload, flags...)
	w.AwaitState(id, state)
	w.Jobs = append(w.Jobs, storedJob{ID: id, Queue: queues[0]})
	return id
}

func TestWriteFixture(t *testing.T) {
	if *write == "" {
		t.Skip("it runs only with -write")
	}
	target := filepath.Join("testdata", *write)
	require.NoDirExists(t, target, "a fixture is never written again. Choose a new name")
	// The ledger records where the configuration lies, so the folder gets a name that says nothing.
	dir := filepath.Join(os.TempDir(), "fixture")
	require.NoError(t, os.Mkdir(dir, 0o700))
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	w := &writer{install(t, dir, "", mishaps+"=1"), expected{Histories: map[string][]clustertest.Event{}}}
	w.save("jobledger.yaml", config)
	w.AddNode("--roles", "orchestrator,api")
	executor := w.AddNode()

	w.blacklist(executor)
	w.route("4711")
	w.purge()
	w.route("4712")
	w.leaveInEveryState()
	for i, job := range w.Jobs {
		w.Jobs[i] = w.look(job.ID, job.Queue)
	}
	for queue := range w.Histories {
		w.Histories[queue] = w.History(queue)
	}
	w.save("checkpoint", w.ok("audit", "checkpoint"))
	w.dump() // of a running cluster, as a backup is
	w.spool()
	text, err := json.MarshalIndent(w.expected, "", " ")
	require.NoError(t, err)
	w.save("expected.json", string(text)+"\n")
	for _, node := range w.Nodes {
		node.Kill()
	}
	require.NoError(t, os.CopyFS(target, os.DirFS(w.dir)))
}

func (w *writer) blacklist(executor *clustertest.Node) {
	id := w.submit("echo", "die", "--queue", "blacklisted")
	clustertest.Await(w.t, "the job to be blacklisted", func() bool {
		if !executor.Running() {
			// It may die again before it is ready.
			executor.Process = clustertest.Spawn(w.t, clustertest.Command{Env: w.env, Args: []string{
				"serve", "--node", executor.Name, "--listen", "127.0.0.1:0", "--lifeline", "--no-auth", "--database", w.Database,
			}})
		}
		return stateOf(w.Cluster, id) == domain.Blacklisted
	})
	w.Jobs, w.Histories["blacklisted"] = append(w.Jobs, storedJob{ID: id, Queue: "blacklisted"}), nil
}

// route runs a flow whose payload is large enough to be compressed, and reads that.
func (w *writer) route(order string) {
	id := w.add(domain.Succeeded, "routed", `{"customer": "Müller", "order": "`+order+`", "plant": "0001", "text": "`+strings.Repeat("a line ", 300)+`"}`, "order-"+order)
	var written flow
	clustertest.Await(w.t, "the follow-ups", func() bool {
		written = flowOf(w.Cluster, id)
		return len(written.Children.Nodes) == 2
	})
	for _, child := range written.Children.Nodes {
		w.AwaitState(child.ID, domain.Succeeded)
		w.Jobs, w.Histories[child.Queue] = append(w.Jobs, storedJob{ID: child.ID, Queue: child.Queue}), nil
	}
	w.ok("job", id, "--payload")
	written.Order, written.Read = order, w.firstRead(id)
	w.Flows = append(w.Flows, written)
}

func (w *writer) purge() {
	w.add(domain.Succeeded, "kept", "Größe \x00\xff", "cold")
	w.add(domain.Succeeded, "kept", strings.Repeat("a blob ", 6000), "cold", "cold-unit")
	for revision := 1; revision <= 2; revision++ {
		w.add(domain.Succeeded, "SAP-I-01", idoc("PUMP-1", revision), "PUMP-1")
	}
	w.Material = materialOf(w.Cluster, "PUMP-1")
	w.Forgotten = w.submit("brief", "soon forgotten", "--queue", "forgotten", "--wait")
	w.add(domain.Succeeded, "kept", "evidence", "held")
	w.ok("hold", "held", "--reason", "a case")
	w.fillSeal()
	w.ok("housekeeping", "run", "archive")
	w.ok("audit", "rotate")
	w.ok("housekeeping", "run", "delete")
	require.Empty(w.t, stateOf(w.Cluster, w.Forgotten))
	moved, err := filepath.Glob(w.path("cold/*/seals/*"))
	require.NoError(w.t, err)
	require.NotEmpty(w.t, moved)
}

// fillSeal closes a seal that is large enough for delete to move it to cold storage.
func (w *writer) fillSeal() {
	for range 70 {
		w.submit("kept", "x", "--queue", strings.Repeat("long", 50), "--wait")
	}
	w.ok("audit", "checkpoint")
}

func (w *writer) leaveInEveryState() {
	w.add(domain.Succeeded, "echo", "done", "succeeded")
	w.add(domain.Succeeded, "echo", strings.Repeat("a live blob ", 6000), "succeeded")
	w.add(domain.Succeeded, "SAP-I-01", idoc("PUMP-2", 1), "PUMP-2")
	w.ok("archive", w.add(domain.Failed, "echo", "fail", "archived"), "--reason", "sent by mistake")
	w.ok("edit", w.add(domain.Failed, "echo", "fail", "failed"), clustertest.File(w.t, "edit.txt", "mended"), "--reason", "wrong unit")
	w.add(domain.Queued, "echo", "behind a failure", "failed")
	w.add(domain.Retrying, "patient", "fail", "retrying")
	w.add(domain.Queued, "echo", "a unit", "failed", "retrying")
	w.add(domain.Running, "echo", "hang", "running")
	w.ok("pause", "executor", "--reason", "before the backup")
	w.add(domain.Dispatched, "echo", "handed over", "dispatched")
	w.ok("pause", "orchestrator", "--reason", "before the backup")
	w.add(domain.Created, "echo", "just in", "created")
}

// unportable is what only psql or a newer server understands, and comments about the tools.
var unportable = regexp.MustCompile(`(?m)^(\\(un)?restrict |SET transaction_timeout |-- Dumped ).*\n`)

func (w *writer) dump() {
	cmd := exec.CommandContext(w.t.Context(), "pg_dump", "--inserts", "--no-owner", w.Database)
	cmd.Stderr = w.t.Output()
	output, err := cmd.Output()
	require.NoError(w.t, err)
	dump := unportable.ReplaceAllString(string(output), "")
	tests := filepath.Dir(w.t.TempDir())
	path := regexp.MustCompile(`.{0,200}(` + regexp.QuoteMeta(tests) + `|` + hex.EncodeToString([]byte(tests)) + `)`)
	require.Empty(w.t, path.FindString(dump), "the dump names a folder of this machine")
	w.save("database.sql", dump)
}

func (w *writer) spool() {
	away := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }))
	defer away.Close()
	agent := w.startAgent(away.URL, "--listen", "127.0.0.1:0")
	const payload = "from the plant"
	response, err := http.Post(agent.AwaitURL()+"/api/jobs/echo?queue=spooled", "text/plain", strings.NewReader(payload))
	require.NoError(w.t, err)
	defer response.Body.Close()
	require.Equal(w.t, http.StatusOK, response.StatusCode)
	var receipt struct{ Jobs []storedJob }
	require.NoError(w.t, json.NewDecoder(response.Body).Decode(&receipt))
	w.Spooled = storedJob{ID: receipt.Jobs[0].ID, Queue: "spooled", State: domain.Created, SHA256: sum(payload)}
	agent.Terminate().OK(w.t)
}
