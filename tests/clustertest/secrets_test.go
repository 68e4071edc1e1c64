//go:build unix

package clustertest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestSecretsAreMaskedBeforeTheyAreStoredOnNodesAndAgents(t *testing.T) {
	t.Parallel()
	// The program prints one secret in two writes, and its payload, which is no secret unless it equals one.
	const program = `attempts: 1, env: {KEY: hunter2-env, PLANT: "1000"}, processor: exec,
    command: [sh, -c, 'printf hunt; sleep 0.1; echo er2-env $PLANT "$0" $(cat); exit 3', "${ARGUMENT}"]`
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Env: []string{"ARGUMENT=hunter2-argument"}, Config: `
lease: 10s
job_types:
  here: {` + program + `}
  there: {agent: plant, ` + program + `}
  other: {processor: http, url: "http://127.0.0.1:1", headers: {Authorization: Bearer token-of-other}}
`})
	clustertest.Spawn(t, clustertest.Command{Args: []string{
		"agent", "--url", c.Nodes[0].URL, "--name", "plant", "--data", t.TempDir(), "--config", clustertest.File(t, "agent.yaml", "agent: {trust: commands}"),
	}})
	for jobType, payload := range map[string]string{"here": "token-of-other", "there": "hunter2-env"} {
		id := gjson.Get(c.CLI("submit", jobType, clustertest.File(t, "payload.txt", payload), "--json").OK(t), "jobs.0.id").String()
		var job string
		clustertest.Await(t, "the failure of "+jobType, func() bool {
			job = c.CLI("job", id, "--json").OK(t)
			return gjson.Get(job, "state").String() == "FAILED"
		})
		assert.Equal(t, "exit status 3: *** 1000 *** ***", gjson.Get(job, "error").String())
		assert.Equal(t, "*** 1000 *** ***", strings.TrimSpace(c.CLI("job", id, "--log").OK(t)))
		assert.Equal(t, payload, c.CLI("job", id, "--payload").OK(t))
	}

	var events, summaries string
	require.NoError(t, pgtest.Pool(t, c.Database).QueryRow(t.Context(), `
		SELECT string_agg(events, ''), (SELECT string_agg(error, '; ' ORDER BY type) FROM jobledger.jobs) FROM jobledger.commits`).Scan(&events, &summaries))
	assert.NotContains(t, events, "hunter2")
	assert.Equal(t, "the program of here ended with exit status 3; the program of there ended with exit status 3", summaries)
}
