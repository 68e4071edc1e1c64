package apiclient

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// silence is how long a stream may be quiet. A node sends something more often than that.
const silence = time.Minute

// errBrokenOff marks the end of a subscription that the node gave no reason for.
var errBrokenOff = errors.New("the subscription broke off")

// Subscribe runs a subscription over server-sent events, and hands the data of each response to receive.
// It returns nil only if the node says that nothing follows.
func (c *Client) Subscribe(ctx context.Context, request Request, receive func(data json.RawMessage) error) error {
	return c.post(ctx, request, "text/event-stream", true, func(response *http.Response) error {
		if media := response.Header.Get("Content-Type"); !strings.HasPrefix(media, "text/event-stream") {
			return fmt.Errorf("the answer of %s (%.60q) is no stream of events. Check that it is a Jobledger node", c.base, media)
		}
		return readEvents(response.Body, receive)
	})
}

func readEvents(body io.ReadCloser, receive func(json.RawMessage) error) error {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxAnswerBytes)
	quiet := time.AfterFunc(silence, func() { body.Close() })
	defer quiet.Stop()
	// An event counts only once its empty line has come, so one that was cut short is not taken for whole.
	for event, data := "", ""; lines.Scan(); quiet.Reset(silence) {
		quiet.Stop()
		switch field, value, _ := strings.Cut(lines.Text(), ":"); {
		case field == "event":
			event = strings.TrimSpace(value)
		case field == "data":
			data += value
		case lines.Text() != "":
		case event == "complete":
			return nil
		case event == "next":
			if err := deliver(data, receive); err != nil {
				return err
			}
			event, data = "", ""
		}
	}
	return errBrokenOff
}

func deliver(data string, receive func(json.RawMessage) error) error {
	var got answer
	if err := json.Unmarshal([]byte(data), &got); err != nil {
		return fmt.Errorf("an event cannot be read: %w", err)
	}
	if len(got.Errors) > 0 {
		return got.Errors.first(http.StatusOK)
	}
	return receive(got.Data)
}
