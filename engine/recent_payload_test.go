package engine_test

import (
	"context"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestANodesCopyOfAPayloadItHasStoredIsItsOwnAndHidesNoAlteration(t *testing.T) {
	t.Parallel()
	rig, ctx := systemtest.New(t), t.Context()
	payload := strings.Repeat("pump ", 10_000)
	seen := make(chan string, 1)
	rig.Handle("work", func(_ context.Context, job *processors.Job) error {
		seen <- string(job.Payload.Data)
		return nil
	})
	node := rig.Start(app.NodeOptions{Name: "a"})
	resume := rig.Pause(domain.PausedType, "work")
	submit := func() uuid.UUID {
		job := systemtest.Job("work", payload, "q")
		receipt, err := node.System.Intake.Submit(ctx, systemtest.Operator, []intake.Submission{job})
		require.NoError(t, err)
		clear(job.Payload.Data)
		return receipt.Jobs[0].ID
	}
	id := submit()
	resume()
	rig.Await(domain.Succeeded, id)
	assert.Equal(t, payload, <-seen)

	rig.Pause(domain.PausedType, "work")
	submit()
	_, err := rig.DB.Exec(ctx, `UPDATE jobledger.blob_pieces SET data = 'other', compressed = false`)
	require.NoError(t, err)
	_, err = ledger.ReadContent(ctx, node.System.Dependencies.Blobs, ledger.DescribePayload("", []byte(payload)), nil)
	assert.ErrorIs(t, err, ledger.ErrAltered)
}
