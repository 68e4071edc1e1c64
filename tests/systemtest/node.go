package systemtest

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Node is a running node with connections of its own.
type Node struct {
	Name   string
	System *app.System
	link   *link
	stop   context.CancelFunc
	done   chan struct{}
}

// Start runs a node until the test ends. By default its lease is two seconds.
func (r *Rig) Start(opts app.NodeOptions) *Node {
	r.T.Helper()
	opts.Lease, opts.ShutdownGrace = cmp.Or(opts.Lease, 2*time.Second), cmp.Or(opts.ShutdownGrace, time.Second)
	n := &Node{Name: opts.Name, System: r.Open(), link: newLink(), done: make(chan struct{})}
	n.System.Log, n.System.Leases = linkedLog{n.System.Log, n.link}, linkedLeases{n.System.Leases, n.link}
	node, err := n.System.NewNode(opts)
	require.NoError(r.T, err)
	var ctx context.Context
	ctx, n.stop = context.WithCancel(context.Background())
	go func() {
		defer close(n.done)
		assert.NoError(r.T, node.Run(ctx))
	}()
	r.T.Cleanup(func() {
		n.Reconnect()
		n.Stop()
	})
	return n
}

// StartCluster runs nodes with these names, one after another, so that the first
// leads. It returns once each owns slots.
func (r *Rig) StartCluster(names ...string) []*Node {
	r.T.Helper()
	nodes := make([]*Node, len(names))
	for i, name := range names {
		nodes[i] = r.Start(app.NodeOptions{Name: name})
		r.Eventually(func(t *assert.CollectT) {
			assert.True(t, slices.ContainsFunc(r.Cluster().Members, func(m domain.Member) bool { return m.Node == name && len(m.Slots) > 0 }))
		})
	}
	return nodes
}

// Stop shuts the node down in order, and waits for that.
func (n *Node) Stop() {
	n.stop()
	<-n.done
}

// Cut keeps the node from the log and from its lease, which to the others is its death.
// Its jobs' transactions stay open, as those of a frozen process do.
func (n *Node) Cut() { n.link.set(false) }

// Reconnect undoes Cut.
func (n *Node) Reconnect() { n.link.set(true) }

// link holds calls back while it is down.
type link struct {
	mu sync.Mutex
	up chan struct{} // closed while it is up
}

func newLink() *link {
	l := &link{up: make(chan struct{})}
	close(l.up)
	return l
}

func (l *link) set(up bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	select {
	case <-l.up:
		if !up {
			l.up = make(chan struct{})
		}
	default:
		if up {
			close(l.up)
		}
	}
}

func (l *link) pass(ctx context.Context) error {
	l.mu.Lock()
	up := l.up
	l.mu.Unlock()
	select {
	case <-up:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

type linkedLog struct {
	ledger.Log
	link *link
}

func (l linkedLog) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	if err := l.link.pass(ctx); err != nil {
		return nil, err
	}
	return l.Log.Append(ctx, entries)
}

type linkedLeases struct {
	lease.Store
	link *link
}

func (l linkedLeases) Renew(ctx context.Context, holder lease.Holder, length time.Duration, first bool) (lease.View, error) {
	if err := l.link.pass(ctx); err != nil {
		return lease.View{}, err
	}
	return l.Store.Renew(ctx, holder, length, first)
}
