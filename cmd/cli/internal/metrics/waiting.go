package metrics

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query/waiting"
)

// stallsTimeout leaves the rest of a scrape its time when very many queues are stalled.
const stallsTimeout = 3 * time.Second

func (c *collector) stalls(ctx context.Context, r report) error {
	view, err := c.Waiting.View(ctx, auth.Anonymous())
	if err != nil {
		return err
	}
	for _, name := range c.Types {
		_, found := view.Outage(name)
		r.gauge("job_type_unavailable", "Whether a node finds the system behind a job type unavailable.", is(found), prometheus.Labels{"type": name})
	}
	counting, cancel := context.WithTimeout(ctx, stallsTimeout)
	defer cancel()
	stalls, err := view.Stalls(counting)
	r.gauge("stalls_counted", "Whether the stalled queues could be counted in time.", is(err == nil), nil)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	if err != nil {
		return err
	}
	for _, kind := range waiting.Kinds() {
		var queues, jobs int64
		for _, stall := range stalls {
			if stall.Kind == kind {
				queues += stall.Queues
				jobs += stall.Waiting
			}
		}
		if kind != waiting.Hidden && kind != waiting.Turn { // which are no stalls for a caller that sees everything
			r.gauge("queues_stalled", "How many queues cannot move, by the kind of cause.", float64(queues), prometheus.Labels{"kind": string(kind)})
			r.gauge("jobs_stalled", "How many jobs wait in queues that cannot move, by the kind of cause.", float64(jobs), prometheus.Labels{"kind": string(kind)})
		}
	}
	return nil
}
