package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
)

// plantsType fails on a payload with the word broken, or a job without plants. Its result is the plants that it saw.
func plantsType(name string) processors.Type {
	return processors.Type{Name: name, Processor: processors.Func(func(_ context.Context, job *processors.Job) error {
		if strings.Contains(string(job.Payload.Data), "broken") || job.Attributes["plant"] == "" {
			return processors.Permanent(errors.New("it is broken"))
		}
		return job.SetJSONResult(job.AttributeValues("plant"))
	})}
}

// found returns the type and queue of each job that a filter finds, oldest first.
func (r *auditRig) found(filter ...string) string {
	r.t.Helper()
	var jobs []string
	for _, job := range gjson.Get(r.ok(append([]string{"jobs", "--json"}, filter...)...), "@reverse").Array() {
		jobs = append(jobs, job.Get("type").String()+"/"+job.Get("queue").String())
	}
	return strings.Join(jobs, " ")
}

func TestWhereChoosesTheSameJobsInListsExportsWatchesAndRepairs(t *testing.T) {
	r := newAuditRig(t, `job_types: {plants: {queue: {json: material}, attributes: {plant: {json: plants}, item: {json: items}}}}`, plantsType("plants"))
	r.serve()
	items := "0"
	for i := range domain.MaxAttributeValues {
		items += fmt.Sprintf(",%d", 70001+i)
	}
	r.ok("submit", "plants", r.file("Größe 1.json", `{"material": "A", "plants": ["2000", "1000"], "broken": 1}`),
		r.file("2.json", `{"material": "10001", "plants": ["a=b"], "broken": 1, "items": [`+items+`]}`))
	failed := r.awaitJobs("plants", "failed", 2)
	id := failed[0].Get("id").String()
	short := id[28:]

	for _, filter := range [][]string{
		{"--where", "plant=1000"}, {"--where", "plant=1000", "--where", "plant=2000"}, {"--search", "1000"}, {"--search", "Größe 1.json"}, {"--search", short},
	} {
		assert.Equal(t, "plants/A", r.found(filter...), filter)
	}
	assert.Equal(t, "plants/10001", r.found("--where", "plant=a=b"))
	assert.Equal(t, "plants/10001", r.found("--queue-prefix", "1000"))
	assert.Equal(t, `["2000","1000"]`, failed[0].Get("attributeValues.0.values|@ugly").Raw)
	assert.Contains(t, r.ok("job", short), "plant: 2000, 1000")
	assert.Contains(t, r.ok("trace", short, "--json"), id)
	assert.Contains(t, r.ok("job", short, "--payload"), `"material": "A"`)
	assert.Contains(t, r.ok("job", failed[1].Get("id").String()), "(truncated: there are more")
	assert.Contains(t, r.fails("job", "00000000"), "there is no job")

	exported := r.ok("export", "jobs", "--where", "plant=1000")
	assert.Contains(t, exported, "plant: 1000")
	assert.NotContains(t, exported, "a=b")
	watched := r.ok("watch", "--after", "0", "--where", "plant=a=b", "--event", "JobFailed", "--limit", "1", "--json")
	assert.Equal(t, "10001", gjson.Get(watched, "queue").String())

	for _, command := range [][]string{{"jobs"}, {"export", "jobs"}, {"trace"}, {"restart"}, {"archive", "--dry-run"}} {
		code, _, note := r.run("", append(command, "--where", "item=71000")...)
		assert.Zero(t, code, note)
		assert.Contains(t, note, `"item" had more values than are indexed in 1 of the jobs`, command)
	}
	assert.Equal(t, "plants/10001", r.found("--truncated", "item"))
	_, _, note := r.run("", "jobs", "--where", "plnat=1000")
	assert.Contains(t, note, `no job has an attribute named "plnat"`)
	_, _, note = r.run("", "archive", "--where", "plant=", "--reason", "an empty variable")
	assert.Contains(t, note, "as in plant=1000")

	assert.Contains(t, r.ok("archive", "--where", "plant=1000", "--reason", "wrong plant"), "1 job")
	assert.Equal(t, id, r.awaitJobs("plants", "archived", 1)[0].Get("id").String())
	assert.Contains(t, r.ok("resubmit", short, "--reason", "again"), "1 job")
}

func TestAnEditIndexesAgainForTheJobAndAllThatFollows(t *testing.T) {
	r := newAuditRig(t, `
job_types:
  in: {queue: {json: material}, attributes: {plant: {json: plants}, note: {json: note}}, then: [{type: out}]}
`, plantsType("in"), plantsType("out"))
	r.serve()
	r.ok("submit", "in", r.file("first.json", `{"material": "A", "plants": ["1000"], "note": "broken"}`))
	short := r.awaitJobs("in", "failed", 1)[0].Get("id").String()[28:]
	r.ok("edit", short, r.file("second.json", `{"material": "A", "plants": ["2000", "3000"]}`), "--reason", "moved")
	assert.Empty(t, r.found("--where", "plant=1000"))
	assert.Equal(t, "in/A", r.found("--where", "plant=3000"))

	r.ok("restart", short)
	out := r.awaitJobs("out", "succeeded", 1)[0]
	assert.JSONEq(t, `["2000","3000"]`, r.ok("job", short, "--result"))
	assert.JSONEq(t, `["2000","3000"]`, r.ok("job", out.Get("id").String(), "--result"))
	assert.JSONEq(t, `{"plant": "2000"}`, out.Get("attributes").Raw, "the note went with the edit")
}

