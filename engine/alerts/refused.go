package alerts

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/commands/refused"
)

// messagesRefused is the kind of alert whose cause is a sender. It gives no reason, since that may quote a message.
const messagesRefused = "messages_refused"

func (w *Watch) refusals(ctx context.Context) (found []finding, _ error) {
	senders, err := refused.Store{Pool: w.Pool}.Senders(ctx, nil)
	for _, sender := range senders {
		found = append(found, finding{Kind: messagesRefused, Cause: sender.Name, Since: sender.Since, Waiting: sender.Waiting})
	}
	return found, err
}

func (m message) refusalWords() string {
	sender := plain.Replace(m.Cause)
	if m.Status == firing {
		return fmt.Sprintf("Jobledger: messages from %s were refused and made no job (messages: %d). 'jobledger refused list' says why", sender, m.Waiting)
	}
	return fmt.Sprintf("Jobledger: no refused message from %s waits any more", sender)
}
