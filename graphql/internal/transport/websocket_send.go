package transport

import (
	"context"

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
