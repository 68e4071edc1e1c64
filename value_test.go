package jobledger_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestAValueIsStoredWithoutEscapesForMarkup(t *testing.T) {
	t.Parallel()
	r := withOutbox(systemtest.New(t))
	markup := strings.Repeat("<a>&amp;</a>", 5000)
	seen := make(chan string, 1)
	r.Handle("value", func(_ context.Context, job *processors.Job) error {
		seen <- string(job.Payload.Data)
		return nil
	})
	client := r.client()
	r.Start(app.NodeOptions{Name: "a"})
	for _, key := range []string{"", "key"} {
		jobs, err := client.Submit(t.Context(), jobledger.Job{Type: "value", Value: markup, IdempotencyKey: key})
		require.NoError(t, err)
		r.Await(domain.Succeeded, jobs[0].ID)
		assert.Equal(t, `"`+markup+`"`, <-seen)
	}
}

// Format 1 stored a Value as json.Marshal writes it.
func TestAKeyedValueRepeatsTheBytesOfJSONMarshalByEveryWayIn(t *testing.T) {
	t.Parallel()
	r, ctx := withOutbox(systemtest.New(t)), t.Context()
	r.Handle("value", func(context.Context, *processors.Job) error { return nil })
	client := r.client()
	r.Start(app.NodeOptions{Name: "a"})
	type quoted struct {
		Text string `json:"text,string"`
	}
	for key, value := range map[string]any{
		"plain": "pump", "markup": "<a>&</a>", "quoted": quoted{"<a>"}, "raw": json.RawMessage("\"\u2028\""),
	} {
		job := jobledger.Job{Type: "value", Value: value, Queues: []string{key}, IdempotencyKey: key}
		former := job
		former.Value = nil
		var err error
		former.Payload, err = json.Marshal(value)
		require.NoError(t, err)
		first, err := client.Submit(ctx, former)
		require.NoError(t, err)

		again, err := client.Submit(ctx, job)
		require.NoError(t, err, key)
		assert.Equal(t, jobledger.Submitted{ID: first[0].ID, Queue: key, Duplicate: true}, again[0])
		tx := r.begin()
		_, err = client.SubmitTx(ctx, tx, job)
		require.NoError(t, err)
		require.NoError(t, tx.Commit(ctx))
		r.awaitEmpty()
		assert.Len(t, r.created(key), 1)

		job.Value = "<other>"
		_, err = client.Submit(ctx, job)
		assert.ErrorContains(t, err, "has another payload", key)
	}
	var refused int
	require.NoError(t, r.DB.QueryRow(ctx, `SELECT count(*) FROM jobledger.refused_messages`).Scan(&refused))
	assert.Zero(t, refused, "the outbox took a repeat for a reused key")
}
