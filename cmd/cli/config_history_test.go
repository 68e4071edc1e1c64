package cli

import (
	"context"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
)

// ranUnder submits a job of the type echo, and gives the version that its view names.
func (r *auditRig) ranUnder(payload string) string {
	r.submit("echo", payload)
	_, id := r.created(payload)
	return gjson.Get(r.ok("job", id, "--json"), "configurationVersion").Raw
}

func TestTheHistoryOfTheConfigurationSaysWhatChangedAndWhatRanUnderIt(t *testing.T) {
	const first = `
tables: {units: {EA: piece, KGM: gram, LTR: litre}}
job_types:
  to-mes: {processor: http, url: "http://127.0.0.1:1/in?token=first-hush", attempts: 2}
`
	r := newAuditRig(t, first)
	stop := r.serve("--node", "a")
	assert.Equal(t, "1", r.ranUnder("before"))
	stop()
	stop = r.serve("--node", "b", "--config", r.file("own.yaml", "lease: 20s\nconcurrency: 3"+first), "--changed-by", "nobody")
	assert.Equal(t, "1", r.ranUnder("elsewhere"))
	stop()

	second := strings.NewReplacer("gram, LTR: litre", "kg, MTR: metre", "first-hush", "second-hush", "attempts: 2", "attempts: 5").Replace(first)
	r.serve("--node", "b", "--config", r.file("second.yaml", "lease: 20s"+second), "--changed-by", "ann", "--change-reason", "wrong unit")
	assert.Equal(t, "2", r.ranUnder("after"))
	_, before := r.created("before")
	assert.Regexp(t, `Configuration +version 1\n(?s:.*)JobStarted .* configuration=1\n`, r.ok("job", before))

	history := gjson.Parse(r.ok("config", "history", "--json"))
	assert.JSONEq(t, `[[2, "b", "ann", "wrong unit", ["b"]], [1, "a", null, null, []]]`, history.Get("#.[version,node,author,reason,runningOn]").Raw)
	assert.JSONEq(t, `[
		["job_types.to-mes.attempts", null, "CHANGED", "2", "5"],
		["job_types.to-mes.url", null, "SECRET_CHANGED", "http://127.0.0.1:1/in?token=***", "http://127.0.0.1:1/in?token=***"],
		["tables.units", "KGM", "CHANGED", "gram", "kg"],
		["tables.units", "LTR", "REMOVED", "litre", null],
		["tables.units", "MTR", "ADDED", null, "metre"]]`, history.Get("0.differences.#.[setting,row,change,old,new]").Raw)
	units := r.ok("config", "history", "2", "--setting", "tables.units")
	assert.Regexp(t, `Author +ann \(as stated\)(?s:.*)tables.units\[KGM\] +gram → kg\n`, units)
	assert.NotContains(t, units, "attempts")
	row := gjson.Parse(r.ok("config", "history", "--setting", "tables.units[LTR]", "--json"))
	assert.JSONEq(t, `[[["LTR", "REMOVED"]], [["LTR", "ADDED"]]]`, row.Get("#.differences.#.[row,change]").Raw)
	assert.Contains(t, r.fails("config", "history", "3"), "no version 3")
	assert.Equal(t, "0", r.value(`(SELECT count(*) FROM jobledger.blob_pieces WHERE compressed OR position('hush' IN data) > 0) +
		(SELECT count(*) FROM jobledger.commits WHERE events LIKE '%hush%')`))

	// The contents have no job, and yet are no orphans.
	r.asSuperuser(`UPDATE blobs SET at = now() - interval '30 days'`)
	r.ok("housekeeping", "run", "recover")
	r.checkpoint("checkpoint")
	r.ok("audit", "verify")
	r.asSuperuser(`UPDATE blob_pieces SET data = convert_to(replace(convert_from(data, 'UTF8'), '"gram"', '"kilo"'), 'UTF8')`)
	assert.Contains(t, r.fails("audit", "verify"), "the table units has been changed")
	assert.Regexp(t, `Version +2(?s:.*)unknown: the table units of configuration 1(?s:.*)Version +1`, r.fails("config", "history"))
}

func TestAnAgentsAttemptNamesTheVersionOfTheScriptThatItWasSent(t *testing.T) {
	r := newAuditRig(t, `job_types: {label: {processor: exec, agent: plant-7, command: [sh], script: label.sh}}`)
	r.file("label.sh", "echo printed\n")
	r.serve()
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	args := []string{
		"agent", "--url", r.env["JOBLEDGER_URL"], "--name", "plant-7", "--data", r.path("agent"), "--log-level", "warn",
		"--config", r.file("agent.yaml", "agent: {trust: scripts}"),
	}
	running.Go(func() {
		assert.Zero(t, run(ctx, &command.Env{Stdout: io.Discard, Stderr: t.Output(), Getenv: func(string) string { return "" }}, args))
	})
	r.submit("label", "one")
	_, id := r.created("one")
	assert.Equal(t, "1", gjson.Get(r.ok("job", id, "--json"), "configurationVersion").Raw)
	assert.Equal(t, "1", r.value(`SELECT count(*) FROM jobledger.blob_pieces WHERE data = E'echo printed\n'`))
}

// A command that talks to a node can change things only through mutations, which package graphql holds to the same.
func TestEveryCommandThatOpensTheDatabaseRecordsWhatItChanges(t *testing.T) {
	records := map[string]string{
		"jobledger serve":        "ConfigurationChanged",
		"jobledger token create": "TokenCreated",
		"jobledger token revoke": "TokenRevoked",
		// These change nothing that an operator decides. The demo's nodes are those of serve.
		"jobledger token list": "", "jobledger audit verify": "", "jobledger migrate": "", "jobledger demo": "",
	}
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if _, listed := records[cmd.CommandPath()]; cmd.Flags().Lookup("database") != nil {
			assert.True(t, listed, "%s opens the database: let it record what it changes, and list it here", cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	r := newAuditRig(t, "")
	visit(commandTree(r.commandLine("", io.Discard, io.Discard)))

	r.ok("token", "create", "sap", "--role", "submitter", "--reason", "go-live")
	r.ok("token", "revoke", "sap", "--reason", "leaked")
	r.serve()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		listed := r.value(`SELECT coalesce(string_agg(type || ' ' || actor, ', '), '') FROM jobledger.operator_actions`)
		for _, event := range records {
			assert.Contains(t, listed, event)
		}
		assert.Contains(t, listed, "TokenRevoked local:")
	}, time.Minute, 20*time.Millisecond)
	assert.Equal(t, "go-live,leaked", r.value(`SELECT string_agg(reason, ',' ORDER BY position, number) FROM jobledger.events WHERE stream = 'tokens'`))
}
