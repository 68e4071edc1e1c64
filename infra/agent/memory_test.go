package agent_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestALargeCallThatFindsNoMemoryIsToldToComeAgain(t *testing.T) {
	t.Parallel()
	system, routes := systemtest.New(t).Client(), http.NewServeMux()
	routes.Handle(agents.Path+"{call}", agent.NewHub(system.Dependencies, system.Agents, nil, system.Logger))
	caller := auth.Principal{Name: "plant", Role: auth.Agent}
	call := func() (int, string) {
		body := strings.NewReader(strings.Repeat(" ", 2<<20) + "{}")
		answer := httptest.NewRecorder()
		routes.ServeHTTP(answer, httptest.NewRequestWithContext(auth.WithPrincipal(t.Context(), caller), http.MethodPost, agents.Path+"submit", body))
		text, err := io.ReadAll(answer.Body)
		require.NoError(t, err)
		return answer.Code, string(text)
	}
	taken := system.Dependencies.Memory.Body(caller, time.Second)
	require.NoError(t, taken.Reserve(t.Context(), 1<<40))
	status, text := call()
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.Contains(t, text, "as much as its memory allows")

	taken.Release()
	_, text = call()
	assert.Contains(t, text, "agent's name", "the call was read")
}
