//go:build unix

package clustertest_test

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/nettest"
)

var agentOutage = flag.Duration("agent-outage", 2*time.Second, "for how long the agent's link is down")

func TestAnAgentThatIsCutOffAndKilledLosesAndDoublesNothing(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Auth: true, Config: `
lease: 10s
job_types:
  report: {processor: exec, agent: plant-7, command: [sh, -c, 'p=$(cat); echo $p >> ran; echo saw $p; until [ -e go ]; do sleep 0.1; done']}
`})
	link := nettest.NewProxy(t, "tcp", strings.TrimPrefix(c.Nodes[0].URL, "http://"))
	inbox := t.TempDir()
	config := clustertest.File(t, "agent.yaml", fmt.Sprintf("agent: {trust: commands}\nsources: {in: {url: 'file://%s', type: SAP-I-01, every: 100ms, settle: 100ms}}", inbox))
	site, token, spool := filepath.Dir(config), c.NewToken("renewed", "agent", "--agent", "plant-7"), t.TempDir()
	var agent *clustertest.Process
	var client *apiclient.Client
	start := func() {
		agent = clustertest.Spawn(t, clustertest.Command{Args: []string{
			"agent", "--url", "http://" + link.Addr(), "--name", "plant-7", "--token", token, "--data", spool, "--config", config, "--listen", "127.0.0.1:0",
		}})
		var err error
		client, err = apiclient.New(apiclient.Options{URL: agent.AwaitURL()})
		require.NoError(t, err)
		t.Cleanup(client.Close)
	}
	revision := 0
	send := func(n int, pause time.Duration) {
		for range n {
			revision++
			receipt, err := client.Submit(t.Context(), apiclient.Submission{Type: "SAP-I-01", Payload: clustertest.Payload(string(sampleidoc.Material("M1", revision)))})
			require.NoError(t, err)
			require.Equal(t, "M1", receipt.Jobs[0].Queue)
			time.Sleep(pause)
		}
	}
	ran := func(want string) {
		clustertest.Await(t, "the agent has run "+want, func() bool {
			text, _ := os.ReadFile(filepath.Join(site, "ran"))
			return strings.Join(strings.Fields(string(text)), " ") == want
		})
	}

	start()
	jobs := decode[struct{ Jobs []struct{ ID string } }](t, c.CLI("submit", "report", clustertest.File(t, "a", "one"), "--queue", "r", "--json").OK(t)).Jobs
	send(5, 0)
	ran("one")
	_, err := client.Submit(t.Context(), apiclient.Submission{Type: "SAP-I-01", Payload: clustertest.Payload("<broken")})
	var refusal *apiclient.Error
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, http.StatusBadRequest, refusal.Status)

	link.Refuse()
	send(10, *agentOutage/20)
	agent.Kill()
	start()
	require.NoError(t, os.WriteFile(filepath.Join(inbox, "m2.xml"), sampleidoc.Material("M2", 1), 0o600))
	ran("one one")
	require.NoError(t, os.WriteFile(filepath.Join(site, "go"), nil, 0o600))
	send(10, *agentOutage/20)
	link.Restore()

	type material struct {
		Revision    int
		Description string
	}
	var now struct {
		M1, M2 material
		Jobs   struct{ TotalCount int }
		Open   struct{ TotalCount int }
		Agents []struct {
			Connected          bool
			SpooledSubmissions int
		}
	}
	clustertest.Await(t, "all has arrived", func() bool {
		require.NoError(t, c.Nodes[0].Client.Query(t.Context(), apiclient.Request{Document: `{
			m1: material(number: "M1") { revision description } m2: material(number: "M2") { revision }
			jobs(filter: {type: "SAP-I-01"}) { totalCount } open: jobs(filter: {states: [RUNNING, DISPATCHED]}) { totalCount }
			agents { connected spooledSubmissions } }`}, &now))
		return now.M1.Revision >= revision && now.M2.Revision > 0 && now.Open.TotalCount == 0 && now.Agents[0].Connected && now.Agents[0].SpooledSubmissions == 0
	})
	assert.Equal(t, material{25, sampleidoc.Description("M1", 25)}, now.M1)
	assert.Equal(t, 26, now.Jobs.TotalCount)
	assert.Equal(t, "saw one\n", c.CLI("job", jobs[0].ID, "--log").OK(t))
	assert.Regexp(t, `plant-7 +up`, c.CLI("status").OK(t))

	require.NoError(t, os.WriteFile(filepath.Join(inbox, "other.xml"), []byte("<other/>"), 0o600))
	clustertest.Await(t, "both refusals and the source show at the centre", func() bool {
		status := c.CLI("status").OK(t)
		return strings.Contains(status, "2 refused messages") && regexp.MustCompile(`in +file +agent:plant-7 +healthy`).MatchString(status)
	})
	kept := decode[[]struct{ ID, Sender string }](t, c.CLI("refused", "list", "--json").OK(t))
	assert.Equal(t, "<broken", c.CLI("refused", "show", kept[0].ID, "--payload").OK(t))
	assert.Equal(t, "source:in at agent:plant-7", kept[1].Sender)
	assert.Zero(t, agent.Terminate().Code)
}
