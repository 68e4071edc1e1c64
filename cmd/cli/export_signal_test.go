//go:build unix

package cli

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
)

// The signal goes to the whole process, so this test must not be parallel.
func TestCtrlCCancelsAnExportAndLeavesNoFile(t *testing.T) {
	for moment, request := range map[string]string{"as it starts": "exportJobs(", "while it runs": "progress"} {
		t.Run(moment, func(t *testing.T) {
			var interrupt sync.Once
			var cancelled atomic.Bool
			node := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				switch asked := string(body); {
				case strings.Contains(asked, request):
					interrupt.Do(func() { assert.NoError(t, syscall.Kill(os.Getpid(), syscall.SIGINT)) })
				case strings.Contains(asked, "cancelExport"):
					cancelled.Store(strings.Contains(asked, `"e1"`))
				}
				w.Header().Set("Content-Type", "application/json")
				_, _ = io.WriteString(w, `{"data": {"export": {"id": "e1", "state": "RUNNING"}}}`)
			}))
			defer node.Close()
			dir := t.TempDir()
			code, _, stderr := runOffline(t, nil, "export", "jobs", "--url", node.URL, "--out", filepath.Join(dir, "jobs.csv"))
			assert.Equal(t, command.ExitFailure, code)
			assert.Contains(t, stderr, "export e1 was cancelled")
			assert.True(t, cancelled.Load())
			left, err := os.ReadDir(dir)
			require.NoError(t, err)
			assert.Empty(t, left)
		})
	}
}
