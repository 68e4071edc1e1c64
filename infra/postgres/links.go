package postgres

import (
	"context"
	"net"
	"sync"

	"github.com/jackc/pgx/v5/pgconn"
)

// link is the sockets of one pooled connection: its own, and those for cancelling its statements.
// A server that hangs would keep each of them, and so a place in the pool, until a timeout.
type link struct {
	host   *host
	server server // zero until it is known
	alive  context.Context
	cut    context.CancelFunc // closes the sockets, and lets no more be opened
}

// links is the open sockets of all pools.
type links struct {
	mu      sync.Mutex
	sockets map[*socket]*link
}

type socket struct {
	net.Conn
	forget func()
}

func (s *socket) Close() error {
	s.forget()
	return s.Conn.Close()
}

// open returns a new link, and the function that opens its sockets.
func (ls *links) open(to *host, dial pgconn.DialFunc) (*link, pgconn.DialFunc) {
	l := &link{host: to}
	l.alive, l.cut = context.WithCancel(context.Background())
	return l, func(ctx context.Context, network, address string) (net.Conn, error) {
		if l.alive.Err() != nil {
			return nil, net.ErrClosed
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(l.alive, cancel)()
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return ls.add(l, conn), nil
	}
}

func (ls *links) add(l *link, conn net.Conn) *socket {
	s := &socket{Conn: conn}
	stop := context.AfterFunc(l.alive, func() { _ = conn.Close() }) // its user gets the error
	s.forget = func() {
		stop()
		ls.mu.Lock()
		defer ls.mu.Unlock()
		delete(ls.sockets, s)
	}
	ls.mu.Lock()
	defer ls.mu.Unlock()
	ls.sockets[s] = l
	return s
}

func (ls *links) reached(l *link, s server) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	l.server = s
}

// cutOthers cuts the links that lead anywhere else.
func (ls *links) cutOthers(h *host, s server) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	for _, l := range ls.sockets {
		if l.host != h || (l.server != server{} && l.server != s) {
			l.cut()
		}
	}
}
