package transport

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"time"
)

// corkedConn can gather several WebSocket messages into one write. The library writes each by itself.
type corkedConn struct {
	net.Conn
	batches sync.Mutex // held for the whole of a batch

	mu       sync.Mutex
	corked   bool
	gathered []byte
}

func (c *corkedConn) Write(data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.corked {
		return c.Conn.Write(data)
	}
	c.gathered = append(c.gathered, data...)
	return len(data), nil
}

// batch sends at once all that write and others write during the call. A failure closes the connection.
func (c *corkedConn) batch(write func() error) error {
	c.batches.Lock()
	defer c.batches.Unlock()
	c.mu.Lock()
	c.corked = true
	c.mu.Unlock()

	err := write()

	c.mu.Lock()
	defer c.mu.Unlock()
	late := time.AfterFunc(sendTime, func() { _ = c.Close() })
	defer late.Stop()
	_, failure := c.Conn.Write(c.gathered)
	c.corked, c.gathered = false, nil
	if failure != nil {
		_ = c.Close()
		return failure
	}
	return err
}

// corkingWriter hands out a corkedConn when it is hijacked.
type corkingWriter struct {
	http.ResponseWriter
	conn *corkedConn
}

func (w corkingWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	if err := buffers.Flush(); err != nil {
		_ = conn.Close()
		return nil, nil, err
	}
	w.conn.Conn = conn
	buffers.Writer.Reset(w.conn)
	return w.conn, buffers, nil
}
