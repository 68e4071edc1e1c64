package web

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"syscall"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/internal/certs"
)

// ListeningPrefix begins the one line that serve writes to standard output.
const ListeningPrefix = "Listening on "

// Listen opens a port. One that asks for no tokens stays on loopback; otherwise says how the command would get further.
func Listen(address string, withoutAuth bool, otherwise string) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, command.Misuse("cannot listen on %q: %w. Give a host and a port, such as %s", address, err, command.DefaultAddress)
	}
	if withoutAuth && !resolved.IP.IsLoopback() {
		return nil, command.Misuse("refusing to listen on %s without authentication, since other machines could reach it. "+
			"Use a loopback address such as %s, or %s", address, command.DefaultAddress, otherwise)
	}
	listener, err := net.Listen("tcp", resolved.String())
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("another program is listening on %s. Stop it, or choose another port with --listen; 127.0.0.1:0 picks a free one", address)
	}
	return listener, err
}

// Secure returns the listener with TLS if that is configured, and the URL at which this machine reaches it.
func Secure(listener net.Listener, files *config.TLS, logger *slog.Logger) (_ net.Listener, url string, _ error) {
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	if files == nil {
		return listener, "http://" + address.String(), nil
	}
	settings, err := certs.Server(string(files.CertFile), string(files.KeyFile), logger)
	if err != nil {
		return nil, "", err
	}
	return tls.NewListener(listener, settings), "https://" + address.String(), nil
}

const AllowOriginUsage = "let web pages from this `ORIGIN`, such as http://localhost:5173, use the API; repeatable"
