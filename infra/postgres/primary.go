package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/retry"
)

const (
	// probeEvery is the pause between two probes of a single host. Several are asked twice as often.
	probeEvery = time.Second
	// probeTimeout is how long a host has to answer, unless the URL has a connect_timeout.
	probeTimeout = 3 * time.Second
)

// primary keeps all pools on the newest primary that the URL leads to.
//
// It asks every host how it is, again and again, each on a connection of its own. Once another
// server has taken over, it cuts the connections to the old one, whether that is dead, hangs or
// still works. A server that is merely slow is not left, since there is nowhere better to go.
type primary struct {
	model  *pgxpool.Config
	hosts  []*host
	links  links
	logger *slog.Logger

	mu      sync.Mutex
	host    *host // nil until one is chosen
	server  server
	trouble error             // why the last probe found no primary
	newest  map[string]uint64 // the highest timeline that each cluster has shown
	pools   []*pgxpool.Pool   // whose idle connections go when the primary changes
}

func newPrimary(model *pgxpool.Config, logger *slog.Logger) *primary {
	return &primary{
		model: model, hosts: hostsOf(model.ConnConfig), logger: logger,
		links: links{sockets: map[*socket]*link{}}, newest: map[string]uint64{},
	}
}

func (p *primary) chosen() (*host, server, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.host, p.server, p.trouble
}

// watch probes the hosts until ctx ends.
func (p *primary) watch(ctx context.Context, timeout time.Duration) {
	pause := probeEvery
	if len(p.hosts) > 1 {
		pause /= 2
	}
	for retry.Sleep(ctx, pause) == nil {
		if err := p.probe(ctx, timeout); err != nil {
			p.logger.Debug("no primary answers", "error", err)
		}
	}
}

// probe asks all hosts at once, and chooses among those that can be written to. It waits for every
// answer before it takes a server that is no newer than the last, as that may be an old primary which has come back.
func (p *primary) probe(ctx context.Context, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	chosen, current, trouble := p.chosen()
	searching := chosen == nil || trouble != nil
	answers := make([]answer, len(p.hosts))
	var asking sync.WaitGroup
	for i, h := range p.hosts {
		asking.Go(func() {
			a := h.ask(ctx, p.model, current, searching)
			if a.err == nil && a.server.replaces(current) {
				a.err = p.choose(h, a.server)
			}
			answers[i] = a
		})
	}
	asking.Wait()
	err := p.chooseAmong(answers)
	if err != nil { // a name may lead elsewhere by now
		for _, h := range p.hosts {
			h.disconnect(ctx)
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.trouble = err
	return err
}

// chooseAmong takes the newest primary. Among equals it prefers the one in use, and then the URL's order.
func (p *primary) chooseAmong(answers []answer) error {
	p.mu.Lock()
	for _, a := range answers {
		p.newest[a.server.cluster] = max(p.newest[a.server.cluster], a.server.timeline)
	}
	inUse := slices.Index(p.hosts, p.host)
	p.mu.Unlock()
	if inUse > 0 {
		answers = slices.Concat(answers[inUse:inUse+1], answers[:inUse], answers[inUse+1:])
	}
	var troubles []error
	for _, a := range answers {
		if a.err == nil {
			a.err = p.choose(a.host, a.server)
		}
		if a.err == nil {
			return nil
		}
		troubles = append(troubles, a.err)
	}
	return errors.Join(troubles...)
}

// choose makes a server the one in use, unless a newer one has been seen.
func (p *primary) choose(h *host, s server) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if newest := p.newest[s.cluster]; s.timeline < newest {
		return fmt.Errorf("%s is an old primary: it is on timeline %d, and a standby has since been promoted to timeline %d. "+
			"Make it a standby of the new primary or, if it is meant to take over again, restart this process", h.address, s.timeline, newest)
	}
	p.newest[s.cluster] = s.timeline
	if h == p.host && s == p.server {
		return nil
	}
	if p.host != nil {
		p.logger.Info("PostgreSQL has restarted or failed over", "primary", h.address, "timeline", s.timeline)
		p.links.cutOthers(h, s)
		for _, pool := range p.pools {
			pool.Reset()
		}
	}
	p.host, p.server, p.trouble = h, s, nil
	return nil
}

// resetOnChange has a pool drop its connections whenever the primary changes.
func (p *primary) resetOnChange(pool *pgxpool.Pool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.pools = append(p.pools, pool)
}

// route is a pool's BeforeConnect. It leads the connection to the chosen host.
func (p *primary) route(ctx context.Context, config *pgx.ConnConfig) error {
	to, _, _ := p.chosen()
	to.narrow(config)
	if p.model.BeforeConnect != nil {
		if err := p.model.BeforeConnect(ctx, config); err != nil {
			return err
		}
	}
	var l *link
	l, config.DialFunc = p.links.open(to, config.DialFunc)
	validate := config.ValidateConnect
	config.ValidateConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		if err := p.admit(ctx, conn, l); err != nil || validate == nil {
			return err
		}
		return validate(ctx, conn)
	}
	return nil
}

var errUndecided = errors.New("the server has restarted or failed over, and the URL's other hosts have yet to be asked whether one is newer")

// admit refuses a new connection that has not reached the primary.
func (p *primary) admit(ctx context.Context, conn *pgconn.PgConn, l *link) error {
	_, expected, _ := p.chosen()
	found, err := identify(ctx, conn, expected)
	if err != nil {
		return err
	}
	p.links.reached(l, found)
	if len(p.hosts) == 1 {
		return p.choose(l.host, found)
	}
	if h, s, trouble := p.chosen(); h != l.host || s != found {
		return cmp.Or(trouble, errUndecided)
	}
	return nil
}

// close ends the probes' connections. No probe may be under way.
func (p *primary) close() {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	for _, h := range p.hosts {
		h.disconnect(ctx)
	}
}
