package graphql_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/auth"
)

func TestACountThatTakesTooLongIsRefusedAndEndsInTheDatabase(t *testing.T) {
	api := running(t)
	op, pool := api.As(auth.Operator), api.DB.Pool()
	op.Await(job(op.Submit("echo?queue=q1", "x"), "state"), "job.state", "SUCCEEDED")
	const counted, listed = `{jobs(filter: {queuePrefix: "q"}) {totalCount}}`, `{jobs(filter: {queuePrefix: "q"}) {nodes {queue}}}`

	// The count reads the queues' counters, and the list does not.
	slow, err := pool.Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = slow.Rollback(t.Context()) }()
	_, err = slow.Exec(t.Context(), `LOCK TABLE jobledger.queues`)
	require.NoError(t, err)
	answer := op.Ask(counted)
	assert.Equal(t, "LIMIT_EXCEEDED", answer.Code())
	assert.Contains(t, answer.Body, "leave totalCount out")
	op.Await(listed, "jobs.nodes.0.queue", "q1")
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		var left int
		require.NoError(c, pool.QueryRow(t.Context(), `
			SELECT count(*) FROM pg_stat_activity
			WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%sum(jobs)%'`).Scan(&left))
		assert.Zero(c, left)
	}, time.Minute, 50*time.Millisecond)

	require.NoError(t, slow.Rollback(t.Context()))
	op.Await(counted, "jobs.totalCount", "1")
}
