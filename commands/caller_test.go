package commands_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestALimitedCallerChangesNothingThatOtherTypesShare(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	rig.Options.Resources = map[string]domain.Limit{"line": {Concurrency: 1}}
	for _, name := range []string{"own", "other"} {
		rig.Handle(name, func(context.Context, *processors.Job) error { return nil })
	}
	ctx := auth.WithPrincipal(t.Context(), auth.Principal{Name: "plant", Role: auth.Admin, Types: []string{"own"}})
	verbs, by := rig.Client().Commands, systemtest.Operator
	forbidden := func(_ commands.Outcome, err error) {
		t.Helper()
		assert.ErrorAs(t, err, new(*auth.ForbiddenError))
	}
	forbidden(verbs.Hold(ctx, "q", by))
	forbidden(verbs.Release(ctx, "q", by))
	forbidden(verbs.Limit(ctx, "line", nil, by))
	forbidden(verbs.Pause(ctx, domain.Switch{What: domain.PausedQueue, Name: "own"}, by))
	forbidden(verbs.Resume(ctx, domain.Switch{What: domain.PausedType, Name: "other"}, by))

	outcome, err := verbs.Pause(ctx, domain.Switch{What: domain.PausedType, Name: "own"}, by)
	require.NoError(t, err)
	assert.EqualValues(t, 1, outcome.Changed)
}
