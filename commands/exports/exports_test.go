package exports_test

import (
	"context"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/exports"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestACallerHasFiveExportsAtMostAndCancelsOnlyTheirOwn(t *testing.T) {
	rig := systemtest.New(t)
	rig.Options.Types = append(rig.Options.Types, export.Type(func() export.Source { return export.Source{} }))
	rig.StartCluster("a")
	rig.Pause(domain.PausedType, export.TypeName)
	on := rig.Client().Dependencies
	as := func(name string) context.Context {
		return auth.WithPrincipal(t.Context(), auth.Principal{Name: name, Role: auth.Viewer, Types: []string{"own"}})
	}
	start := func(name string) (uuid.UUID, error) {
		_, err := on.Reads.CatchUp(t.Context())
		require.NoError(t, err)
		return exports.Start(as(name), on, export.Request{Subject: export.Jobs, Format: "csv"})
	}
	var last uuid.UUID
	for range 5 {
		id, err := start("first")
		require.NoError(t, err)
		last = id
	}
	_, err := start("first")
	var refusal *commands.Error
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, exports.TooMany, refusal.Code)
	_, err = start("second")
	require.NoError(t, err)

	require.ErrorAs(t, exports.Cancel(as("second"), on, last), new(*auth.ForbiddenError))
	require.NoError(t, exports.Cancel(as("first"), on, last))
	rig.Await(domain.Archived, last)
	_, err = start("first")
	require.NoError(t, err)
}
