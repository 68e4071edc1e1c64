package config_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/assembly"
	"github.com/jobledger/jobledger/internal/config"
	"github.com/jobledger/jobledger/internal/lease"
)

func TestTheConfigurationAndAProgramHaveTheSameBounds(t *testing.T) {
	file := filepath.Join(t.TempDir(), "jobledger.yaml")
	for _, c := range []struct {
		yaml  string
		opts  assembly.NodeOptions
		valid bool
	}{
		{"concurrency: 10000", assembly.NodeOptions{Concurrency: 10_000}, true},
		{"concurrency: 10001", assembly.NodeOptions{Concurrency: 10_001}, false},
		{"lease: 499ms", assembly.NodeOptions{Lease: 499 * time.Millisecond}, false},
		{"lease: 500ms", assembly.NodeOptions{Lease: 500 * time.Millisecond}, true},
		{"lease: 10m", assembly.NodeOptions{Lease: 10 * time.Minute}, true},
		{"lease: 601s", assembly.NodeOptions{Lease: 601 * time.Second}, false},
		{"shutdown_grace: -1s", assembly.NodeOptions{ShutdownGrace: -time.Second}, false},
		{"shutdown_grace: 1ms", assembly.NodeOptions{ShutdownGrace: time.Millisecond}, true},
		{"shutdown_grace: 1d", assembly.NodeOptions{ShutdownGrace: 24 * time.Hour}, true},
		{"shutdown_grace: 25h", assembly.NodeOptions{ShutdownGrace: 25 * time.Hour}, false},
		{"roles: [orchestrator, executor, api]", assembly.NodeOptions{Roles: []lease.Role{lease.Orchestrator, lease.Executor, lease.API}}, true},
		{"roles: [cook]", assembly.NodeOptions{Roles: []lease.Role{"cook"}}, false},
	} {
		require.NoError(t, os.WriteFile(file, []byte(c.yaml), 0o600))
		_, err := config.Load(file)
		assert.Equal(t, c.valid, err == nil, "%s in a file: %v", c.yaml, err)
		err = c.opts.Complete()
		assert.Equal(t, c.valid, err == nil, "%s in a program: %v", c.yaml, err)
	}
}
