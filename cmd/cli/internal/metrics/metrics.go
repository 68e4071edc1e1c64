// Package metrics serves /metrics for Prometheus.
//
// The figures about jobs come from the read models, so they are the whole cluster's, are the
// same on every node, outlast restarts, and cost the engine nothing.
package metrics

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/expectations"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/projections/query/waiting"
)

const (
	readTimeout = 5 * time.Second
	maxScrapes  = 8
)

// Options says what to report on.
type Options struct {
	Node, Version string
	Types         []string // reported even while they have no jobs
	Reads         *query.Reads
	Leases        lease.Store
	Refused       refused.Store
	Expectations  expectations.Store
	Channels      func(context.Context) ([]channels.Status, error)
	Waiting       *waiting.Sources
	Logger        *slog.Logger
}

// New returns the handler. Without its database it still answers, with jobledger_database_up at 0.
func New(opts Options) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(&collector{Options: opts}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: maxScrapes, ErrorHandling: promhttp.ContinueOnError})
}

type collector struct {
	Options
	turn sync.Mutex // so that scrapes take one connection together
}

// Describe says nothing, which lets the collector give whatever it finds.
func (*collector) Describe(chan<- *prometheus.Desc) {}

func (c *collector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	c.turn.Lock()
	defer c.turn.Unlock()
	r := report(out)
	r.gauge("build_info", "The release of this node.", 1, prometheus.Labels{"version": c.Version, "node": c.Node})
	err := errors.Join(c.cluster(ctx, r), c.jobs(ctx, r), c.activity(ctx, r), c.queues(ctx, r), c.projections(ctx, r),
		c.expectations(ctx, r), c.channels(ctx, r), c.stalls(ctx, r), c.refused(ctx, r))
	if err != nil {
		c.Logger.Warn("cannot read all metrics", "error", err)
	}
	r.gauge("database_up", "Whether this node could read all figures from its database.", oneIf(err == nil), nil)
}

type report chan<- prometheus.Metric

func describe(name, help string, labels prometheus.Labels) *prometheus.Desc {
	for label, value := range labels {
		labels[label] = strings.ToValidUTF8(value, "\uFFFD")
	}
	return prometheus.NewDesc("jobledger_"+name, help, nil, labels)
}

func (r report) gauge(name, help string, value float64, labels prometheus.Labels) {
	r <- prometheus.MustNewConstMetric(describe(name, help, labels), prometheus.GaugeValue, value)
}

func (r report) counter(name, help string, value int64, labels prometheus.Labels) {
	r <- prometheus.MustNewConstMetric(describe(name, help, labels), prometheus.CounterValue, float64(value))
}

func (r report) histogram(name, help string, h *query.Histogram, labels prometheus.Labels) {
	r <- prometheus.MustNewConstHistogram(describe(name, help, labels), uint64(h.Count()), h.Sum/1e6, h.Cumulative())
}

func oneIf(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

func (c *collector) cluster(ctx context.Context, r report) error {
	view, err := c.Leases.View(ctx)
	if err != nil {
		return err
	}
	var own lease.Lease
	alive := slices.DeleteFunc(view.Leases, func(l lease.Lease) bool { return !l.Alive })
	for _, l := range alive {
		if l.Node == c.Node && !l.StartedAt.Before(own.StartedAt) {
			own = l
		}
	}
	r.gauge("leader", "Whether this node is the orchestrator.", oneIf(own.Alive && own.Run == view.Leader), nil)
	r.gauge("nodes_alive", "How many nodes hold a lease.", float64(len(alive)), nil)
	r.gauge("node_running_jobs", "How many jobs this node runs.", float64(own.Running), nil)
	r.gauge("node_capacity_jobs", "How many jobs this node may run at once.", float64(own.Capacity), nil)
	return nil
}

func (c *collector) jobs(ctx context.Context, r report) error {
	counts, err := c.Reads.Counts(ctx)
	if err != nil {
		return err
	}
	byType := map[string]map[domain.State]int64{}
	for _, name := range c.Types {
		byType[name] = map[domain.State]int64{}
	}
	for _, count := range counts {
		if byType[count.Type] == nil {
			byType[count.Type] = map[domain.State]int64{}
		}
		byType[count.Type][count.State] += count.Count
	}
	for name, byState := range byType {
		for _, state := range domain.States() {
			r.gauge("jobs", "How many jobs are in a state.", float64(byState[state]), prometheus.Labels{"type": name, "state": string(state)})
		}
	}
	return nil
}

func (c *collector) activity(ctx context.Context, r report) error {
	totals, err := c.Reads.Totals(ctx)
	if err != nil {
		return err
	}
	for _, name := range c.Types {
		if _, known := totals[name]; !known {
			totals[name] = query.Tally{}
		}
	}
	for name, t := range totals {
		ofType := prometheus.Labels{"type": name}
		r.counter("jobs_created_total", "How many jobs have been submitted.", t.Created, ofType)
		r.counter("jobs_succeeded_total", "How many jobs have succeeded.", t.Succeeded, ofType)
		r.counter("jobs_archived_total", "How many jobs operators have given up.", t.Archived, ofType)
		r.counter("attempts_failed_total", "How many attempts have failed.", t.Failed, ofType)
		r.histogram("job_wait_seconds", "How long jobs were due before their first attempt.", &t.Wait, ofType)
		r.histogram("job_duration_seconds", "How long the attempts took that succeeded or failed.", &t.Run, ofType)
	}
	return nil
}

func (c *collector) queues(ctx context.Context, r report) error {
	blocked, err := c.Reads.CountQueues(ctx, query.QueueFilter{Blocked: new(true)})
	if err != nil {
		return err
	}
	r.gauge("queues_blocked", "How many queues have a head that is RETRYING, FAILED or BLACKLISTED.", float64(blocked), nil)
	wait, err := c.Reads.OldestWait(ctx)
	if err == nil {
		r.gauge("oldest_waiting_job_age_seconds", "For how long the longest-waiting job has been due.", wait.Seconds(), nil)
	}
	return err
}

func (c *collector) projections(ctx context.Context, r report) error {
	all, err := c.Reads.Projections(ctx)
	for _, p := range all {
		named := prometheus.Labels{"projection": p.Name}
		r.gauge("projection_lag_seconds", "The age of the oldest commit that a projection has yet to apply.", p.Lag.Seconds(), named)
		r.gauge("projection_stopped", "Whether a projection, or its rebuild, has stopped with an error.", oneIf(p.Error != "" || p.RebuildError != ""), named)
		r.gauge("projection_rebuilding", "Whether a projection is being rebuilt.", oneIf(p.Rebuilding), named)
	}
	return err
}

// stallsTimeout leaves the rest of a scrape its time when very many queues are stalled.
const stallsTimeout = 3 * time.Second

func (c *collector) stalls(ctx context.Context, r report) error {
	view, err := c.Waiting.View(ctx, auth.Anonymous())
	if err != nil {
		return err
	}
	for _, name := range c.Types {
		_, found := view.Outage(name)
		r.gauge("job_type_unavailable", "Whether a node finds the system behind a job type unavailable.", oneIf(found), prometheus.Labels{"type": name})
	}
	counting, cancel := context.WithTimeout(ctx, stallsTimeout)
	defer cancel()
	stalls, err := view.Stalls(counting)
	r.gauge("stalls_counted", "Whether the stalled queues could be counted in time.", oneIf(err == nil), nil)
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
