package cli

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/esdbtest"
)

const tracedFlow = `
housekeeping: {storage: 'file://DIR/cold'}
job_types:
  sap:
    processor: route
    retention: 1ms
    queue: {idoc: material, prefix: "in:"}
    attributes:
      material: {idoc: material}
    then: [{type: SAP-I-01}, {type: warehouse}, {type: echo, when: "false"}]
  SAP-I-01:
    retention: 1ms
    then: [{type: mes, send: output}]
`

// newTracedRig has a receiver for each material, which refuses BAD, and one with a queue for all.
func newTracedRig(t *testing.T, change func(mes *processors.Type)) *auditRig {
	mes := processors.Type{Name: "mes", Retention: time.Millisecond, Processor: processors.Func(func(_ context.Context, job *processors.Job) error {
		if strings.Contains(string(job.Payload.Data), "BAD") {
			return processors.Permanent(errors.New("refused \u202e\nin red"))
		}
		return nil
	})}
	change(&mes)
	warehouse := echoType("warehouse")
	warehouse.Queue = func(processors.Payload) (string, error) { return "warehouse", nil }
	r := newAuditRig(t, tracedFlow, mes, warehouse)
	r.serve()
	return r
}

func (r *auditRig) sendMaterial(idoc int, number, control string) {
	r.submit("sap", "<MATMAS05>"+routedIDoc(idoc, "MATMAS", control, routedMaterial(number, "<MTART>FERT</MTART>"))+"</MATMAS05>")
}

func (r *auditRig) awaitVerdicts(material, want string) {
	r.t.Helper()
	require.EventuallyWithT(r.t, func(c *assert.CollectT) {
		_, listed, stderr := r.run("", "trace", "--where", "material="+material, "--json")
		assert.Equal(c, want, gjson.Get(listed, "#.verdict").Raw, stderr)
	}, 2*time.Minute, 50*time.Millisecond)
}

func TestTraceAndFlowsSayWhatBecameOfEachMessage(t *testing.T) {
	r := newTracedRig(t, func(*processors.Type) {})
	r.sendMaterial(1, "PUMP", "")
	r.sendMaterial(2, "PUMP", "<TEST>X</TEST>")
	r.sendMaterial(3, "BAD", "")
	r.sendMaterial(4, "BAD", "")
	r.awaitVerdicts("PUMP", `["IGNORED","COMPLETE"]`)
	r.awaitJobs("SAP-I-01", "succeeded", 3)
	r.awaitJobs("warehouse", "succeeded", 3)
	failed := r.awaitJobs("mes", "failed", 1)[0].Get("id").String()
	r.awaitJobs("mes", "created,queued", 1)

	tree := r.ok("trace", failed)
	assert.Regexp(t, `^Flow \S+ is FAILED: .*\(3 succeeded, 1 failed\)\.\nTYPE.*\nsap +SUCCEEDED +in:BAD .*\n├─ SAP-I-01 +SUCCEEDED +BAD .*\n`+
		`│  └─ mes +FAILED +mes:BAD +`+failed+` .*refused \\u202e\\nin red\n└─ warehouse +SUCCEEDED +warehouse .*\n$`, tree)
	both := r.ok("trace", "--where", "material=BAD")
	assert.Regexp(t, `(?s)is OPEN: .*└─ mes +(CREATED|QUEUED) [^\n]*`+failed[len(failed)-8:], both, "it names the job that it waits for")
	assert.Contains(t, both, tree)
	_, one, note := r.run("", "trace", "--where", "material=BAD", "--limit", "1")
	assert.Equal(t, 1, strings.Count(one, "Flow "))
	assert.Contains(t, note, "The list ends after 1 flow")
	for _, misuse := range [][]string{{"trace"}, {"trace", failed, "--type", "mes"}, {"jobs", "--outcome", "lost"}, {"history", "BAD", "--related", "--replay"}} {
		code, _, _ := r.run("", misuse...)
		assert.Equal(t, 2, code, misuse)
	}

	r.run("not an IDoc", "submit", "sap", "-")
	flows := r.ok("flows", "--created-from", "-1h")
	for _, line := range []string{
		`sap +4 +3 +1 +0 +0 +0 +3 to SAP-I-01, 0 to echo, 3 to warehouse +1 refused\n`, `mes +3 +1 +0 +0 +1 +1\n`, `echo +0 +0 +0 +0 +0 +0\n`,
		`1 refused message made no job`,
	} {
		assert.Regexp(t, line, flows)
	}
	assert.Regexp(t, `^\[0(,0)+\]$`, gjson.Get(r.ok("flows", "--created-to", "-1h", "--json"), "types.#.received").Raw)

	r.ok("archive", failed, "--reason", "refused")
	r.awaitVerdicts("BAD", `["FAILED","GIVEN_UP"]`)
	assert.Equal(t, `["`+failed+`"]`, gjson.Get(r.ok("jobs", "--parent-type", "SAP-I-01", "--outcome", "given-up", "--json"), "#.id").Raw)
}

// withoutQueue takes all of a queue out of a bundle, as if it had never been there.
func withoutQueue(t *testing.T, bundle, queue string) string {
	var kept strings.Builder
	dropping := false
	for text := range strings.Lines(bundle) {
		var line map[string]any
		require.NoError(t, json.Unmarshal([]byte(text), &line))
		if line["content"] == nil {
			dropping = line["stream"] == "queue-"+queue
		}
		for _, key := range []string{"related", "proofs"} {
			if list, ok := line[key].([]any); ok {
				line[key] = slices.DeleteFunc(list, func(item any) bool {
					proof, _ := item.(map[string]any)
					return item == queue || proof["stream"] == "queue-"+queue
				})
				changed, err := json.Marshal(line)
				require.NoError(t, err)
				text = string(changed) + "\n"
			}
		}
		if !dropping {
			kept.WriteString(text)
		}
	}
	return kept.String()
}

