package graphql_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/internal/auth"
)

func TestARefusedCallOfManyMessagesSaysThatNoneIsKept(t *testing.T) {
	operator := running(t).As(auth.Operator)
	answer := operator.Ask(`mutation {submitJobs(jobs: [` + strings.Repeat(`{type: "echo", payload: {text: "x"}} `, 100) +
		`{type: "none", payload: {text: "x"}}]) {position}}`)
	assert.Equal(t, "NOT_FOUND", answer.Code())
	assert.Contains(t, answer.Body, "is not kept among the refused messages, so send all of them again")
	operator.Expect(`{refusedMessages {totalCount}}`, "refusedMessages.totalCount", "0")
}
