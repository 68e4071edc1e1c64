package metrics

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
)

func (c *collector) refused(ctx context.Context, r report) error {
	senders, err := c.Refused.Senders(ctx, nil)
	if err != nil {
		return err
	}
	var acknowledged, answered int64
	for _, sender := range senders {
		acknowledged += sender.Acknowledged
		answered += sender.Waiting - sender.Acknowledged
	}
	const help = "How many messages could not become jobs, and wait for an operator."
	r.gauge("refused_messages", help, float64(acknowledged), prometheus.Labels{"acknowledged": "true"})
	r.gauge("refused_messages", help, float64(answered), prometheus.Labels{"acknowledged": "false"})
	totals, err := c.Refused.Totals(ctx, nil)
	if err == nil {
		r.counter("refused_messages_dropped_total", "How many refused messages were dropped because the list was full.", totals.Dropped, nil)
	}
	return err
}
