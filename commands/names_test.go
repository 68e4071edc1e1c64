package commands_test

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestCommandsFindAMaterialsQueueByItsPaddedNumber(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	parts(rig)
	verbs, ctx := rig.Client().Commands, t.Context()
	ids := rig.Submit(part("77777 bad"), part("12 bad"), part("012 bad"))
	assert.Equal(t, []string{"012"}, rig.Await(domain.Failed, ids...)[2].Queues)

	padded := domain.Switch{What: domain.PausedQueue, Name: "000000000000077777"}
	paused, err := verbs.Pause(ctx, padded, systemtest.Operator)
	require.NoError(t, err)
	assert.Equal(t, []string{`no queue "000000000000077777" has a history, so it is taken to mean "77777"`}, paused.Warnings)
	assert.True(t, rig.Cluster().Paused(domain.PausedQueue, "77777"))
	_, err = verbs.Resume(ctx, padded, systemtest.Operator)
	require.NoError(t, err)
	assert.Empty(t, rig.Cluster().Pauses())

	for _, queue := range []string{padded.Name, "012"} {
		archived, err := verbs.Archive(ctx, commands.Order{Request: systemtest.Operator, Selection: domain.Selection{Filter: domain.JobFilter{Queue: queue}}})
		require.NoError(t, err)
		assert.EqualValues(t, 1, archived.Changed)
	}
	rig.Await(domain.Archived, ids[0], ids[2])
	rig.Await(domain.Failed, ids[1])
}

func TestAMisspeltNameIsRefusedOrWarnedOfForEveryCaller(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	verbs, ctx := rig.Client().Commands, t.Context() // of a program that knows no resource
	rig.Options.Resources = map[string]domain.Limit{"mes": {Concurrency: 2}}
	rig.StartCluster("a")

	_, err := verbs.Pause(ctx, domain.Switch{What: domain.PausedResource, Name: "mse"}, systemtest.Operator)
	requireCode(t, commands.NotFound, err)
	assert.ErrorContains(t, err, `The resources are ["mes"]`)
	_, err = verbs.Limit(ctx, "mse", &domain.Limit{Concurrency: 1}, systemtest.Operator)
	requireCode(t, commands.NotFound, err)
	_, err = verbs.Limit(ctx, "mes", &domain.Limit{Concurrency: 1}, systemtest.Operator)
	require.NoError(t, err)

	for s, warning := range map[domain.Switch]string{
		{What: domain.Executor, Name: "b"}:    `there is no node "b"`,
		{What: domain.PausedQueue, Name: "q"}: `the queue "q" has no history`,
	} {
		outcome, err := verbs.Pause(ctx, s, systemtest.Operator)
		require.NoError(t, err)
		require.Len(t, outcome.Warnings, 1)
		assert.Contains(t, outcome.Warnings[0], warning)
	}
	for _, selection := range []domain.Selection{
		{Filter: domain.JobFilter{States: []domain.State{"failed"}}},
		{IDs: []uuid.UUID{}, Filter: domain.JobFilter{Queue: "q"}},
	} {
		_, err = verbs.Archive(ctx, commands.Order{Request: systemtest.Operator, Selection: selection})
		requireCode(t, commands.Invalid, err)
	}
}
