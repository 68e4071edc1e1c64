package agents_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestTakingBackNeedsAllTypesAReasonAndAKnownAgent(t *testing.T) {
	system := systemtest.New(t).Client()
	limited := auth.WithPrincipal(t.Context(), auth.Principal{Role: auth.Admin, Types: []string{"own"}})
	_, err := system.Agents.TakeBack(limited, system.Catalog, "plant", systemtest.Operator)
	require.ErrorAs(t, err, new(*auth.ForbiddenError))

	for reason, code := range map[string]commands.Code{" ": commands.Invalid, "it burnt down": commands.NotFound} {
		_, err := system.Agents.TakeBack(t.Context(), system.Catalog, "plant", domain.Request{Actor: "operator", Reason: reason})
		var refusal *commands.Error
		require.ErrorAs(t, err, &refusal)
		assert.Equal(t, code, refusal.Code)
	}
}
