package alerts

import (
	"context"
	"fmt"
	"time"

	"github.com/jobledger/jobledger/engine/channels"
)

func (w *watcher) failingChannels(ctx context.Context) (found []finding, _ error) {
	all, err := w.Channels(ctx)
	if err != nil {
		return nil, err
	}
	failing := map[string]time.Time{}
	for _, channel := range all {
		cause := fmt.Sprintf("%s (%s)", channel.Name, channel.Kind)
		if _, onAnotherNode := failing[cause]; onAnotherNode || channel.Health != channels.Failing {
			continue
		}
		since, known := w.failingSince[cause]
		if !known {
			since = channel.LastErrorAt
		}
		failing[cause] = since
		found = append(found, finding{Kind: channelFailing, Cause: cause, Since: since})
	}
	w.failingSince = failing
	return found, nil
}