func TestAnEditOfAFollowUpRenewsWhatItInheritedFromTheSameMessage(t *testing.T) {
	r := newAuditRig(t, `job_types: {echo: {attributes: {plant: {json: plants}}, then: [{type: out}]}}`, plantsType("out"))
	r.serve()
	r.submit("echo", `{"plants": ["1000"], "broken": 1}`, "q")
	out := r.awaitJobs("out", "failed", 1)[0].Get("id").String()
	r.ok("edit", out, r.file("mended.json", `{"plants": ["2000"]}`), "--reason", "wrong plant")
	r.ok("restart", out)
	r.awaitJobs("out", "succeeded", 1)
	assert.JSONEq(t, `["2000"]`, r.ok("job", out, "--result"))
	r.ok("resubmit", out, "--reason", "again")
	r.awaitJobs("out", "succeeded", 2)

	assert.Contains(t, r.ok("reindex", "echo"), "Examined 3 jobs and changed the attributes of 0.")
	assert.Equal(t, "echo/q", r.found("--where", "plant=1000"))
	assert.Equal(t, "out/out:q out/out:q", r.found("--where", "plant=2000"))
}

func TestReindexReachesColdJobsAndFollowUpsAndOutlastsRetentionAndARebuild(t *testing.T) {
	const config = `
housekeeping: {storage: 'file://DIR/cold'}
job_types:
  echo: {retention: 1ms, attributes: {%s}, then: [{type: out, when: '.send == true'}]}
`
	r := newAuditRig(t, fmt.Sprintf(config, "old: {json: plants}"), plantsType("out"))
	stop := r.serve()
	r.submit("echo", `{"plants": ["2000", "1000"], "send": true}`, "cut")
	r.submit("echo", `{"plants": ["1000"]}`, "unit", "of-two")
	waiting := r.awaitJobs("out", "failed", 1)[0].Get("id").String()
	retire := func() {
		r.ok("housekeeping", "run", "archive")
		r.ok("housekeeping", "run", "delete")
		require.Equal(t, "0", r.value(`SELECT count(*) FROM jobledger.commits WHERE stream IN ('queue-cut', 'queue-live') OR stream LIKE 'unit-%'`))
	}
	retire()
	r.submit("echo", `{"plants": ["3000"]}`, "live")
	verify := []string{"audit", "verify", "--checkpoint", r.checkpoint("before")}

	stop()
	r.file("jobledger.yaml", strings.ReplaceAll(fmt.Sprintf(config, "plant: {json: plants}"), "DIR", r.dir))
	cold := r.path(r.coldFile())
	require.NoError(t, os.Rename(cold, cold+".away"))
	r.serve()
	report := r.fails("reindex", "echo")
	assert.Contains(t, report, "Examined 4 jobs and changed the attributes of 1.")
	assert.Contains(t, report, "2 jobs could not be read")
	assert.Equal(t, 2, strings.Count(report, "keeps its attributes"), report)
	require.NoError(t, os.Rename(cold+".away", cold))

	assert.JSONEq(t, `{"examined": 4, "changed": 3, "unreadableCount": 0, "unreadable": []}`, r.ok("reindex", "echo", "--json", "--reason", "plants"))
	const events = `SELECT count(*) FROM jobledger.commits WHERE events::text LIKE '%JobReindexed%'`
	written := r.value(events)
	assert.Contains(t, r.ok("reindex", "echo"), "changed the attributes of 0.")
	assert.Equal(t, written, r.value(events))
	position := r.value(`SELECT position FROM jobledger.jobs WHERE queue = 'live'`)
	assert.Contains(t, r.ok("reindex", "echo", "--after", position), "Examined 0 jobs")
	assert.Contains(t, r.fails("reindex", "ehco"), "ehco")

	r.ok("restart", waiting)
	r.awaitJobs("out", "succeeded", 1)
	assert.JSONEq(t, `["2000","1000"]`, r.ok("job", waiting, "--result"), "an attempt sees the new attributes")
	check := func() {
		assert.ElementsMatch(t, []string{"echo/cut", "out/out:cut", "echo/unit"}, strings.Fields(r.found("--where", "plant=1000")))
		assert.Empty(t, r.found("--where", "old=1000"))
		assert.Contains(t, r.ok("history", "cut"), "JobReindexed")
		r.ok(verify...)
		for _, queue := range []string{"cut", "unit"} {
			r.ok("audit", "export", queue, "--out", r.path("bundle"))
			r.ok(append(verify, "--bundle", r.path("bundle"))...)
		}
	}
	check()
	retire()
	r.ok("housekeeping", "run", "recover")
	r.ok("projections", "rebuild", "jobs")
	check()
}
