package cli

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// reads runs that command once the read models have every read.
func (r *auditRig) reads(flags ...string) string {
	r.t.Helper()
	pgtest.AwaitReadModels(r.t, r.db)
	return r.ok(append([]string{"reads"}, flags...)...)
}

func TestReadsFindsBundlesReplaysAndExportsAndIsSealed(t *testing.T) {
	r := newAuditRig(t, "")
	r.serve()
	r.submit("echo", "in the bundle", "q")
	r.submit("echo", "a unit", "other", "q")
	r.submit("echo", "elsewhere", "other")
	r.submit("SAP-I-01", string(sampleidoc.Material("PUMP-100", 1)))
	require.Empty(t, gjson.Parse(r.reads("--json")).Array(), "submitting and waiting read nothing")

	r.ok("audit", "export", "q", "--out", r.path("q.jsonl"))
	r.submit("echo", "later", "q")
	for payload, want := range map[string]string{"in the bundle": `["bundle"]`, "a unit": `["bundle"]`, "elsewhere": `[]`, "later": `[]`} {
		_, job := r.created(payload)
		assert.Equal(t, want, gjson.Get(r.reads("--job", job, "--json"), "#.data.contents.0.kind").Raw, payload)
	}

	r.ok("history", "PUMP-100", "--replay")
	r.ok("export", "jobs", "--out", r.path("jobs.csv"))
	assert.Regexp(t, `(?s)anonymous +http +export +job .*anonymous +graphql +replay +jobs in PUMP-100.*anonymous +http +bundle +jobs in q\n`, r.reads())
	assert.Empty(t, gjson.Parse(r.reads("--actor", "nobody", "--json")).Array())
	assert.NotContains(t, r.ok("history", "q"), "ContentRead")

	r.checkpoint("checkpoint")
	r.ok("audit", "verify")
	r.asSuperuser(`DELETE FROM commits WHERE position = (SELECT min(position) FROM commits WHERE stream = 'reads')`)
	assert.Contains(t, r.fails("audit", "verify"), "reads")
}

func TestTablesShowTheSummariesOfErrorsAndAreNoRead(t *testing.T) {
	const whole, summary = "the price is 4711", "the processor of quote returned an error"
	quote := processors.Func(func(context.Context, *processors.Job) error { return errors.New(whole) })
	r := newAuditRig(t, `schedules: {rare: {cron: "0 2 29 2 *", type: quote}}`+"\n", processors.Type{Name: "quote", Attempts: 1, Processor: quote})
	r.serve()
	id := strings.TrimSpace(r.ok("schedules", "run", "rare"))
	for _, jobType := range []string{"quote", "echo"} {
		code, _, complaint := r.run("x", "submit", jobType, "-", "--queue", "q")
		require.Zero(t, code, complaint)
	}
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		_, table, _ := r.run("", "jobs", "--state", "failed")
		assert.Equal(c, 2, strings.Count(table, "FAILED"))
	}, time.Minute, 20*time.Millisecond)

	assert.Contains(t, r.ok("jobs", "--type", "echo"), "behind job ")
	for _, list := range []string{"jobs", "queues", "schedules"} {
		assert.NotContains(t, r.ok(list), whole, list)
	}
	assert.Contains(t, r.ok("jobs"), summary)
	assert.Contains(t, r.ok("queues"), summary)
	r.ok("housekeeping", "list")
	assert.Empty(t, gjson.Parse(r.reads("--json")).Array())

	assert.Contains(t, r.ok("job", id), whole)
	assert.Len(t, gjson.Parse(r.reads("--job", id, "--json")).Array(), 1)
	assert.Contains(t, r.ok("jobs", "--json"), whole)
}

func TestAStoppedLedgerShowsJobsAndHistoryButNoContentsUntilItHasRecovered(t *testing.T) {
	r := newAuditRig(t, "")
	stop := r.serve()
	r.submit("echo", "kept", "q")
	_, job := r.created("kept")
	r.checkpoint("first")
	stop()
	restore := r.backUp()
	stop = r.serve()
	r.submit("echo", "lost", "other")
	r.checkpoint("second")
	stop()
	restore()

	r.serve()
	assert.Regexp(t, "the read cannot be recorded.*gone backwards", r.fails("job", job, "--payload"))
	assert.Contains(t, r.ok("jobs"), job)
	assert.Contains(t, r.ok("job", job), "JobSucceeded")
	assert.Contains(t, r.ok("history", "q"), "JobSucceeded")
	r.ok("housekeeping", "run", "recover")
	assert.Equal(t, "kept", r.ok("job", job, "--payload"))
	assert.Len(t, gjson.Parse(r.reads("--job", job, "--json")).Array(), 1)
}
