//go:build unix

package clustertest_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/tests/clustertest"
)

func TestASubmissionsPriorityBeatsItsTypesWhichBeatsItsParents(t *testing.T) {
	t.Parallel()
	inbox := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(inbox, "a.txt"), []byte("x"), 0o600))
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: fmt.Sprintf(`
job_types:
  router: {processor: route, then: [{type: plain}, {type: usual}, {type: bulk}]}
  plain: {processor: exec, command: ["true"]}
  usual: {processor: exec, command: ["true"], priority: normal}
  bulk: {processor: exec, command: ["true"], priority: low}
sources:
  in: {url: "file://%s", type: bulk, priority: high, every: 50ms, settle: 50ms}
schedules:
  tick: {cron: "@every 1s", type: bulk, queue: ticks, priority: high}`, inbox)})
	file := clustertest.File(t, "message.txt", "x")
	submit := func(jobType, queue string, flags ...string) string {
		output := c.CLI(append([]string{"submit", jobType, file, "--queue", queue, "--json"}, flags...)...).OK(t)
		return gjson.Get(output, "jobs.0.id").String()
	}
	submit("plain", "none")
	submit("bulk", "type")
	submit("router", "flow", "--priority", "high")
	original := submit("bulk", "copied", "--priority", "normal")
	c.AwaitState(original, domain.Succeeded)
	c.CLI("resubmit", original, "--reason", "again").OK(t)
	clustertest.Query[struct{}](c, `mutation { submitJobs(jobs: [{type: "bulk", payload: {text: "x"}, queues: ["graphql"], priority: HIGH}]) { position } }`, nil)

	agent := clustertest.Spawn(t, clustertest.Command{Args: []string{
		"agent", "--url", c.Nodes[0].URL, "--name", "plant", "--data", t.TempDir(), "--listen", "127.0.0.1:0",
	}})
	client, err := apiclient.New(apiclient.Options{URL: agent.AwaitURL()})
	require.NoError(t, err)
	defer client.Close()
	clustertest.Await(t, "the agent to know the type", func() bool {
		_, err := client.Submit(t.Context(), apiclient.Submission{
			Type: "bulk", Payload: clustertest.Payload("x"), Queues: []string{"agent"}, Priority: domain.HighPriority,
		})
		return err == nil
	})

	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, c.Nodes[0].URL+"/api/jobs/plain?priority=urgent", strings.NewReader("x"))
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusBadRequest, response.StatusCode)
	assert.Contains(t, c.CLI("submit", "plain", file, "--priority", "urgent").Stderr, "it must be high, normal or low")

	require.NotZero(t, c.CLI("submit", "misspelt", file, "--queue", "mended", "--priority", "high").Code)
	refused := clustertest.Query[struct {
		RefusedMessages struct{ Nodes []struct{ ID string } }
	}](c, `{ refusedMessages { nodes { id } } }`, nil).RefusedMessages.Nodes
	require.Len(t, refused, 2)
	c.CLI("refused", "submit", refused[1].ID, "--type", "bulk", "--reason", "a misspelt type").OK(t)

	check := func() {
		for queue, want := range map[string]string{
			"none": "NORMAL", "type": "LOW", "copied": "NORMAL", "plain:flow": "HIGH", "usual:flow": "NORMAL", "bulk:flow": "LOW",
			"graphql": "HIGH", "source:in": "HIGH", "ticks": "HIGH", "agent": "HIGH", "mended": "HIGH",
		} {
			var jobs []struct{ Priority string }
			clustertest.Await(t, "a job in "+queue, func() bool {
				jobs = clustertest.Query[struct {
					Jobs struct{ Nodes []struct{ Priority string } }
				}](c, `query($queue: String) { jobs(filter: {queue: $queue}) { nodes { priority } } }`, apiclient.Variables{"queue": queue}).Jobs.Nodes
				return len(jobs) > 1 || len(jobs) == 1 && queue != "copied"
			})
			assert.Equal(t, want, jobs[0].Priority, queue)
		}
	}
	check()
	c.CLI("projections", "rebuild", "--all").OK(t)
	check()
	assert.Regexp(t, `Priority +normal`, c.CLI("job", original).OK(t))
}
