package exec_test

import (
	"context"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/reading"
)

type rejectingLog struct{ ledger.Log }

func (rejectingLog) Append(context.Context, []ledger.Entry) ([]ledger.Receipt, error) {
	return nil, ledger.ErrRejected
}

func TestAMutationWhoseAnswerCannotBeRecordedRunsOnceAndGivesNoContent(t *testing.T) {
	registry := &exec.Registry{Recorder: reading.NewRecorder(rejectingLog{})}
	runs := 0
	exec.Root(registry, "Query.nothing", auth.Read, func(context.Context, exec.None) (string, error) { return "", nil })
	exec.Root(registry, "Mutation.tell", auth.Repair, func(ctx context.Context, _ exec.None) (string, error) {
		runs++
		reading.Of(ctx).Job(domain.ReadPayload, reading.Job{ID: uuid.New()})
		return "confidential", nil
	})
	schema, err := build(`type Query { "d" nothing: String } type Mutation { "d" tell: String }`, registry)
	require.NoError(t, err)

	answer := (&fixture{Schema: schema}).run(t.Context(), `mutation {tell}`, "")
	assert.Equal(t, 1, runs)
	assert.NotContains(t, answer, "confidential")
	assert.Equal(t, "UNAVAILABLE", gjson.Get(answer, "errors.0.extensions.code").String())
	assert.Contains(t, answer, "do not repeat it")
}
