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

var admitted = map[string][]string{}

// admits adds rows to the table of roles: valid operations with one root field each, which exactly
// these roles may run. A feature calls it from its own test file, as `var _ = admits(readers, …)`.
// For those roles an operation may still fail for another reason, such as NOT_FOUND.
func admits(roles string, operations ...string) struct{} {
	for _, operation := range operations {
		admitted[operation] = strings.Fields(roles)
	}
	return struct{}{}
}

var (
	_ = admits(anyone, `{viewer {name}}`, `{jobTypes}`)
	_ = admits(readers, `{job(id: `+noJob+`) {id}}`, `{jobs {totalCount}}`, `{stats {count}}`, `{stalls {cause}}`, `{waits {cause}}`, `{queue(name: "q") {name}}`,
		`{queues {totalCount}}`, `{cluster {position}}`, `{projections {name}}`, `{material(number: "1") {number}}`)
	_ = admits("submitter operator admin", `mutation {submitJobs(jobs: {type: "echo", payload: {base64: "eA=="}}) {position}}`)
	_ = admits(operators, `mutation {restartJobs(ids: `+noJob+`) {changed}}`, `mutation {cancelJobs(ids: `+noJob+`) {changed}}`,
		`mutation {archiveJobs(ids: `+noJob+`, reason: "r") {changed}}`,
		`mutation {pause(what: QUEUE, name: "q") {changed}}`, `mutation {resume(what: QUEUE, name: "q") {changed}}`)
	_ = admits(admins, `mutation {rebuildProjection(name: "jobs") {name}}`)
)

func TestEachRootFieldAdmitsItsRolesAndNoOther(t *testing.T) {
	api := running(t)
	for _, role := range auth.Roles() {
		client := api.As(role)
		for operation, roles := range admitted {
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
	for operation := range admitted {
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
			assert.True(t, tried[kind+" "+name.String()], "the %s %s has no row in the table of roles: add one with admits", kind, name)
		}
	}
}
