package cli

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
)

func TestAnExportThatIsGoneIsNotWaitedFor(t *testing.T) {
	node := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		export := "null"
		if strings.Contains(string(body), "exportJobs(") {
			export = `{"id": "e1"}`
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"data": {"export": `+export+`}}`)
	}))
	defer node.Close()
	code, _, stderr := runOffline(t, nil, "export", "jobs", "--url", node.URL)
	assert.Equal(t, command.ExitFailure, code)
	assert.Contains(t, stderr, "export e1 is gone")
}
