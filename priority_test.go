package jobledger_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestSubmitAndSubmitTxGiveAJobItsOwnPriorityOrItsTypes(t *testing.T) {
	t.Parallel()
	r := withOutbox(systemtest.New(t))
	r.Start(app.NodeOptions{Name: "node"})
	client := r.client(processors.Type{Name: "unknown-to-the-node", Priority: domain.LowPriority})
	jobs := []jobledger.Job{{Type: "unknown-to-the-node"}, {Type: "unknown-to-the-node", Priority: domain.NormalPriority}}

	direct, err := client.Submit(t.Context(), jobs...)
	require.NoError(t, err)
	tx := r.begin()
	staged, err := client.SubmitTx(t.Context(), tx, jobs...)
	require.NoError(t, err)
	require.NoError(t, tx.Commit(t.Context()))
	for _, made := range [][]jobledger.Submitted{direct, staged} {
		stored := r.Await(domain.Queued, made[0].ID, made[1].ID)
		assert.Equal(t, domain.LowPriority, stored[0].Priority)
		assert.Equal(t, domain.NormalPriority, stored[1].Priority)
	}

	_, err = client.Submit(t.Context(), jobledger.Job{Type: "line", Priority: 7})
	assert.ErrorContains(t, err, "the priority is 7")
}
