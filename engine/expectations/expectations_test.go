package expectations_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/expectations"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func expecting(t *testing.T, rig *systemtest.Rig) (store expectations.Store, list func() expectations.Expectation) {
	rig.Handle("orders", func(context.Context, *processors.Job) error { return nil })
	store = rig.Client().Expectations
	require.NoError(t, store.Configure(t.Context(), []expectations.Rule{{Type: "orders", Every: time.Hour}}, nil))
	return store, func() expectations.Expectation {
		all, err := store.List(t.Context())
		require.NoError(t, err)
		require.Len(t, all, 1)
		return all[0]
	}
}

// age makes the rule three and a half hours older.
func age(t *testing.T, rig *systemtest.Rig) {
	_, err := rig.DB.Exec(t.Context(), `UPDATE jobledger.expectations SET configured_at = configured_at - interval '210 minutes'`)
	require.NoError(t, err)
}

func TestAJobThatTheReadModelsLackIsNotMissed(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		store, list := expecting(t, rig)
		age(t, rig)
		rig.Submit(systemtest.Job("orders", "x")) // no node runs
		stalled := list()
		assert.False(t, stalled.Missed)
		assert.Zero(t, stalled.CheckedAt)

		var checking sync.WaitGroup
		checking.Go(func() {
			all, err := store.Check(t.Context())
			if assert.NoError(t, err) {
				assert.False(t, all[0].Missed)
				assert.NotZero(t, all[0].LastArrival)
			}
		})
		rig.Start(app.NodeOptions{Name: "a"})
		checking.Wait()
	})
}

func TestCopiesDuplicatesAndRefusedMessagesAreNoArrivals(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		store, list := expecting(t, rig)
		rig.Start(app.NodeOptions{Name: "a"})
		file := systemtest.Job("orders", "x")
		file.Key = "monday.csv"
		first := rig.Await(domain.Succeeded, rig.Submit(file)...)[0]

		rig.Order((*commands.Commands).Resubmit, first.ID)
		receipt, err := rig.Client().Intake.Submit(t.Context(), systemtest.Operator, []intake.Submission{file})
		require.NoError(t, err)
		require.True(t, receipt.Jobs[0].Duplicate)
		require.NoError(t, rig.Client().Refused.Keep(t.Context(), refused.Message{Type: "orders", Sender: "s", Reason: "no"}))
		_, err = store.Check(t.Context())
		require.NoError(t, err)
		assert.Equal(t, first.CreatedAt, list().LastArrival.UTC())

		second := rig.Await(domain.Succeeded, rig.Submit(systemtest.Job("orders", "y"))...)[0]
		rig.Eventually(func(t *assert.CollectT) { assert.Equal(t, second.CreatedAt, list().LastArrival.UTC()) })
	})
}

func TestOnlyAChangedRuleCountsAnew(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	store, list := expecting(t, rig)
	rig.Start(app.NodeOptions{Name: "a"})
	age(t, rig)
	_, err := store.Check(t.Context())
	require.NoError(t, err)
	before := list()
	require.True(t, before.Missed)

	require.NoError(t, store.Configure(t.Context(), []expectations.Rule{before.Rule}, nil))
	assert.Equal(t, before.MissedSince, list().MissedSince, "a restart")
	require.NoError(t, store.Configure(t.Context(), nil, []string{"orders"}))
	assert.Equal(t, before.MissedSince, list().MissedSince, "the start of a node that does not know the type")
	require.NoError(t, store.Configure(t.Context(), []expectations.Rule{{Type: "orders", Every: 2 * time.Hour}}, nil))
	assert.False(t, list().Missed)

	require.NoError(t, store.Configure(t.Context(), nil, nil))
	expected, err := store.Any(t.Context())
	require.NoError(t, err)
	assert.False(t, expected)
}
