package graphql_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/apitest"
)

// The usual sets of roles.
const (
	anyone    = "submitter viewer auditor operator admin agent"
	readers   = "viewer auditor operator admin"
	auditors  = "auditor operator admin"
	operators = "operator admin"
	admins    = "admin"
)

// noJob is an id, in quotes, that no job has.
const noJob = `"00000000-0000-7000-8000-000000000000"`

// admitted lists valid operations with one root field each, under the roles that may run them.
// For those roles an operation may still fail for another reason, such as NOT_FOUND.
var admitted = map[string][]string{
	anyone: {
		`{viewer {name}}`,
		`{jobTypes}`,
	},
	readers: {
		`{job(id: ` + noJob + `) {id}}`,
		`{jobs {totalCount}}`,
		`{stats {count}}`,
		`{trace(id: ` + noJob + `) {id}}`,
		`{traces {more}}`,
		`{flows {refused}}`,
		`{history(queues: "q") {nodes {type}}}`,
		`{stalls {cause}}`,
		`{waits {cause}}`,
		`{backlogs {type}}`,
		`{queue(name: "q") {name}}`,
		`{queues {totalCount}}`,
		`{cluster {position}}`,
		`{projections {name}}`,
		`{material(number: "1") {number}}`,
		`{activity {start}}`,
		`{operatorActions {nodes {type}}}`,
		`{audit {publicKey}}`,
		`{auditCheckpoint {text}}`,
		`{materials {nodes {number}}}`,
		`{channels{name}}`,
		`{refusedMessages{totalCount}}`,
		`{refusedMessage(id:"x"){id}}`,
		`{export(id: ` + noJob + `) {id}}`,
		`mutation {cancelExport(id: ` + noJob + `) {id}}`,
		`mutation {exportJobs(format: CSV) {id}}`,
		`mutation {exportMaterials(format: XLSX) {id}}`,
		`{expectations {type}}`,
		`{heldBackTypes {type}}`,
		`{holds {queue}}`,
		`{configurations {totalCount}}`,
		`{configuration(version: 1) {node}}`,
		`{runningJobTypes {name}}`,
		`{resources{name}}`,
		`{agents{name}}`,
		`{schedules {name}}`,
		`{housekeeping {name}}`,
		`subscription {events(after: "0") {type}}`,
	},
	"submitter operator admin": {
		`mutation {submitJobs(jobs: {type: "echo", payload: {base64: "eA=="}}) {position}}`,
	},
	operators: {
		`mutation {restartJobs(ids: ` + noJob + `) {changed}}`,
		`mutation {cancelJobs(ids: ` + noJob + `) {changed}}`,
		`mutation {archiveJobs(ids: ` + noJob + `, reason: "r") {changed}}`,
		`mutation {pause(what: QUEUE, name: "q") {changed}}`,
		`mutation {resume(what: QUEUE, name: "q") {changed}}`,
		`mutation{submitRefusedMessage(id:"x"){position}}`,
		`mutation{discardRefusedMessages(ids:[])}`,
		`mutation{takeBackJobs(agent:"x",reason:"x"){changed}}`,
		`mutation{limitResource(name:"x"){changed}}`,
		`mutation{resetResource(name:"x"){changed}}`,
		`{archivePreview(ids:[]){complete}}`,
		`mutation {runSchedule(name: "none") {position}}`,
		`mutation {runHousekeeping(task: "restart") {position}}`,
		`mutation {reindexJobs(type: "echo") {changed}}`,
		`mutation {editJob(id: ` + noJob + `, payload: {text: "x"}, reason: "r") {changed}}`,
		`mutation {resubmitJobs(ids: ` + noJob + `, reason: "r") {changed}}`,
	},
	admins: {
		`mutation {rebuildProjection(name: "jobs") {name}}`,
		`mutation {rotateAuditKey {publicKey}}`,
		`mutation {holdQueue(name: "q", reason: "r") {changed}}`,
		`mutation {releaseQueue(name: "q") {changed}}`,
	},
	auditors: {
		`{rehearse(configuration: {text: ""}) {jobs}}`,
		`{refusedMessagePiece(id:"x",start:0)}`,
		`{reads {nodes {actor}}}`,
	},
}

func TestEachRootFieldAdmitsItsRolesAndNoOther(t *testing.T) {
	rolesOf := map[string][]string{}
	for roles, operations := range admitted {
		for _, operation := range operations {
			rolesOf[operation] = strings.Fields(roles)
		}
	}
	api := running(t)
	for _, role := range auth.Roles() {
		client := api.As(role)
		for operation, roles := range rolesOf {
			var answer apitest.Answer
			if strings.HasPrefix(operation, "subscription") {
				answer = client.Subscribe(operation).Next()
			} else {
				answer = client.Ask(operation)
			}
			if slices.Contains(roles, string(role)) {
				assert.NotContains(t, []string{"FORBIDDEN", "INTERNAL", "GRAPHQL_PARSE_FAILED", "GRAPHQL_VALIDATION_FAILED"}, answer.Code(), "%s: %s: %s", role, operation, answer.Body)
			} else {
				assert.Equal(t, "FORBIDDEN", answer.Code(), "%s: %s: %s", role, operation, answer.Body)
			}
		}
	}
	tried := map[string]bool{}
	for operation := range rolesOf {
		assert.Equal(t, http.StatusUnauthorized, api.Nobody().Ask(operation).Status, operation)
		document, err := parser.ParseQuery(&ast.Source{Input: operation})
		require.NoError(t, err, operation)
		root := document.Operations[0]
		require.Len(t, root.SelectionSet, 1, operation)
		tried[string(root.Operation)+" "+root.SelectionSet[0].(*ast.Field).Name] = true
	}
	roots := api.As(auth.Viewer).Ask(`{__schema {query: queryType {fields {name}} mutation: mutationType {fields {name}} subscription: subscriptionType {fields {name}}}}`)
	require.NotEmpty(t, roots.Get("data.__schema.query.fields"))
	for kind, root := range gjson.Get(roots.Body, "data.__schema").Map() {
		for _, name := range root.Get("fields.#.name").Array() {
			assert.True(t, tried[kind+" "+name.String()], "the %s %s has no row in the table of roles: add one to admitted", kind, name)
		}
	}
}
