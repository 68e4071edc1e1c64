package config_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/internal/cluster/lease"
)

func TestTheConfigurationAndAProgramHaveTheSameBounds(t *testing.T) {
	file := filepath.Join(t.TempDir(), "jobledger.yaml")
	for _, c := range []struct {
		yaml  string
		opts  app.NodeOptions
		valid bool
	}{
		{"concurrency: 10000", app.NodeOptions{Concurrency: 10_000}, true},
		{"concurrency: 10001", app.NodeOptions{Concurrency: 10_001}, false},
		{"lease: 499ms", app.NodeOptions{Lease: 499 * time.Millisecond}, false},
		{"lease: 500ms", app.NodeOptions{Lease: 500 * time.Millisecond}, true},
		{"lease: 10m", app.NodeOptions{Lease: 10 * time.Minute}, true},
		{"lease: 601s", app.NodeOptions{Lease: 601 * time.Second}, false},
		{"shutdown_grace: -1s", app.NodeOptions{ShutdownGrace: -time.Second}, false},
		{"shutdown_grace: 1ms", app.NodeOptions{ShutdownGrace: time.Millisecond}, true},
		{"shutdown_grace: 1d", app.NodeOptions{ShutdownGrace: 24 * time.Hour}, true},
		{"shutdown_grace: 25h", app.NodeOptions{ShutdownGrace: 25 * time.Hour}, false},
		{"roles: [orchestrator, executor, api]", app.NodeOptions{Roles: []lease.Role{lease.Orchestrator, lease.Executor, lease.API}}, true},
		{"roles: [cook]", app.NodeOptions{Roles: []lease.Role{"cook"}}, false},
	} {
		require.NoError(t, os.WriteFile(file, []byte(c.yaml), 0o600))
		_, err := config.Load(file)
		assert.Equal(t, c.valid, err == nil, "%s in a file: %v", c.yaml, err)
		err = c.opts.Complete()
		assert.Equal(t, c.valid, err == nil, "%s in a program: %v", c.yaml, err)
	}
}
