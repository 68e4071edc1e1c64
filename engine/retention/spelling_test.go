package retention_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestALegalHoldCoversBothSpellingsOfAMaterial(t *testing.T) {
	t.Parallel()
	r := start(systemtest.New(t), false)
	r.run(job("brief", "a", "77777"), job("brief", "b", "000000000000000012"), job("brief", "c", "12"), job("brief", "d", "free"))
	verbs := r.Client().Commands
	for _, queue := range []string{"000000000000077777", "12"} {
		held, err := verbs.Hold(r.ctx, queue, systemtest.Operator)
		require.NoError(t, err)
		require.EqualValues(t, 1, held.Changed)
	}
	assert.Equal(t, 1, r.delete().Jobs)
	assert.Zero(t, r.live("queue-free"))

	released, err := verbs.Release(r.ctx, "000000000000000012", systemtest.Operator)
	require.NoError(t, err)
	require.EqualValues(t, 1, released.Changed)
	assert.Equal(t, 2, r.delete().Jobs)
	assert.NotZero(t, r.live("queue-77777"))
}
