package alerts

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/jobledger/jobledger/engine/channels"
)

// failures remembers since when channels have failed. A channel itself knows only when its latest error began,
// and one whose error keeps changing would never seem to have failed for long.
type failures struct {
	mu    sync.Mutex
	since map[string]time.Time // by cause
}

func (w *Watch) failingChannels(ctx context.Context) (found []finding, _ error) {
	all, err := w.Channels(ctx)
	if err != nil {
		return nil, err
	}
	w.failures.mu.Lock()
	defer w.failures.mu.Unlock()
	failing := map[string]time.Time{}
	for _, channel := range all {
		cause := fmt.Sprintf("%s (%s)", channel.Name, channel.Kind)
		if _, onAnotherNode := failing[cause]; onAnotherNode || channel.Health != channels.Failing {
			continue
		}
		since, known := w.failures.since[cause]
		if !known {
			since = channel.LastErrorAt
		}
		failing[cause] = since
		found = append(found, finding{Kind: channelFailing, Cause: cause, Since: since})
	}
	w.failures.since = failing
	return found, nil
}
