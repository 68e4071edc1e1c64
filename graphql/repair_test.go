package graphql_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/auth"
)

func TestAPreviewRefusesWhatTheArchiveWould(t *testing.T) {
	op := running(t).As(auth.Operator)
	tooMany, err := json.Marshal(slices.Repeat([]string{uuid.NewString()}, 10_001))
	require.NoError(t, err)
	for variables, cause := range map[string]string{
		`{}`:                                    "every job",
		`{"filter": {"search": " "}}`:           "every job",
		`{"ids": [], "filter": {"queue": "q"}}`: "not by both",
		`{"ids": ` + string(tooMany) + `}`:      "10001 ids",
	} {
		for _, operation := range []string{
			`query($ids: [ID!], $filter: JobFilter) {archivePreview(ids: $ids, filter: $filter) {complete}}`,
			`mutation($ids: [ID!], $filter: JobFilter) {archiveJobs(ids: $ids, filter: $filter, reason: "r", dryRun: true) {changed}}`,
		} {
			answer := op.Do(http.MethodPost, "/graphql", fmt.Sprintf(`{"query": %q, "variables": %s}`, operation, variables), "Content-Type: application/json")
			assert.Equal(t, "BAD_INPUT", answer.Code(), "%s %.50s", operation, variables)
			assert.Contains(t, answer.Body, cause, operation)
		}
	}
}
