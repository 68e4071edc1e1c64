package ledger_test

import (
	"bytes"
	"context"
	"errors"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestALaterReleaseUpcastsAStoredEventAndLeavesItAsItIs(t *testing.T) {
	database := systemtest.New(t)
	database.Handle("press", func(context.Context, *processors.Job) error { return processors.Permanent(errors.New("jammed")) })
	release := func(t *testing.T) *systemtest.Rig {
		rig := &systemtest.Rig{T: t, DB: database.DB, Options: database.Options}
		rig.Start(app.NodeOptions{Name: "a", Lease: 10 * time.Second})
		return rig
	}
	var id uuid.UUID
	t.Run("the old release", func(t *testing.T) {
		rig := release(t)
		id = rig.Submit(systemtest.Job("press", "", "q"))[0]
		rig.Await(domain.Failed, id)
	})
	ledger.RaiseVersion(t, "JobFailed", func(data jsontext.Value) (jsontext.Value, error) {
		return bytes.Replace(data, []byte(`"error":"`), []byte(`"error":"unclassified: `), 1), nil
	})
	t.Run("the new release", func(t *testing.T) {
		rig := release(t)
		require.NoError(t, rig.Client().Projections.Rebuild(t.Context(), "jobs"))
		rig.Eventually(func(t *assert.CollectT) {
			assert.Equal(t, "unclassified: jammed", rig.Await(domain.Failed, id)[0].Error)
		})
		rig.Order((*commands.Commands).Restart, id)
		assert.Equal(t, "jammed", rig.Await(domain.Failed, id)[0].Error)
	})
	var stored []string
	require.NoError(t, database.DB.QueryRow(t.Context(),
		`SELECT array_agg((e ->> 'v') || ' ' || (e #>> '{data,error}') ORDER BY position)
		FROM jobledger.commits, jsonb_array_elements(events::jsonb) e WHERE e ->> 'type' = 'JobFailed'`).Scan(&stored))
	assert.Equal(t, []string{"1 jammed", "2 jammed"}, stored)
}
