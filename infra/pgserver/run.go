package pgserver

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"net"
	"os"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/jobledger/jobledger/internal/retry"
)

// defaults go into postgresql.conf, where an operator can change them.
const defaults = `
# Sized for a few Jobledger nodes.
max_connections = 250
shared_buffers = 256MB
max_wal_size = 2GB
checkpoint_timeout = 10min
random_page_cost = 1.1
jit = off
log_checkpoints = off
`

// run starts the server of a folder that this process owns.
func (s *Server) run(ctx context.Context) error {
	major, err := s.folder.major()
	if err != nil {
		return err
	}
	if s.tools == nil {
		as, err := accountFor(s.folder)
		if err != nil {
			return err
		}
		if s.tools, err = s.source.find(ctx, s.logger, major, as); err != nil {
			return err
		}
	}
	lock, err := s.outwaitOrphan(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	if major == 0 {
		if err := s.initialize(ctx, lock); err != nil {
			return err
		}
	}
	if _, err := s.folder.url(0); err != nil {
		return err
	}
	if s.port != 0 {
		return s.launch(ctx, lock, s.port) // clients hold the URL
	}
	for try, port := 0, s.folder.number(portFile); ; try, port = try+1, 0 {
		if port, err = freePort(port); err != nil {
			return err
		}
		if err = s.launch(ctx, lock, port); err == nil {
			s.port = port
		}
		if err == nil || try == 3 || !strings.Contains(err.Error(), "could not bind") {
			return err
		}
	}
}

// outwaitOrphan takes the lock that PostgreSQL's processes inherit, and so waits
// until none is left of those that a killed owner started.
func (s *Server) outwaitOrphan(ctx context.Context) (*os.File, error) {
	for {
		lock, err := tryLock(s.folder.path(serverFile))
		if err != nil {
			return nil, err
		}
		pid := s.folder.number(serverFile)
		ours := pid > 0 && pid == s.folder.number(dataFolder, "postmaster.pid")
		if lock != nil {
			if ours && inheritsLocks {
				// After a reboot the pid may be another program's, which PostgreSQL would take for a live server.
				_ = os.Remove(s.folder.path(dataFolder, "postmaster.pid"))
			}
			return lock, nil
		}
		if ours && s.answers(ctx, s.folder.number(portFile)) == nil {
			_ = s.tools.signal(pid, fast) // it may be ending already
		}
		if err := retry.Sleep(ctx, pollEvery); err != nil {
			return nil, fmt.Errorf("an earlier server, process %d, has not ended: %w", pid, err)
		}
	}
}

// initialize makes the data folder whole or not at all.
func (s *Server) initialize(ctx context.Context, lock *os.File) error {
	draft, password := s.folder.path(draftFolder), rand.Text()
	if err := errors.Join(os.RemoveAll(draft), os.RemoveAll(s.folder.path(passwordFile)), os.Mkdir(draft, 0o700)); err != nil {
		return err
	}
	if err := writeDurably(s.folder.path(passwordFile), os.O_EXCL, password+"\n"); err != nil {
		return err
	}
	cmd := s.tools.command(ctx, "initdb", "--username", role, "--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C", "--data-checksums")
	if s.settings["fsync"] == "off" {
		cmd.Args = append(cmd.Args, "--no-sync")
	}
	done, err := s.tools.account.lend(cmd, draft, s.folder.path(passwordFile), lock)
	if err != nil {
		return err
	}
	defer done()
	var complaints strings.Builder
	cmd.Stderr = &complaints
	if err := cmd.Run(); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return fmt.Errorf("initdb: %w: %s", err, strings.Join(strings.Fields(complaints.String()), " "))
	}
	if err := writeDurably(s.folder.path(draftFolder, "postgresql.conf"), os.O_APPEND, defaults); err != nil {
		return err
	}
	_ = os.Remove(s.folder.path(dataFolder)) // succeeds only on an empty one
	defer s.folder.syncEntries()
	return os.Rename(draft, s.folder.path(dataFolder))
}

// freePort returns the wanted port if it is free. Otherwise it picks one below those
// that systems give to outgoing connections, so that it is still free after a restart.
func freePort(port int) (_ int, err error) {
	for range 100 {
		if port == 0 {
			port = 20000 + mathrand.IntN(12000)
		}
		var listener net.Listener
		if listener, err = net.Listen("tcp", loopback(port)); err == nil {
			return port, listener.Close()
		}
		port = 0
	}
	return 0, fmt.Errorf("no port is free: %w", err)
}

// launch starts the server on a port and waits until it answers.
func (s *Server) launch(ctx context.Context, lock *os.File, port int) error {
	if err := os.WriteFile(s.folder.path(portFile), fmt.Appendln(nil, port), 0o600); err != nil {
		return err
	}
	log, err := os.OpenFile(s.folder.path(logFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	before, err := log.Stat()
	if err != nil {
		return err
	}
	cmd := s.tools.command(context.WithoutCancel(ctx), "postgres")
	for name, value := range s.settings {
		cmd.Args = append(cmd.Args, "-c", name+"="+value)
	}
	cmd.Args = append(cmd.Args, "-p", strconv.Itoa(port), "-c", "listen_addresses=127.0.0.1", "-c", "unix_socket_directories=")
	cmd.Stdout, cmd.Stderr = log, log
	done, err := s.tools.account.lend(cmd, s.folder.path(dataFolder), "", lock)
	if err != nil {
		return err
	}
	defer done()
	if s.process, err = spawn(s.tools, cmd); err != nil {
		return err
	}
	if err = os.WriteFile(s.folder.path(serverFile), fmt.Appendln(nil, s.process.pid), 0o600); err == nil {
		err = s.awaitReady(ctx, port, before.Size())
	}
	if err != nil {
		return errors.Join(err, s.process.stop(immediate))
	}
	s.logger.Debug("PostgreSQL is running", "binaries", s.tools.bin, "port", port, "dir", string(s.folder))
	return nil
}

func (s *Server) awaitReady(ctx context.Context, port int, logged int64) error {
	for s.process.running() {
		// Whoever else holds the port must not be mistaken for the server, nor be sent its password.
		if s.folder.ready(s.process.pid) {
			err := s.answers(ctx, port)
			if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && strings.HasPrefix(pgErr.Code, "28") {
				return fmt.Errorf("the server does not accept the password in %s: %w", s.folder.path(passwordFile), pgErr)
			} else if err == nil {
				return nil
			}
		}
		if err := retry.Sleep(ctx, pollEvery); err != nil {
			return fmt.Errorf("the server is not ready (%s): %w", s.folder.logTail(logged), err)
		}
	}
	return fmt.Errorf("the server ended: %s", s.folder.logTail(logged))
}
