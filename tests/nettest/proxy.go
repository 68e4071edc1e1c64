// Package nettest puts a faulty network between a test's client and its server, on loopback.
package nettest

import (
	"bytes"
	"net"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Proxy forwards connections to one server. Its methods are safe for concurrent use.
type Proxy struct {
	listener         net.Listener
	network, address string
	workers          sync.WaitGroup

	mu       sync.Mutex
	thawed   *sync.Cond
	links    map[*link]bool
	refusing bool
	frozen   bool
	trap     *trap
}

type link struct {
	client, server net.Conn
	// These are guarded by the proxy's mutex.
	closed bool
	trap   *trap // which this link's client has sprung
}

// trap waits for a request that holds a marker.
type trap struct {
	marker   []byte
	withhold int // bytes at the request's end; with none, the reply is dropped
	sprung   chan struct{}
}

// NewProxy listens on a free loopback port until the test ends. The server is named as for net.Dial.
func NewProxy(t testing.TB, network, address string) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	p := &Proxy{listener: listener, network: network, address: address, links: map[*link]bool{}}
	p.thawed = sync.NewCond(&p.mu)
	p.workers.Go(p.accept)
	t.Cleanup(func() {
		_ = listener.Close()
		p.Refuse()
		p.workers.Wait()
	})
	return p
}

// Addr is the host and port for clients.
func (p *Proxy) Addr() string { return p.listener.Addr().String() }

// Cut breaks the open connections. New ones work.
func (p *Proxy) Cut() { p.change(p.cut) }

// Refuse breaks the open connections, and each new one at once, until Restore.
func (p *Proxy) Refuse() { p.change(func() { p.refusing = true; p.cut() }) }

// Freeze holds back all bytes and hang-ups in both directions until Restore, as a partition does.
func (p *Proxy) Freeze() { p.change(func() { p.frozen = true }) }

// Restore ends Refuse and Freeze.
func (p *Proxy) Restore() { p.change(func() { p.refusing, p.frozen = false, false }) }

// DropReply delivers the next request that holds marker, and breaks its connection
// in place of the reply. The channel closes once it has. A request is what one read gives.
func (p *Proxy) DropReply(marker string) <-chan struct{} { return p.arm(marker, 0) }

// Stall delivers the next request that holds marker without its last n bytes, and then
// nothing more from that client, as if it had frozen there. The channel closes once it has.
func (p *Proxy) Stall(marker string, n int) <-chan struct{} { return p.arm(marker, n) }

func (p *Proxy) arm(marker string, withhold int) <-chan struct{} {
	t := &trap{marker: []byte(marker), withhold: withhold, sprung: make(chan struct{})}
	p.change(func() { p.trap = t })
	return t.sprung
}

func (p *Proxy) change(do func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	do()
	p.thawed.Broadcast()
}

func (p *Proxy) cut() {
	for l := range p.links {
		p.close(l)
	}
}

func (p *Proxy) close(l *link) {
	l.closed = true
	_, _ = l.client.Close(), l.server.Close()
	delete(p.links, l)
}

func (p *Proxy) accept() {
	for {
		client, err := p.listener.Accept()
		if err != nil {
			return
		}
		server, err := net.Dial(p.network, p.address)
		if err != nil {
			_ = client.Close()
			continue
		}
		l := &link{client: client, server: server}
		p.change(func() {
			if p.links[l] = true; p.refusing {
				p.close(l)
			}
		})
		p.workers.Go(func() { p.pump(l, client, server, p.request) })
		p.workers.Go(func() { p.pump(l, server, client, p.reply) })
	}
}

// pump copies one direction. Filter runs under the mutex and gives the bytes to pass on.
func (p *Proxy) pump(l *link, from, to net.Conn, filter func(*link, []byte) []byte) {
	defer p.change(func() { p.close(l) })
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		p.mu.Lock()
		for p.frozen && !l.closed {
			p.thawed.Wait()
		}
		data := filter(l, buffer[:n])
		p.mu.Unlock()
		if _, writeErr := to.Write(data); err != nil || writeErr != nil {
			return
		}
	}
}

func (p *Proxy) request(l *link, data []byte) []byte {
	if l.trap != nil && l.trap.withhold > 0 {
		return nil
	}
	if p.trap != nil && l.trap == nil && len(data) > 0 && bytes.Contains(data, p.trap.marker) {
		if l.trap, p.trap = p.trap, nil; l.trap.withhold > 0 {
			close(l.trap.sprung)
			return data[:max(0, len(data)-l.trap.withhold)]
		}
	}
	return data
}

func (p *Proxy) reply(l *link, data []byte) []byte {
	if l.trap == nil || l.trap.withhold > 0 || l.closed {
		return data
	}
	p.close(l)
	close(l.trap.sprung)
	return nil
}
