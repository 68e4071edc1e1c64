package nettest

import (
	"fmt"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// These ports lie below those of pgserver, and those that the system gives to listeners and outgoing connections.
const firstPort, ports = 10_000, 10_000

var (
	startingPort = rand.IntN(ports) // keeps test processes apart
	portsTried   atomic.Int64
)

// FreePort returns a loopback port for a server that cannot pick its own. Nothing takes it by chance before the server has.
func FreePort(t testing.TB) int {
	for range 1000 {
		port := firstPort + (startingPort+int(portsTried.Add(1)))%ports
		listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
		if err == nil {
			require.NoError(t, listener.Close())
			return port
		}
	}
	t.Fatal("no port is free")
	return 0
}
