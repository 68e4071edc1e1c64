package cli

import (
	"errors"
	"fmt"
	"net"
	"syscall"
)

// listeningPrefix begins the one line that serve writes to standard output.
const listeningPrefix = "Listening on "

// listen opens a node's port. One that asks for no tokens stays on loopback.
func listen(address string, withoutAuth bool) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, misuse("cannot listen on %q: %w. Give a host and a port, such as %s", address, err, defaultAddress)
	}
	if withoutAuth && !resolved.IP.IsLoopback() {
		return nil, misuse("refusing to listen on %s without authentication, since other machines could reach it. "+
			"Use a loopback address such as %s, or serve without --no-auth", address, defaultAddress)
	}
	listener, err := net.Listen("tcp", resolved.String())
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("another program is listening on %s. Stop it, or choose another port with --listen; 127.0.0.1:0 picks a free one", address)
	}
	return listener, err
}

// reachableAt is an address at which this machine reaches the listener.
func reachableAt(listener net.Listener) string {
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return address.String()
}
