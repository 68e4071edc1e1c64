package httpapi_test

import (
	"context"
	"errors"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/apitest"
)

type brokenIntake struct{ intake.Receiver }

func (brokenIntake) Receive(context.Context, domain.Request, string, []intake.Submission) (intake.Receipt, error) {
	return intake.Receipt{}, errors.New("a secret fault")
}

func TestAnUnknownErrorIsNotBlamedOnTheDatabase(t *testing.T) {
	api := start(t, func(o *httpapi.Options) { o.Intake = brokenIntake{o.Intake} })
	detail := api.As(auth.Operator).Do(http.MethodPost, "/api/jobs/echo", "x").Get("detail")
	assert.Contains(t, detail, "could not complete the request")
	assert.Contains(t, detail, "Send it again")
	assert.NotContains(t, detail, "database")
	assert.NotContains(t, detail, "secret")
}

func TestGraphQLBlamesTheDatabaseOnlyWhenThatFailed(t *testing.T) {
	api := start(t, noAuth)
	for code, want := range map[string]string{"57P03": "the database cannot answer", "22012": "could not complete the request"} {
		_, err := api.DB.Pool().Exec(t.Context(), `
			CREATE OR REPLACE FUNCTION jobledger.lease_view() RETURNS jsonb LANGUAGE plpgsql AS $$ BEGIN RAISE SQLSTATE '`+code+`'; END $$`)
		require.NoError(t, err)
		answer := api.Nobody().Do(http.MethodPost, "/graphql", `{"query": "{ cluster { nodes { name } } }"}`, "Content-Type: application/json")
		assert.Contains(t, answer.Get("errors.0.message"), want)
	}
}

func TestAQueryThatIsPostedIsNotToldAboutIdempotencyKeys(t *testing.T) {
	api := apitest.Start(t, apitest.Options{})
	client := api.As(auth.Operator)
	_, err := api.DB.Pool().Exec(t.Context(), `ALTER TABLE jobledger.tokens RENAME TO gone`)
	require.NoError(t, err)
	answer := client.Do(http.MethodPost, "/graphql", `{"query": "{ __typename }"}`, "Content-Type: application/json")
	assert.Equal(t, http.StatusServiceUnavailable, answer.Status)
	assert.Equal(t, "the node could not complete the request; its log has the cause. Try again", answer.Get("detail"))
}
