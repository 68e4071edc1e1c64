// Package pgserver runs a private PostgreSQL on a folder, with no service to set up.
//
// It uses installed binaries, or else downloads them. The server listens on
// loopback only, behind a random password that only the folder's owner can read.
// It ignores the terminal's Ctrl-C, and ends when the process that owns it does,
// however that ends. Data is never deleted or upgraded.
//
// Several processes may start the same folder. The first owns the server and the
// others attach to it; if the owner leaves, one of them starts it again.
//
// Only Linux is tested. The code for macOS and Windows has been compiled, never run.
package pgserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/jobledger/jobledger/internal/retry"
)

const (
	// startTimeout covers a download, or the recovery of a busy server that crashed.
	startTimeout = 10 * time.Minute
	pollEvery    = 20 * time.Millisecond
	watchEvery   = 250 * time.Millisecond
)

// Options says where and how to run PostgreSQL.
type Options struct {
	// Dir holds the data, the password and the server's log. It is made if it is missing.
	Dir    string
	Logger *slog.Logger
	// Settings override postgresql.conf while this process owns the server.
	// Those that say where it listens are refused.
	Settings map[string]string
}

// Server is a running PostgreSQL that this process owns or is attached to.
type Server struct {
	folder   folder
	logger   *slog.Logger
	settings map[string]string
	source   source
	url      string

	// These belong to Start, then to watch, then to end.
	port    int
	owner   *os.File // the folder's lock; nil while attached
	tools   *tools
	process *process

	cancel   context.CancelFunc
	watching sync.WaitGroup
	ending   sync.Once
	endErr   error
}

// Start returns once the server accepts connections. Ctx bounds only the start.
func Start(ctx context.Context, opts Options) (*Server, error) {
	return start(ctx, opts, machineSource())
}

func start(ctx context.Context, opts Options, from source) (*Server, error) {
	if opts.Dir == "" {
		return nil, errors.New("the embedded PostgreSQL needs a folder for its data")
	}
	for name := range opts.Settings {
		switch strings.ReplaceAll(strings.ToLower(name), "-", "_") {
		case "listen_addresses", "port", "unix_socket_directories":
			return nil, fmt.Errorf("the embedded PostgreSQL is private, so %s cannot be set. To share a database, run a PostgreSQL of your own", name)
		}
	}
	dir, err := filepath.Abs(opts.Dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	s := &Server{folder: folder(dir), logger: cmp.Or(opts.Logger, slog.Default()), settings: opts.Settings, source: from}
	starting, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	if err = s.ownOrAttach(starting); err == nil {
		s.url, err = s.folder.url(s.port)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("start PostgreSQL in %s: %w", dir, err), s.release(fast))
	}
	ctx, s.cancel = context.WithCancel(context.WithoutCancel(ctx))
	s.watching.Go(func() { s.watch(ctx) })
	return s, nil
}

// URL names the database, password included. It stays the same from one start of
// a folder to the next, unless another program has taken the port.
func (s *Server) URL() string { return s.url }

// Stop shuts the server down if this process owns it, and otherwise leaves it running.
func (s *Server) Stop() error { return s.end(fast) }

// Crash is Stop as a failure would do it: nothing is flushed, and the next Start
// has to recover. It is for tests.
func (s *Server) Crash() error { return s.end(immediate) }

func (s *Server) end(how shutdown) error {
	s.ending.Do(func() {
		s.cancel()
		s.watching.Wait()
		s.endErr = s.release(how)
	})
	return s.endErr
}

func (s *Server) release(how shutdown) (err error) {
	if s.process != nil {
		err = s.process.stop(how)
	}
	if s.tools != nil && s.tools.release != nil {
		err = errors.Join(err, s.tools.release())
	}
	if s.owner != nil {
		err = errors.Join(err, s.owner.Close())
	}
	return err
}

func (s *Server) ownOrAttach(ctx context.Context) (err error) {
	for {
		if s.owner, err = tryLock(s.folder.path(ownerFile)); err != nil {
			return err
		}
		if s.owner != nil {
			return s.run(ctx)
		}
		if port := s.folder.number(portFile); s.answers(ctx, port) == nil {
			s.port = port
			return nil
		}
		if err := retry.Sleep(ctx, pollEvery); err != nil {
			return fmt.Errorf("another process owns the folder, and its server does not answer: %w", err)
		}
	}
}

// watch starts the server again when it has died or its owner has left.
func (s *Server) watch(ctx context.Context) {
	for retry.Sleep(ctx, watchEvery) == nil {
		_ = retry.Do(ctx, s.logger, "start PostgreSQL again", func() (err error) { // it fails only when ctx ends
			if s.owner == nil {
				if s.owner, err = tryLock(s.folder.path(ownerFile)); s.owner == nil {
					return err
				}
			}
			s.folder.trimLog()
			if s.process != nil && s.process.running() {
				return nil
			}
			s.logger.Warn("PostgreSQL has stopped; starting it again", "log", s.folder.path(logFile))
			return s.run(ctx)
		})
	}
}

// answers says why the folder's server cannot be used on a port.
func (s *Server) answers(ctx context.Context, port int) error {
	if port == 0 {
		return errors.New("no port is chosen yet")
	}
	url, err := s.folder.url(port)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	conn, err := pgconn.Connect(ctx, url)
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}
