package metrics

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
)

func (c *collector) expectations(ctx context.Context, r report) error {
	all, err := c.Expectations.List(ctx)
	for _, e := range all {
		ofType := prometheus.Labels{"type": e.Type}
		r.gauge("expectation_missed", "Whether a job of the type was expected, and none has come.", oneIf(e.Missed), ofType)
		if !e.LastArrival.IsZero() {
			r.gauge("expectation_last_arrival_timestamp_seconds", "When the last job of an expected type came.", float64(e.LastArrival.UnixMilli())/1e3, ofType)
		}
	}
	return err
}
