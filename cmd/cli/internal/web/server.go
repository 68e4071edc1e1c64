// Package web has the port and the HTTP server of a node or an agent, and the clients with which they call others.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"
)

const (
	headerTimeout  = 10 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 256 << 10
	// requestGrace is how long requests may go on once the port has closed.
	requestGrace = 10 * time.Second
)

// Server is the HTTP server of a node or an agent.
type Server struct {
	*http.Server
	logger *slog.Logger
}

// NewServer sets no deadline for bodies and answers, since some are large or streams. Each handler sets its own.
func NewServer(handler http.Handler, logger *slog.Logger) Server {
	return Server{&http.Server{
		Handler: handler, ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout,
		MaxHeaderBytes: maxHeaderBytes, ErrorLog: slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}, logger}
}

// Run returns nil once Stop has been called.
func (w Server) Run(listener net.Listener) error {
	if err := w.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Stop closes the port, and waits for open requests for at most requestGrace.
func (w Server) Stop() {
	grace, cancel := context.WithTimeout(context.Background(), requestGrace)
	defer cancel()
	if w.Shutdown(grace) != nil {
		w.logger.Warn("cutting off the requests that are still open")
		w.Close()
	}
}
