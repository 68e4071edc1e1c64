package alerts

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

const (
	firing, resolved = "firing", "resolved"
	sendTimeout      = 10 * time.Second
	// messageLife is for how long a message that is not accepted is tried again.
	messageLife = 24 * time.Hour
)

// message is what the webhook gets. An alert's two messages share their ID.
type message struct {
	ID     uuid.UUID `json:"id"`
	Status string    `json:"status"`
	At     time.Time `json:"at"`
	finding
	Text string `json:"text"`
}

// plain keeps an error's words from becoming a link or a mention in a chat.
var plain = strings.NewReplacer("<", "‹", ">", "›", "@", "＠", "](", "] (")

func (m message) words(waitingFor time.Duration) string {
	switch cause := plain.Replace(m.Cause); {
	case m.Kind == messagesRefused:
		return m.refusalWords()
	case m.Kind == messagesMissing && m.Status == firing:
		return fmt.Sprintf("Jobledger: a job of the type %s was expected by %s, and none has come", cause, m.Since.UTC().Format(time.RFC3339))
	case m.Kind == messagesMissing:
		return fmt.Sprintf("Jobledger: no job of the type %s is overdue any more", cause)
	case m.Kind == channelFailing && m.Status == firing:
		return fmt.Sprintf("Jobledger: the channel %s is failing. 'jobledger status' says why", cause)
	case m.Kind == channelFailing:
		return fmt.Sprintf("Jobledger: the channel %s is not failing any more", cause)
	case m.Kind == queuesStalled && m.Status == firing:
		return fmt.Sprintf("Jobledger: queues are stalled (queues: %d, jobs waiting: %d): %s", m.Queues, m.Waiting, cause)
	case m.Kind == queuesStalled:
		return "Jobledger: no queue is stalled any more by: " + cause
	case m.Status == firing:
		return fmt.Sprintf("Jobledger: jobs of the type %s have waited longer than %v (jobs: %d)", cause, waitingFor, m.Waiting)
	default:
		return fmt.Sprintf("Jobledger: no job of the type %s waits longer than %v any more", cause, waitingFor)
	}
}

func (w *Watch) announce(statements *pgx.Batch, m message) {
	m.At, m.Since, m.Text = m.At.UTC(), m.Since.UTC(), m.words(w.WaitingFor)
	body, _ := json.Marshal(m) // it holds only texts, numbers and the database's times
	statements.Queue(`INSERT INTO jobledger.alert_messages (key, body) VALUES ($1, $2)`, m.ID.String()+"-"+m.Status, string(body))
}

// deliver sends the stored messages in order, and stops at the first that is not accepted.
func (w *watcher) deliver(ctx context.Context) error {
	for ctx.Err() == nil {
		// A message that is on its way is seen through, or the next leader would send it again.
		one, cancel := context.WithTimeout(context.WithoutCancel(ctx), sendTimeout+5*time.Second)
		err := pgx.BeginTxFunc(one, w.Pool, w.begin, func(tx pgx.Tx) error { return w.deliverFirst(one, tx) })
		cancel()
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *Watch) deliverFirst(ctx context.Context, tx pgx.Tx) error {
	var key, body string
	var expired bool
	err := tx.QueryRow(ctx, `
		DELETE FROM jobledger.alert_messages WHERE number = (SELECT min(number) FROM jobledger.alert_messages)
		RETURNING key, body, at < now() - $1::interval`, messageLife).Scan(&key, &body, &expired)
	if err != nil {
		return err
	}
	if err = w.post(ctx, key, body); err != nil && expired {
		w.Logger.Error("an alert is given up", "alert", key, "tried", messageLife, "error", err)
		return nil
	}
	return err
}

func (w *Watch) post(ctx context.Context, key, body string) error {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, strings.NewReader(body))
	if err != nil {
		return withoutURL(err)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Idempotency-Key", key)
	for name, value := range w.Headers {
		request.Header.Set(name, value)
	}
	response, err := w.Client.Do(request)
	if err != nil {
		return withoutURL(err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the webhook answers %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return nil
}

// withoutURL leaves the webhook's URL out of an error, since its path is often its secret.
func withoutURL(err error) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	return fmt.Errorf("the webhook gives no answer: %w", err)
}

func (m message) refusalWords() string {
	sender := plain.Replace(m.Cause)
	if m.Status == firing {
		return fmt.Sprintf("Jobledger: messages from %s were refused and made no job (messages: %d). 'jobledger refused list' says why", sender, m.Waiting)
	}
	return fmt.Sprintf("Jobledger: no refused message from %s waits any more", sender)
}
