//go:build unix

package clustertest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/tests/clustertest"
)

func TestAnOperatorEditsResubmitsAndRunsSchedulesAndHousekeeping(t *testing.T) {
	t.Parallel()
	config := clustertest.File(t, "jobledger.yaml", `
job_types:
  check: {processor: exec, command: [./check.sh], env: {WANTED: good}, attempts: 1}
schedules:
  rare: {cron: "0 2 29 2 *", zone: Europe/Rome, type: check, payload: good}
housekeeping:
  restart: {cron: off, max_restart: 1}
`)
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(config), "check.sh"), []byte("#!/bin/sh\ngrep $WANTED || { echo not good; exit 4; }\n"), 0o700))
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Auth: true, Flags: []string{"--config", config}})
	submit := func(payload string) string {
		out := c.CLI("submit", "check", clustertest.File(t, "order.txt", payload), "--queue", "q", "--json").OK(t)
		return decode[struct{ Jobs []struct{ ID string } }](t, out).Jobs[0].ID
	}
	id, later := submit("bad"), submit("good too")
	c.AwaitState(id, domain.Failed)
	assert.Contains(t, c.CLI("job", id).OK(t), "exit status 4: not good")

	mended := clustertest.File(t, "mended", "good")
	requireFailure(t, c.CLI("edit", id, mended, "--reason", "typo", "--expected-version", "2"), "is at version 1")
	c.CLI("edit", id, mended, "--reason", "typo").OK(t)
	type version struct{ Actor, Reason, Text string }
	versions := clustertest.Query[struct {
		Job struct{ PayloadVersions []version }
	}](c, `query($id: ID!) { job(id: $id) { payloadVersions { actor reason text } } }`, apiclient.Variables{"id": id})
	assert.Equal(t, []version{{"tester", "", "bad"}, {"tester", "typo", "good"}}, versions.Job.PayloadVersions)
	assert.Equal(t, "bad", c.CLI("job", id, "--payload-version", "1").OK(t))
	requireFailure(t, c.CLI("job", id, "--payload-version", "3"), "version")
	viewer := c.NewToken("viewer", "viewer")
	client, err := apiclient.New(apiclient.Options{URL: c.Live().URL, Token: viewer})
	require.NoError(t, err)
	defer client.Close()
	assert.ErrorContains(t, client.Query(t.Context(), apiclient.Request{Document: `{ job(id: "` + id + `") { payloadVersions { text } } }`}, &versions), "read payloads")

	const report = `{"restarted": 1, "exhausted": 0, "cancelled": 0, "blacklisted": 0}`
	assert.JSONEq(t, report, c.CLI("housekeeping", "run", "restart").OK(t))
	assert.Contains(t, c.CLI("housekeeping", "list", "--json").OK(t), `"report":{"restarted":1,`)
	requireFailure(t, c.CLI("housekeeping", "run", "sweep"), `there is no housekeeping task "sweep"`)
	requireFailure(t, c.CLI("submit", "jobledger.restart", mended), "kept for Jobledger")
	c.CLI("pause", "queue", "jobledger.restart").OK(t)
	waiting := clustertest.Spawn(t, clustertest.Command{Args: []string{"housekeeping", "run", "restart", "--url", c.Live().URL, "--token", c.Token}})
	clustertest.Await(t, "a run to archive", func() bool {
		c.CLI("archive", "--type", "jobledger.restart", "--reason", "not now")
		return !waiting.Running()
	})
	requireFailure(t, waiting.Wait(), "is ARCHIVED: an operator gave it up")
	c.AwaitState(later, domain.Succeeded)

	requireFailure(t, c.CLI("resubmit", id, "--reason", "lost"), "is superseded by the later job "+later)
	result := c.CLI("resubmit", id, "--reason", "lost", "--allow-stale")
	assert.Equal(t, "Resubmitted 1 job.\n", result.OK(t))
	assert.Contains(t, result.Stderr, "may undo it")
	type copied struct{ CopyOf, Payload string }
	assert.Equal(t, []copied{{id, "good"}, {"", "good too"}}, clustertest.Query[struct{ Jobs struct{ Nodes []copied } }](c,
		`{ jobs(filter: {queue: "q"}, first: 2) { nodes { copyOf payload } } }`, nil).Jobs.Nodes)

	c.AwaitState(strings.TrimSpace(c.CLI("schedules", "run", "rare").OK(t)), domain.Succeeded)
	assert.Regexp(t, `rare +0 2 29 2 \* +Europe/Rome +\d+-02-29T01:00:00Z .* SUCCEEDED`, c.CLI("schedules").OK(t))
}

func TestConfigCheckNamesTheLineOfAScheduleThatCouldNotRun(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"schedules:\n  s: {cron: '@daily', type: report}":            `line 2: schedules.s: there is no job type "report"`,
		"schedules:\n  s:\n    type: SAP-I-01\n    cron: 0 25 * * *": "line 4: schedules.s.cron:",
		"housekeeping:\n  zone: Rome":                                `line 2: housekeeping.zone: "Rome" is not a time zone`,
		"job_types:\n  report: {processor: exec}":                    "needs a command",
	} {
		requireFailure(t, clustertest.Run(t, clustertest.Command{Args: []string{"config", "check", clustertest.File(t, "c.yaml", text)}}), want)
	}
}
