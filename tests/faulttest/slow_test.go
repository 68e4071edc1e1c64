//go:build unix

package faulttest_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// slowSQL delays one queue's submissions between getting their positions and committing.
const slowSQL = `
	CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.1); RETURN NULL; END';
	CREATE CONSTRAINT TRIGGER dawdle AFTER INSERT ON jobledger.commits INITIALLY DEFERRED
		FOR EACH ROW WHEN (NEW.stream = 'queue-slow' AND NEW.submission) EXECUTE FUNCTION dawdle()`

func TestASlowCommitAmongFastOnesIsMissedByNoReadModel(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	rig := newRig(t, pgtest.URL(t))
	system, other := rig.Client(), rig.Open()
	execute(rig, slowSQL)
	rig.Start(app.NodeOptions{Name: "a", Lease: systemtest.Timeout})

	var slow, fast []uuid.UUID
	for round := 1; round <= 5; round++ {
		var dawdling sync.WaitGroup
		dawdling.Go(func() {
			receipt, err := other.Intake.Submit(t.Context(), systemtest.Operator, steps("slow", round, round))
			if assert.NoError(t, err) {
				slow = append(slow, receipt.Jobs[0].ID)
			}
		})
		for range 10 {
			fast = append(fast, rig.Submit(steps("fast", len(fast)+1, len(fast)+1)...)...)
		}
		dawdling.Wait()
	}
	all := slices.Concat(slow, fast)
	live := rig.Await(domain.Succeeded, all...)

	require.NoError(t, system.Projections.Rebuild(t.Context(), "jobs"))
	rig.Eventually(func(c *assert.CollectT) {
		models, err := system.Reads.Projections(t.Context())
		require.NoError(c, err)
		assert.True(c, slices.ContainsFunc(models, func(p query.Projection) bool { return p.Name == "jobs" && p.Generation > 1 }), fmt.Sprint(models))
	})
	assert.Equal(t, live, rig.Await(domain.Succeeded, all...))
	requireEffects(rig, map[string][]uuid.UUID{"slow": slow, "fast": fast})
}
