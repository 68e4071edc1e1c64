package followups_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestFollowUpsThatCannotBeCreatedShowAsAFailingChannelUntilTheyAre(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	flow(rig)
	rig.StartCluster("a")
	await := func(want channels.Health) (shown channels.Status) {
		rig.Eventually(func(c *assert.CollectT) {
			all, err := rig.Client().Channels.List(t.Context())
			require.NoError(c, err)
			require.Len(c, all, 1)
			shown = all[0]
			assert.Equal(c, want, shown.Health)
		})
		return shown
	}
	_, err := rig.DB.Exec(t.Context(), `ALTER TABLE jobledger.commits ADD CONSTRAINT no_y CHECK (stream <> 'queue-y')`)
	require.NoError(t, err)
	ids := rig.Submit(systemtest.Job("t", "1", "q"), systemtest.Job("t", "2", "q"))
	rig.Await(domain.Succeeded, ids...)
	shown := await(channels.Failing)
	assert.Equal(t, "follow-ups", shown.Kind)
	assert.Contains(t, shown.ErrorSummary, ids[0].String())
	assert.Contains(t, shown.LastError, `"no_y"`)

	_, err = rig.DB.Exec(t.Context(), `ALTER TABLE jobledger.commits DROP CONSTRAINT no_y`)
	require.NoError(t, err)
	await(channels.Healthy)
	assert.Equal(t, []string{"1", "2"}, payloadsIn(t, rig, "y"))
}
