package commands_test

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func resubmit(rig *systemtest.Rig, order commands.Order, ids ...uuid.UUID) commands.Outcome {
	rig.T.Helper()
	order.Request, order.IDs = systemtest.Operator, ids
	outcome, err := rig.Client().Commands.Resubmit(rig.T.Context(), order)
	require.NoError(rig.T, err)
	return outcome
}

func requireSuperseded(t *testing.T, outcome commands.Outcome, job, by uuid.UUID) {
	t.Helper()
	require.Len(t, outcome.Refused, 1)
	assert.Equal(t, job.String(), outcome.Refused[0].ID)
	assert.Equal(t, by, outcome.Refused[0].SupersededBy)
}

func awaitApplied(rig *systemtest.Rig, applied func() []string, want ...string) {
	rig.T.Helper()
	rig.Eventually(func(t *assert.CollectT) { assert.GreaterOrEqual(t, len(applied()), len(want)) })
	require.Equal(rig.T, want, applied())
}

func TestASupersededJobIsResubmittedOnlyWithTheLaterOnesOrByLeave(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		applied := parts(rig)
		ids := rig.Submit(part("q 1"), part("q 2"), part("q 3"))
		rig.Await(domain.Succeeded, ids...)

		outcome := resubmit(rig, commands.Order{}, ids[0])
		requireSuperseded(t, outcome, ids[0], ids[2])
		assert.Zero(t, outcome.Changed)
		outcome = resubmit(rig, commands.Order{DryRun: true}, ids[0], ids[2])
		requireSuperseded(t, outcome, ids[0], ids[1])
		assert.EqualValues(t, 1, outcome.Changed)

		for range 2 { // neither the job selected with it nor their copies supersede a job
			assert.EqualValues(t, 2, resubmit(rig, commands.Order{}, ids[1], ids[2]).Changed)
		}
		assert.EqualValues(t, 3, resubmit(rig, commands.Order{WithLater: true}, ids[0]).Changed, "each later message once, not each copy")
		stale := resubmit(rig, commands.Order{AllowStale: true}, ids[0])
		require.Len(t, stale.Warnings, 1)
		assert.Contains(t, stale.Warnings[0], "may undo it")
		assert.EqualValues(t, 1, resubmit(rig, commands.Order{}, ids[2]).Changed, "the copy of an older job brings no news")
		awaitApplied(rig, applied, "q 1", "q 2", "q 3", "q 2", "q 3", "q 2", "q 3", "q 1", "q 2", "q 3", "q 1", "q 3")
	})
}

func TestOnlyAJobOfTheTypeThatRunsSupersedes(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	rig.Options.Types = []processors.Type{{Name: "other"}}
	parts(rig)
	ids := rig.Submit(part("q 1"), part("q bad"), part("q waits"), systemtest.Job("other", "x", "q"))
	rig.Await(domain.Failed, ids[1])
	dry := commands.Order{DryRun: true}
	requireSuperseded(t, resubmit(rig, dry, ids[0]), ids[0], ids[2])
	rig.Order((*commands.Commands).Archive, ids[2])
	requireSuperseded(t, resubmit(rig, dry, ids[0]), ids[0], ids[1])

	together := resubmit(rig, dry, ids[0], ids[1])
	assert.Zero(t, together.Changed, "a selected job that is not copied supersedes all the same")
	rig.Order((*commands.Commands).Archive, ids[1])
	assert.EqualValues(t, 1, resubmit(rig, dry, ids[0]).Changed)
}

func TestWhatSupersedesAUnitInOneQueueBearsOnItsOthers(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	applied := parts(rig)
	ids := rig.Submit(part("a 1"), systemtest.Job("part", "a and b", "b"), part("b 2"))
	rig.Await(domain.Succeeded, ids...)
	outcome := resubmit(rig, commands.Order{}, ids[0], ids[1])
	assert.Zero(t, outcome.Changed)
	assert.EqualValues(t, 2, outcome.RefusedCount)
	resubmit(rig, commands.Order{WithLater: true}, ids[0])
	awaitApplied(rig, applied, "a 1", "a and b", "b 2", "a 1", "a and b", "b 2")
}

func TestARefusedMessageDoesNotUndoALaterOne(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		applied := parts(rig)
		system, ctx := rig.Client(), t.Context()
		rig.Submit(part("q earlier"))
		for _, s := range []intake.Submission{part("garbage"), keyed(systemtest.Job("prat", "q resent"), "k")} {
			_, err := system.Intake.Receive(ctx, systemtest.Operator, "http", []intake.Submission{s})
			require.Error(t, err)
		}
		later := rig.Submit(keyed(part("q resent"), "k"))
		kept, err := system.Refused.List(ctx, nil, 0, 10)
		require.NoError(t, err)

		mending := commands.Mending{Request: systemtest.Operator, Message: kept[0].ID, Payload: &processors.Payload{Data: []byte("q mended")}}
		_, err = system.Commands.SubmitRefused(ctx, mending)
		requireCode(t, commands.Superseded, err)
		assert.ErrorContains(t, err, later[0].String())
		mending.AllowStale = true
		first, err := system.Commands.SubmitRefused(ctx, mending)
		require.NoError(t, err)
		mending.AllowStale = false
		again, err := system.Commands.SubmitRefused(ctx, mending)
		require.NoError(t, err)
		assert.Equal(t, []commands.Submitted{{ID: first.Jobs[0].ID, Queue: "q", Duplicate: true}}, again.Jobs)

		resent, err := system.Commands.SubmitRefused(ctx, commands.Mending{Request: systemtest.Operator, Message: kept[1].ID, Type: "part"})
		require.NoError(t, err, "a duplicate undoes nothing")
		assert.Equal(t, []commands.Submitted{{ID: later[0], Queue: "q", Duplicate: true}}, resent.Jobs)
		awaitApplied(rig, applied, "q earlier", "q resent", "q mended")
	})
}
