package replay_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/processors/matmas/replay"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestAMaterialsPastIsToldFromItsResults(t *testing.T) {
	ctx, rig := t.Context(), systemtest.New(t)
	rig.Options.Types = append(rig.Options.Types, matmas.Type())
	rig.Handle("other", func(context.Context, *processors.Job) error { return nil })
	rig.StartCluster("a")
	for revision := 1; revision <= 3; revision++ {
		message := intake.Submission{Type: matmas.Type().Name, Payload: processors.Payload{Data: sampleidoc.Material("4711", revision)}}
		rig.Await(domain.Succeeded, rig.Submit(message, systemtest.Job("other", "", "4711"))...)
	}
	on := rig.Client().Dependencies
	history := replay.History{Reads: on.Reads, Blobs: on.Blobs, Type: on.Catalog.Type, Caller: auth.Anonymous()}
	present, err := matmas.Find(ctx, rig.DB, "4711")
	require.NoError(t, err)

	first, err := history.Changes(ctx, present, query.Paging{First: 2}, false)
	require.NoError(t, err)
	require.Len(t, first.Items, 2)
	assert.True(t, first.More)
	rest, err := history.Changes(ctx, present, query.Paging{After: first.End}, false)
	require.NoError(t, err)
	require.Len(t, rest.Items, 1)
	assert.EqualValues(t, 3, rest.Items[0].Revision)
	_, err = history.Changes(ctx, &matmas.Material{Number: "1"}, query.Paging{After: first.End}, false)
	require.ErrorIs(t, err, query.ErrBadInput)

	then, err := history.AsOf(ctx, present, first.Items[1].At)
	require.NoError(t, err)
	assert.Equal(t, sampleidoc.Description("4711", 2), then.Description(""))
	before, err := history.AsOf(ctx, present, first.Items[0].At.Add(-time.Hour))
	require.NoError(t, err)
	assert.Nil(t, before)

	history.Caller.Types = []string{"other"}
	require.ErrorAs(t, history.CheckCaller(), new(*auth.ForbiddenError))
	history.Caller.Types = []string{"other", matmas.Type().Name}
	require.NoError(t, history.CheckCaller())
}
