package query

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Cluster is the leases, slots, pauses and limits at one moment.
type Cluster struct {
	lease.View
	Position domain.Position
	Pauses   []domain.Pause
	Limits   map[string]domain.Limit // that operators have set
	Slots    map[string]int          // how many each run owns

	paused map[domain.Switch]*domain.Pause
	owners [domain.Slots]*lease.Lease // nil where no live node owns the slot
}

// Live returns a live run's lease, or else the zero one.
func (c *Cluster) Live(run string) lease.Lease {
	if i := slices.IndexFunc(c.Leases, func(l lease.Lease) bool { return l.Run == run && l.Alive }); i >= 0 {
		return c.Leases[i]
	}
	return lease.Lease{}
}

// Pause returns the pause of something, or nil.
func (c *Cluster) Pause(what domain.Pausable, name string) *domain.Pause {
	return c.paused[domain.Switch{What: what, Name: name}]
}

// Owner returns the live node that owns a queue, or nil.
func (c *Cluster) Owner(queue string) *lease.Lease { return c.owners[domain.QueueSlot(queue)] }

// Owners lists the nodes that own slots. It includes nil if a slot has no live owner.
func (c *Cluster) Owners() (owners []*lease.Lease) {
	for _, owner := range c.owners {
		if !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	return owners
}

// Node is one run of a node.
type Node struct {
	lease.Lease
	Slots          int
	SettingsDiffer bool
	UsualSettings  string // the digest that most live nodes have
}

// Nodes lists the live runs, and the dead ones of nodes that have not come back, by name.
func (c *Cluster) Nodes() (nodes []Node) {
	aliveNames, votes := map[string]bool{}, map[string]int{c.Live(c.Leader).Settings: 1} // the orchestrator breaks a tie
	for _, l := range c.Leases {
		if l.Alive {
			aliveNames[l.Node] = true
			votes[l.Settings] += 2
		}
	}
	usual := slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int { return cmp.Compare(votes[a], votes[b]) })
	for _, l := range c.Leases {
		if !l.Alive {
			l.Running, l.Leaving = 0, false
		}
		if l.Alive || !aliveNames[l.Node] {
			nodes = append(nodes, Node{l, c.Slots[l.Run], l.Alive && l.Settings != usual, usual})
		}
	}
	slices.SortFunc(nodes, func(a, b Node) int { return cmp.Or(cmp.Compare(a.Node, b.Node), a.StartedAt.Compare(b.StartedAt)) })
	return nodes
}

// ClusterReader reads the cluster, and of the log only what is new. It is safe for concurrent use.
type ClusterReader struct {
	log       ledger.Log
	leases    lease.Store
	resources []string

	turn chan struct{} // guards view, and can be waited for with a deadline
	view ledger.ClusterView
}

// NewClusterReader returns a reader that reports the limits of the named resources.
func NewClusterReader(log ledger.Log, leases lease.Store, resources []string) *ClusterReader {
	return &ClusterReader{log: log, leases: leases, resources: resources, turn: make(chan struct{}, 1)}
}

// Read returns the cluster as it is now.
func (r *ClusterReader) Read(ctx context.Context) (*Cluster, error) {
	leases, err := r.leases.View(ctx)
	if err != nil {
		return nil, err
	}
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := r.view.Refresh(ctx, r.log); err != nil {
		if errors.Is(err, ledger.ErrRewound) {
			r.view = ledger.ClusterView{}
		}
		return nil, err
	}
	c := &Cluster{
		View: leases, Position: r.view.Through, Pauses: r.view.Pauses(),
		Limits: map[string]domain.Limit{}, Slots: map[string]int{}, paused: map[domain.Switch]*domain.Pause{},
	}
	for _, name := range r.resources {
		if limit, set := r.view.Limit(name); set {
			c.Limits[name] = limit
		}
	}
	for i, pause := range c.Pauses {
		c.paused[pause.Switch] = &c.Pauses[i]
	}
	for _, member := range r.view.Members {
		c.Slots[member.Run] = len(member.Slots)
		if owner := c.Live(member.Run); owner.Alive {
			for _, slot := range member.Slots {
				c.owners[slot] = &owner
			}
		}
	}
	return c, nil
}