func TestOneBundleProvesAMaterialAcrossItsInterfaces(t *testing.T) {
	r := newTracedRig(t, func(*processors.Type) {})
	r.sendMaterial(1, "PUMP", "")
	r.sendMaterial(2, "PUMP", "<TEST>X</TEST>")
	r.sendMaterial(3, "VALVE", "")
	r.awaitVerdicts("PUMP", `["IGNORED","COMPLETE"]`)
	r.awaitVerdicts("VALVE", `["COMPLETE"]`)
	verify := []string{"audit", "verify", "--checkpoint", r.checkpoint("checkpoint"), "--bundle"}
	_, live, note := r.run("", "history", "PUMP", "--related", "--json")
	created := gjson.Get(live, `#(type=="JobCreated")#.queue`).Raw
	assert.Regexp(t, `^\["in:PUMP",.*"PUMP",.*"mes:PUMP"`, created)
	assert.Equal(t, 2, strings.Count(created, `"in:PUMP"`), "the test IDoc too")
	assert.Contains(t, note, "Left out, since other objects share them: warehouse")

	r.ok("housekeeping", "run", "archive")
	r.ok("housekeeping", "run", "delete")
	require.Equal(t, "0", r.value(`SELECT count(*) FROM jobledger.commits WHERE stream LIKE '%PUMP'`))
	assert.Equal(t, live, r.ok("history", "PUMP", "--related", "--json"))
	assert.Regexp(t, `(?s)QUEUE.* in:PUMP .* mes:PUMP `, r.ok("history", "mes:PUMP", "--related"))

	reads := gjson.Get(r.reads("--json"), "#").Int()
	r.ok("audit", "export", "PUMP", "--related", "--out", r.path("bundle"))
	assert.Equal(t, reads+1, gjson.Get(r.reads("--json"), "#").Int())
	bundle := r.read("bundle")
	assert.NotContains(t, bundle, "VALVE")
	report := r.ok(append(verify, r.path("bundle"))...)
	assert.Regexp(t, `(?s)Related: +in:PUMP, mes:PUMP\nLeft out: warehouse .* 4 jobs.*OK: the history of 3 queues`, report)

	for queue, want := range map[string]string{"in:PUMP": "this job's parent stands", "mes:PUMP": "a follow-up of this job stands"} {
		failure := r.fails(append(verify, r.file("cut", withoutQueue(t, bundle, queue)))...)
		assert.Contains(t, failure, want+` in the queue "`+queue+`", which the bundle neither holds nor names`)
		assert.Contains(t, failure, "2 differences", "that and the signature")
	}
	unnamed := strings.Replace(bundle, `"leftOut":["warehouse"],`, "", 1)
	assert.Contains(t, r.fails(append(verify, r.file("cut", unnamed))...), `in the queue "warehouse"`)
}

func TestAMaterialIsFollowedAndProvedWithEventStoreDBAsTheLedger(t *testing.T) {
	r := newAuditRig(t, "ledger: "+esdbtest.URL(t)+tracedFlow, echoType("mes"), echoType("warehouse"))
	r.serve()
	r.sendMaterial(1, "PUMP", "")
	r.sendMaterial(2, "VALVE", "")
	r.awaitVerdicts("PUMP", `["COMPLETE"]`)
	r.awaitVerdicts("VALVE", `["COMPLETE"]`)
	require.Equal(t, "0", r.value(`SELECT count(*) FROM jobledger.commits`))
	created := gjson.Get(r.ok("history", "PUMP", "--related", "--json"), `#(type=="JobCreated")#.queue`).Value()
	assert.ElementsMatch(t, []any{"in:PUMP", "PUMP", "warehouse:in:PUMP", "mes:PUMP"}, created)

	checkpoint := r.checkpoint("checkpoint")
	r.ok("audit", "export", "PUMP", "--related", "--out", r.path("bundle"))
	assert.NotContains(t, r.read("bundle"), "VALVE")
	verify := []string{"audit", "verify", "--checkpoint", checkpoint, "--bundle"}
	assert.Regexp(t, `(?s) 4 jobs.*OK: the history of 4 queues`, r.ok(append(verify, r.path("bundle"))...))
	assert.Contains(t, r.fails(append(verify, r.file("cut", withoutQueue(t, r.read("bundle"), "mes:PUMP")))...), "neither holds nor names")
}

func TestAForgottenDeliveryMakesNoFlowCompleteAndIsNamedInABundle(t *testing.T) {
	r := newTracedRig(t, func(mes *processors.Type) { mes.Forget = true })
	r.sendMaterial(1, "PUMP", "")
	r.awaitVerdicts("PUMP", `["COMPLETE"]`)
	r.ok("housekeeping", "run", "delete")
	r.awaitVerdicts("PUMP", `["UNKNOWN"]`)
	assert.Regexp(t, `SAP-I-01 .*1 follow-up forgotten`, r.ok("trace", "--queue", "PUMP"))
	assert.Regexp(t, `mes +0 .*forgotten jobs are not counted`, r.ok("flows"))

	checkpoint := r.checkpoint("checkpoint")
	r.ok("audit", "export", "PUMP", "--related", "--out", r.path("bundle"))
	report := r.ok("audit", "verify", "--checkpoint", checkpoint, "--json", "--bundle", r.path("bundle"))
	assert.JSONEq(t, `[["in:PUMP","warehouse"],["mes:PUMP"]]`, gjson.Get(report, "[related,absent]").Raw)
}
