package graphql_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
)

func TestAStallIsDatedFromItsPresentCause(t *testing.T) {
	causes := []string{"the press is jammed", "the press is jammed", "the oil is low", "the oil is low"}
	api := running(t, processors.Type{
		Name: "press", Attempts: len(causes), Backoff: 5 * time.Millisecond,
		Processor: processors.Func(func(_ context.Context, job *processors.Job) error {
			cause := causes[min(job.Attempt, len(causes))-1]
			return processors.WithSummary(errors.New(cause), cause)
		}),
	})
	op := api.As(auth.Operator)
	id := op.Submit("press?queue=q", "x")
	op.Await(job(id, "state"), "job.state", "FAILED")
	failures := op.Ask(job(id, "events {nodes {type at}}"))
	failedAt := func(nth string) string { return failures.Get(`data.job.events.nodes.#(type=="JobFailed")#.at|` + nth) }
	require.NotEqual(t, failedAt("0"), failedAt("2"))

	const stalls, first = `{stalls {cause since}}`, "stalls.0.[cause,since]"
	want := `["the oil is low","` + failedAt("2") + `"]`
	op.Await(stalls, first, want)
	api.As(auth.Viewer, "press").Await(stalls, first, want)

	groups, err := api.Waiting.Stalls(t.Context())
	require.NoError(t, err)
	began, err := time.Parse(time.RFC3339Nano, failedAt("0"))
	require.NoError(t, err)
	assert.WithinDuration(t, began, groups[0].FailingSince, 0, "alerts count from the first failure")
}
