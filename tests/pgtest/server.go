package pgtest

import (
	"context"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/pgserver"
)

// options trade safety against a power cut for speed. A server that crashes still keeps what it committed.
func options(dir string, settings map[string]string) pgserver.Options {
	all := map[string]string{"fsync": "off", "full_page_writes": "off", "shared_buffers": "64MB", "max_connections": "500"}
	maps.Copy(all, settings)
	return pgserver.Options{Dir: dir, Settings: all}
}

// Server is a PostgreSQL that belongs to one test, which may crash it or change its settings.
type Server struct {
	t       testing.TB
	options pgserver.Options
	running *pgserver.Server
}

// Private starts a server that is stopped when the test ends, whatever JOBLEDGER_TEST_DATABASE says.
func Private(t testing.TB, settings map[string]string) *Server {
	t.Helper()
	s := &Server{t: t, options: options(t.TempDir(), settings)}
	var err error
	s.running, err = pgserver.Start(context.Background(), s.options)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.running.Crash()) })
	return s
}

// URL names the server's empty database. It stays the same across restarts.
func (s *Server) URL() string { return s.running.URL() }

// Crash ends the server at once, without flushing anything.
func (s *Server) Crash() {
	s.t.Helper()
	require.NoError(s.t, s.running.Crash())
}

// Restart brings the server back after Crash, or else shuts it down in order first.
// It returns once the server accepts connections.
func (s *Server) Restart() {
	s.t.Helper()
	before := s.URL()
	require.NoError(s.t, s.running.Stop())
	running, err := pgserver.Start(context.Background(), s.options)
	require.NoError(s.t, err)
	s.running = running
	require.Equal(s.t, before, s.URL(), "another program took the port")
}
