package graphql_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/graphql"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/tests/apitest"
)

// recordedMutations has, for each mutation, a call that takes effect and the event that operatorActions then lists.
// They run in this order. A word in capitals stands for the id of what the test has prepared.
var recordedMutations = []struct{ call, event string }{
	{`pause(what: TYPE, name: "` + export.TypeName + `", reason: "why") {changed}`, "Paused"},
	{`exportMaterials(format: CSV) {id}`, submission},
	{`exportJobs(format: CSV) {id}`, submission},
	{`cancelExport(id: EXPORT) {id}`, "JobArchived"},
	{`resume(what: TYPE, name: "` + export.TypeName + `", reason: "why") {changed}`, "Resumed"},
	{`submitJobs(jobs: {type: "other", payload: {text: "x"}}) {position}`, submission},
	{`editJob(id: FAILED_1, payload: {text: "mended"}, reason: "why") {changed}`, "JobEdited"},
	{`restartJobs(ids: FAILED_2, reason: "why") {changed}`, "JobRestarted"},
	{`archiveJobs(ids: FAILED_3, reason: "why") {changed}`, "JobArchived"},
	{`cancelJobs(ids: RUNNING, reason: "why") {changed}`, "JobCancelRequested"},
	{`resubmitJobs(ids: SUCCEEDED, reason: "why") {changed}`, "JobCreated"},
	{`reindexJobs(type: "indexed", reason: "why") {changed}`, "JobReindexed"},
	{`takeBackJobs(agent: "plant", reason: "why") {changed}`, "JobTakenBack"},
	{`holdQueue(name: "q", reason: "why") {changed}`, "QueueHeld"},
	{`releaseQueue(name: "q", reason: "why") {changed}`, "QueueReleased"},
	{`limitResource(name: "oven", concurrency: 1, reason: "why") {changed}`, "ResourceLimited"},
	{`resetResource(name: "oven", reason: "why") {changed}`, "ResourceLimited"},
	{`runSchedule(name: "rare", reason: "why") {position}`, "JobCreated"},
	{`runHousekeeping(task: "archive", reason: "why") {position}`, "JobCreated"},
	{`submitRefusedMessage(id: REFUSED_1, type: "echo", reason: "why") {position}`, "JobCreated"},
	{`discardRefusedMessages(ids: REFUSED_2, reason: "why")`, "RefusedMessageDiscarded"},
	{`rotateAuditKey(reason: "why") {publicKey}`, "AuditKeyRotated"},
	{`rebuildProjection(name: "jobs", reason: "why") {name}`, "RebuildRequested"},
}

// submission stands for a mutation that is recorded as the creation of its job, which operatorActions leaves out.
const submission = ""

func TestEveryMutationIsRecordedWithItsActorAndReason(t *testing.T) {
	t.Parallel()
	var source export.Source
	var readings atomic.Int64
	indexed := processors.Type{Name: "indexed", Processor: processors.Func(apitest.Echo), Attributes: func(processors.Payload) (map[string]string, error) {
		return map[string]string{"reading": fmt.Sprint(readings.Add(1))}, nil
	}}
	remote := processors.Type{Name: "remote", Agent: "plant", Processor: processors.Func(apitest.Echo)}
	api := apitest.Start(t, apitest.Options{
		Types: []processors.Type{indexed, remote, export.Type(func() export.Source { return source })},
		System: func(opts *app.Options) {
			opts.Resources = map[string]domain.Limit{"oven": {}}
			opts.Schedules = []schedules.Schedule{{Name: "rare", Cron: "0 0 29 2 *", Type: "echo"}}
			opts.AuditKey = audit.KeyOptions{File: filepath.Join(t.TempDir(), "audit.key")}
		},
		GraphQL: func(s *app.System, opts *graphql.Options) {
			source = export.Source{Reads: s.Reads, Pool: s.QueryPool}
			opts.Scheduler, opts.Sealer, opts.Agents = s.Scheduler, s.Sealer, &s.Agents
		},
	}).StartNode(app.NodeOptions{})
	admin := api.As(auth.Admin)
	ids := map[string]string{}
	for name, payload := range map[string]string{"FAILED_1": "fail", "FAILED_2": "fail", "FAILED_3": "fail", "RUNNING": "hang", "SUCCEEDED": "x"} {
		ids[name] = admin.Submit("echo", payload)
		admin.Await(job(ids[name], "state"), "job.state", strings.TrimRight(name, "_123"))
	}
	admin.Await(job(admin.Submit("indexed", "x"), "state"), "job.state", "SUCCEEDED")
	admin.Await(job(admin.Submit("remote", "x"), "agent"), "job.agent", "plant")
	for _, name := range []string{"REFUSED_1", "REFUSED_2"} {
		require.Equal(t, http.StatusNotFound, admin.Do(http.MethodPost, "/api/jobs/ecko", name).Status)
		ids[name] = admin.Ask(`{refusedMessages {nodes {id}}}`).Get("data.refusedMessages.nodes|@reverse|0.id")
	}

	tried := map[string]bool{}
	for _, m := range recordedMutations {
		name, _, _ := strings.Cut(m.call, "(")
		tried[name] = true
		call := m.call
		for word, id := range ids {
			call = strings.ReplaceAll(call, word, `"`+id+`"`)
		}
		caller := api.As(auth.Admin)
		answer := caller.Ask("mutation {" + call + "}")
		require.Empty(t, answer.Code(), "%s: %s", call, answer.Body)
		if name == "exportMaterials" {
			ids["EXPORT"] = answer.Get("data.exportMaterials.id")
		}
		if m.event == submission {
			admin.Await(`{jobs {nodes {createdBy}}}`, `jobs.nodes.#(createdBy=="`+caller.Name+`").createdBy`, caller.Name)
			continue
		}
		listed := `{operatorActions(actor: "` + caller.Name + `", eventTypes: ["` + m.event + `"]) {nodes {type reason}}}`
		admin.Await(listed, "operatorActions.nodes.0.type", m.event)
		if strings.Contains(call, `"why"`) {
			admin.Expect(listed, "operatorActions.nodes.0.reason", "why")
		}
	}
	mutations := gjson.Get(admin.Ask(`{__schema {mutationType {fields {name}}}}`).Body, "data.__schema.mutationType.fields.#.name").Array()
	require.NotEmpty(t, mutations)
	for _, name := range mutations {
		assert.True(t, tried[name.String()], "the mutation %s must record an event. Add a call of it to recordedMutations", name)
	}
}
