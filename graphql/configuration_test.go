package graphql_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/settings"
	"github.com/jobledger/jobledger/tests/apitest"
)

func TestEachCallerSeesTheirPartOfTheConfiguration(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{}).StartNode(app.NodeOptions{Describe: func(settings.Key) *configuration.Draft {
		draft := configuration.NewDraft()
		draft.JobTypes["echo"] = configuration.JobType{Processor: "route", Acknowledge: "other", Then: []configuration.Route{
			{Type: "other", Send: "payload"}, {Type: "SAP-I-01", When: configuration.Value{Text: ".a"}, Send: "output"},
		}}
		draft.JobTypes["other"] = configuration.JobType{Processor: "http"}
		draft.Tables["prices"] = configuration.Table{Rows: map[string]string{"bolt": "3", "nut": "2"}}
		draft.Scripts["other"] = []byte("true")
		return draft
	}})
	viewer, auditor, limited := api.As(auth.Viewer), api.As(auth.Auditor), api.As(auth.Admin, "echo", "SAP-I-01")

	const types = `{runningJobTypes {name processor acknowledge routes {target when send}}}`
	const toMaterials = `{"target":"SAP-I-01","when":".a","send":"output"}`
	viewer.Expect(types, "runningJobTypes", `[{"name":"echo","processor":"route","acknowledge":"other","routes":[{"target":"other","when":null,"send":"payload"},`+
		toMaterials+`]},{"name":"other","processor":"http","acknowledge":null,"routes":[]}]`)
	limited.Expect(types, "runningJobTypes", `[{"name":"echo","processor":"route","acknowledge":null,"routes":[`+toMaterials+`]}]`)

	const rows = `{configurations {nodes {differences(first: 1, after: "1") {totalCount nodes {setting row change new}}}}}`
	auditor.Expect(rows, "configurations.nodes.0.differences", `{"totalCount":2,"nodes":[{"setting":"tables.prices","row":"nut","change":"ADDED","new":"2"}]}`)
	viewer.Expect(rows, "configurations.nodes.0.differences.nodes", `[{"setting":"tables.prices","row":null,"change":"ADDED","new":null}]`)
	differences := pagedList{auditor, `{configuration(version: 1) {differences(%s) {%s}}}`, "configuration.differences", "row"}
	differences.walk(t, []string{"bolt", "nut"}, 1, "")
	const script = `{configuration(version: 1) {script(jobType: "other")}}`
	auditor.Expect(script, "configuration.script", "dHJ1ZQ==")
	assert.Equal(t, "FORBIDDEN", viewer.Ask(script).Code())
	guess := `{configuration(version: 1) {differences(setting: "tables.prices[guess]") {totalCount}}}`
	assert.Equal(t, "FORBIDDEN", viewer.Ask(guess).Code())
	auditor.Expect(guess, "configuration.differences.totalCount", "0")
	assert.Equal(t, "FORBIDDEN", limited.Ask(script).Code())
	assert.Equal(t, "FORBIDDEN", limited.Ask(rows).Code())
	assert.Equal(t, "BAD_INPUT", viewer.Ask(`{configurations(after: "x") {totalCount}}`).Code())

	_, err := api.Tokens.Create(t.Context(), auth.Principal{Name: "sap", Role: auth.Submitter}, domain.Request{Actor: auth.LocalActor()})
	require.NoError(t, err)
	viewer.Await(`{operatorActions {nodes {type}}}`, "operatorActions.nodes.#.type", `["TokenCreated","ConfigurationChanged"]`)
	limited.Expect(`{operatorActions {nodes {type}}}`, "operatorActions.nodes", `[]`)
	limited.Await(job(limited.Submit("echo", "x"), "configurationVersion"), "job.configurationVersion", "1")
}
