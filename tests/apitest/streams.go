package apitest

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"
)

const streamTime = 2 * time.Minute

// Stream is a subscription over server-sent events.
type Stream struct {
	t     testing.TB
	lines *bufio.Scanner
	// ID is that of the latest event.
	ID string
}

// Subscribe returns once the subscription is in place.
func (c Client) Subscribe(query string, headers ...string) *Stream {
	t := c.api.t
	t.Helper()
	body, err := json.Marshal(map[string]string{"query": query})
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), streamTime)
	response := c.send(ctx, http.MethodPost, "/graphql", string(body), append(headers, "Content-Type: application/json", "Accept: text/event-stream"))
	t.Cleanup(func() {
		cancel()
		response.Body.Close()
	})
	require.Equal(t, "text/event-stream; charset=utf-8", response.Header.Get("Content-Type"))
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 64<<20)
	return &Stream{t: t, lines: lines}
}

// Next gives the next response. Its body is "complete" if that comes instead, and empty if the stream just ends.
func (s *Stream) Next() Answer {
	s.t.Helper()
	for s.lines.Scan() {
		switch field, value, _ := strings.Cut(s.lines.Text(), ": "); {
		case field == "id":
			s.ID = value
		case field == "data", value == "complete":
			return Answer{Status: http.StatusOK, Body: value}
		}
	}
	require.NoError(s.t, s.lines.Err())
	return Answer{}
}

// Take gives a part of each of the next responses, by a gjson path.
func (s *Stream) Take(n int, path string) (parts []string) {
	s.t.Helper()
	for range n {
		answer := s.Next()
		require.Empty(s.t, answer.Code(), answer.Body)
		parts = append(parts, answer.Get(path))
	}
	return parts
}

// Socket is a WebSocket for graphql-transport-ws, opened as a browser does: with no token.
type Socket struct {
	t    testing.TB
	conn *websocket.Conn
}

// Dial opens a socket and sends messages.
func (a *API) Dial(messages ...string) *Socket {
	a.t.Helper()
	conn, _, err := websocket.Dial(a.t.Context(), a.URL+"/graphql", &websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}}) //nolint:bodyclose // Dial owns it
	require.NoError(a.t, err)
	a.t.Cleanup(func() { _ = conn.CloseNow() })
	s := &Socket{a.t, conn}
	s.Send(messages...)
	return s
}

// Send sends messages.
func (s *Socket) Send(messages ...string) {
	s.t.Helper()
	for _, message := range messages {
		require.NoError(s.t, s.conn.Write(s.t.Context(), websocket.MessageText, []byte(message)))
	}
}

// Next gives the next message that is not a pong. If the socket is closed instead, Status is the code for that.
func (s *Socket) Next() Answer {
	ctx, cancel := context.WithTimeout(s.t.Context(), streamTime)
	defer cancel()
	for {
		_, data, err := s.conn.Read(ctx)
		if err != nil {
			return Answer{Status: int(websocket.CloseStatus(err)), Body: err.Error()}
		}
		if answer := (Answer{Body: string(data)}); answer.Get("type") != "pong" {
			return answer
		}
	}
}
