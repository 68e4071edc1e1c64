package metrics

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/followups"
)

func (c *collector) channels(ctx context.Context, r report) error {
	all, err := c.Channels(ctx)
	if err != nil {
		return err
	}
	type key struct{ name, kind string }
	// Follow-ups are listed only once they have failed, and their series should exist before.
	failing := map[key]bool{{followups.Channel, followups.Channel}: false}
	for _, channel := range all {
		k := key{channel.Name, channel.Kind}
		failing[k] = failing[k] || channel.Health == channels.Failing
	}
	for k, fails := range failing {
		r.gauge("channel_failing", "Whether a channel fails on a node or an agent.", oneIf(fails), prometheus.Labels{"channel": k.name, "kind": k.kind})
	}
	return nil
}
