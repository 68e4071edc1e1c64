//go:build unix

package clustertest_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
)

// orderConfig has a type that appends its payloads to a file, and fails for those that hold "bad".
func orderConfig(t *testing.T, dir, prefix string) string {
	return clustertest.File(t, "jobledger.yaml", `
job_types:
  order:
    processor: exec
    command: [sh, -c, 'p=$(cat); case $p in *bad*) exit 1;; esac; echo "$p" >> `+dir+`/applied']
    attempts: 1
    queue: {json: id, prefix: "`+prefix+`"}
sources:
  inbox: {url: "file://`+dir+`/in", type: order, settle: 100ms}
`)
}

func TestNoWayInOvertakesAFailedJobAfterItsPrefixHasChanged(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "in"), 0o700))
	c := clustertest.Start(t, clustertest.Options{})
	old := c.AddNode("--config", orderConfig(t, dir, "old:"))
	failed := gjson.Get(c.CLI("submit", "order", clustertest.File(t, "a.json", `{"id":7,"v":"bad"}`), "--json").OK(t), "jobs.0.id").String()
	c.AwaitState(failed, domain.Failed)
	old.Terminate()

	node := c.AddNode("--config", orderConfig(t, dir, "new:"))
	response, err := http.Post(node.URL+"/api/jobs/order", "application/json", strings.NewReader(`{"id":7,"v":"http"}`))
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusServiceUnavailable, response.StatusCode)
	kept := gjson.Parse(c.CLI("refused", "list", "--json").OK(t)).Array()
	require.Len(t, kept, 1)
	assert.Contains(t, kept[0].Get("reason").String(), failed)

	file := filepath.Join(dir, "in", "b.json")
	require.NoError(t, os.WriteFile(file, []byte(`{"id":7,"v":"file"}`), 0o600))
	clustertest.Await(t, "the source to say why it waits", func() bool { return strings.Contains(c.CLI("status", "--json").Stdout, failed+" (queue") })
	assert.FileExists(t, file)

	c.CLI("archive", failed, "--reason", "given up").OK(t)
	clustertest.Await(t, "the file's job", func() bool { return c.Stats()[domain.Succeeded] == 1 })
	message := kept[0].Get("id").String()
	stale := c.CLI("refused", "submit", message)
	assert.NotZero(t, stale.Code)
	assert.Contains(t, stale.Stderr, "superseded")
	c.CLI("refused", "submit", message, "--allow-stale", "--run-at", "now", "--depends-on", "none").OK(t)

	stale = c.CLI("resubmit", failed, "--reason", "again")
	assert.NotZero(t, stale.Code)
	assert.Contains(t, stale.Stderr, "--with-later")
	assert.Contains(t, c.CLI("resubmit", failed, "--dry-run", "--with-later").OK(t), "Would resubmit 3 jobs")
	assert.Contains(t, c.CLI("resubmit", failed, "--dry-run", "--allow-stale").OK(t), "Would resubmit 1 job")
}

func TestTheCommandLineTakesAPaddedMaterialNumber(t *testing.T) {
	t.Parallel()
	const padded = "000000000000077777"
	c := clustertest.Start(t, clustertest.Options{Nodes: 1})
	material := `<MATMAS05><IDOC><E1MARAM><MATNR>` + padded + `</MATNR></E1MARAM></IDOC></MATMAS05>`
	c.CLI("submit", "SAP-I-01", clustertest.File(t, "a.xml", material), "--wait").OK(t)
	assert.Contains(t, c.CLI("history", padded).OK(t), "JobSucceeded")
	exported := c.CLI("audit", "export", padded, "--json", "--out", filepath.Join(t.TempDir(), "bundle")).OK(t)
	assert.Equal(t, `["77777",1]`, gjson.Get(exported, "[queue,jobs]").String())
	assert.Contains(t, c.CLI("hold", "7777", "--reason", "mistyped").Stderr, "has no history")
	assert.Regexp(t, `7777 .*mistyped +the queue has no history`, c.CLI("holds").OK(t))
}
