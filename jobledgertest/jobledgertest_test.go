package jobledgertest_test

import (
	"context"
	"errors"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/jobledgertest"
	"github.com/jobledger/jobledger/processors"
)

// These tests import nothing internal, as a user's cannot.

func TestMain(m *testing.M) { jobledgertest.Main(m) }

type order struct{ Customer, Item string }

// ship fails until a test has made its table.
var ship = processors.Type{
	Name: "ship", Attempts: 2,
	Queue: processors.JSONQueue(func(o order) string { return o.Customer }),
	Processor: processors.JSON(func(ctx context.Context, job *processors.Job, o order) error {
		tx, err := job.Tx(ctx)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `INSERT INTO public.shipments VALUES ($1)`, o.Item); err != nil {
			return err
		}
		return job.SetJSONResult("shipped " + o.Item)
	}),
}

func makeTable(t *testing.T, rig *jobledgertest.Rig) {
	_, err := rig.DB.Exec(t.Context(), `CREATE TABLE public.shipments (item text)`)
	require.NoError(t, err)
}

func TestARunGivesItsQueueResultAndEffect(t *testing.T) {
	rig := jobledgertest.Start(t, ship)
	makeTable(t, rig)
	outcome := rig.Run(jobledger.Job{Type: "ship", Value: order{"acme", "pump"}})
	assert.Equal(t, jobledger.Status{State: domain.Succeeded, Attempts: 1}, outcome.Status)
	assert.Equal(t, "acme", outcome.Queue)
	assert.JSONEq(t, `"shipped pump"`, string(outcome.Result))
	var items []string
	require.NoError(t, rig.DB.QueryRow(t.Context(), `SELECT array_agg(item) FROM public.shipments`).Scan(&items))
	assert.Equal(t, []string{"pump"}, items)
}

func TestAProgramRestartsAFailedJob(t *testing.T) {
	rig := jobledgertest.Start(t, ship)
	failed := rig.Run(jobledger.Job{Type: "ship", Value: order{"acme", "pump"}})
	assert.Equal(t, domain.Failed, failed.State)
	assert.Equal(t, 2, failed.Attempts)
	assert.Contains(t, failed.Error, "shipments")
	assert.Empty(t, failed.Result)
	counts, err := rig.Client.Counts(t.Context(), "ship")
	require.NoError(t, err)
	assert.EqualValues(t, 1, counts[domain.Failed])

	makeTable(t, rig)
	outcome, err := rig.Client.Commands().Restart(t.Context(), commands.Order{
		Request:   domain.Request{Actor: "night shift", Reason: "the table is there"},
		Selection: domain.Selection{Filter: domain.JobFilter{Type: "ship"}},
	})
	require.NoError(t, err)
	assert.EqualValues(t, 1, outcome.Changed)
	status, err := rig.Client.Wait(t.Context(), failed.ID)
	require.NoError(t, err)
	assert.Equal(t, domain.Succeeded, status.State)
	assert.Empty(t, status.Error)
}

func TestARefusalHasACode(t *testing.T) {
	client := jobledgertest.Start(t, ship).Client
	code := func(err error) commands.Code {
		refusal, ok := errors.AsType[*commands.Error](err)
		require.True(t, ok, err)
		return refusal.Code
	}
	_, err := client.Submit(t.Context(), jobledger.Job{Type: "ship", Payload: []byte("no JSON")})
	assert.Equal(t, commands.Invalid, code(err))
	_, err = client.Submit(t.Context(), jobledger.Job{Type: "bill"})
	assert.Equal(t, commands.NotFound, code(err))
	_, err = client.Status(t.Context(), uuid.New())
	assert.Equal(t, commands.NotFound, code(err))
}
