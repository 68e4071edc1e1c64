package transport

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/jobledger/jobledger/graphql/internal/exec"
)

// send has a time of its own, since the end of a write's context closes the whole socket.
func (s *socket) send(m message) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), sendTime)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageText, data)
}

func sendPayload[T any](s *socket, id, kind string, payload T) error {
	data, err := json.Marshal(payload, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	return s.send(message{ID: id, Type: kind, Payload: data})
}

// sendNext sends a subscription's responses in one write, and does not encode them again.
func (s *socket) sendNext(id string, messages []exec.Message) error {
	text, err := jsontext.AppendQuote([]byte(`{"id":`), id)
	if err != nil {
		return err
	}
	text = append(text, `,"type":"next","payload":`...)
	start := len(text)
	return s.cork.batch(func() error {
		for _, m := range messages {
			text = append(append(text[:start], m.JSON...), '}')
			if err := s.conn.Write(context.Background(), websocket.MessageText, text); err != nil { // batch has the time limit
				return err
			}
		}
		return nil
	})
}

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
