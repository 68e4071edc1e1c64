package commands_test

import (
	"io"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func keyed(s intake.Submission, key string) intake.Submission {
	s.Key = key
	return s
}

func submitOne(t *testing.T, system *app.System, s intake.Submission) (intake.Submitted, error) {
	t.Helper()
	receipt, err := system.Intake.Submit(t.Context(), systemtest.Operator, []intake.Submission{s})
	if err != nil {
		return intake.Submitted{}, err
	}
	require.Len(t, receipt.Jobs, 1)
	return receipt.Jobs[0], nil
}

func mustSubmit(t *testing.T, system *app.System, s intake.Submission) intake.Submitted {
	t.Helper()
	job, err := submitOne(t, system, s)
	require.NoError(t, err)
	return job
}

func requireCode(t *testing.T, code commands.Code, err error) {
	t.Helper()
	var refusal *commands.Error
	require.ErrorAs(t, err, &refusal)
	require.Equal(t, code, refusal.Code, err)
}

func TestAKeyWithoutAQueueBelongsToItsType(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Options.Types = []processors.Type{{Name: "invoice"}, {Name: "order"}}
		system := rig.Client()
		first := mustSubmit(t, system, keyed(systemtest.Job("invoice", "a"), "4711"))
		assert.Equal(t, first.ID.String(), first.Queue, "the key must not name a queue, which a material may have too")

		again := mustSubmit(t, system, keyed(systemtest.Job("invoice", "a"), "4711"))
		assert.Equal(t, intake.Submitted{ID: first.ID, Queue: first.Queue, Duplicate: true}, again)
		fromSource := keyed(systemtest.Job("invoice", "a"), "4711")
		fromSource.DefaultQueue = "source:inbox"
		assert.Equal(t, first.ID, mustSubmit(t, system, fromSource).ID)

		assert.False(t, mustSubmit(t, system, keyed(systemtest.Job("order", "b"), "4711")).Duplicate)
		assert.False(t, mustSubmit(t, system, keyed(systemtest.Job("invoice", "c", "4711"), "4711")).Duplicate)
		_, err := submitOne(t, system, keyed(systemtest.Job("invoice", "d"), "4711"))
		requireCode(t, commands.KeyReused, err)
		assert.ErrorContains(t, err, `"4711" of job type "invoice" belongs to job `+first.ID.String())
	})
}

func TestAReusedKeyLeavesThePayloadOfAJobWhoseIDWasGiven(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		applied := parts(rig)
		resume := rig.Pause(domain.PausedType, "part")
		// As two nodes with different payloads submit one tick of a schedule.
		large := "q " + strings.Repeat("x", 40_000)
		tick := keyed(part(large), "tick")
		tick.ID = uuid.New()
		rig.Submit(tick)
		tick.Payload.Data = []byte(large + "y")
		_, err := submitOne(t, rig.Client(), tick)
		requireCode(t, commands.KeyReused, err)

		job, err := rig.Client().Reads.FindJob(t.Context(), tick.ID)
		require.NoError(t, err)
		content, err := rig.Client().Reads.Payload(t.Context(), job, 0)
		require.NoError(t, err)
		reader, err := content.Open(t.Context())
		require.NoError(t, err)
		_, err = io.Copy(io.Discard, reader)
		require.NoError(t, err)
		resume()
		rig.Await(domain.Succeeded, tick.ID)
		assert.Equal(t, []string{large}, applied())

		_, err = submitOne(t, rig.Client(), keyed(part(large+"z"), "tick"))
		requireCode(t, commands.KeyReused, err)
		var blobs int
		require.NoError(t, rig.DB.QueryRow(t.Context(), `SELECT count(*) FROM jobledger.blob_holders WHERE job NOT IN ($1, $2)`,
			tick.ID, domain.ConfigurationHolder).Scan(&blobs))
		assert.Zero(t, blobs, "a job that was never made holds nothing")
	})
}
