package folder

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/internal/redact"
)

const (
	silence = 30 * time.Second
	// maxReplyBytes bounds a listing and any other answer but a file.
	maxReplyBytes = 128 << 20
	writeChunk    = 64 << 10
)

var (
	errSilent    = redact.Own(fmt.Errorf("the server has been silent for %v", silence))
	errLongReply = fmt.Errorf("the server's answer is longer than %d MiB", maxReplyBytes>>20)
	errHungUp    = errors.New("the connection was closed")
)

// line is the connections to one server. It breaks them all when, during a call,
// the server falls silent or sends too much, since the clients would wait or read for ever.
type line struct {
	ctx    context.Context
	cut    context.CancelCauseFunc
	heard  atomic.Bool
	budget atomic.Int64
}

func newLine(ctx context.Context) *line {
	l := new(line)
	l.ctx, l.cut = context.WithCancelCause(ctx)
	return l
}

// call watches over one exchange, in which the server may send extra bytes beyond the usual limit.
func (l *line) call(extra int64, exchange func() error) error {
	l.budget.Store(maxReplyBytes + 2*extra)
	over, watched := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(watched)
		for {
			l.heard.Store(false)
			select {
			case <-over:
				return
			case <-time.After(silence):
				if !l.heard.Load() {
					l.cut(errSilent)
				}
			}
		}
	}()
	err := exchange()
	close(over)
	<-watched
	if cause := context.Cause(l.ctx); cause != nil {
		return cause // also without an error, since a cut can look like the end of a listing
	}
	return err
}

func (l *line) dial(address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(l.ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	return watchedConn{conn, l, context.AfterFunc(l.ctx, func() { conn.Close() })}, nil
}

type watchedConn struct {
	net.Conn
	line   *line
	forget func() bool
}

func (c watchedConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	c.line.heard.Store(true)
	if c.line.budget.Add(-int64(n)) < 0 {
		c.line.cut(errLongReply)
	}
	return n, err
}

// Write takes each chunk that the server accepts for a sign of life, since FTP says nothing during an upload.
func (c watchedConn) Write(data []byte) (written int, _ error) {
	for chunk := range slices.Chunk(data, writeChunk) {
		n, err := c.Conn.Write(chunk)
		written += n
		if err != nil {
			return written, err
		}
		c.line.heard.Store(true)
	}
	return written, nil
}

func (c watchedConn) closeWrite() error { return c.Conn.(*net.TCPConn).CloseWrite() }

func (c watchedConn) Close() error {
	c.forget()
	return c.Conn.Close()
}
