package attempt

import (
	"context"
	"time"
)

// Lease is a node's right to run its jobs, as a processor sees it that can end its work by force.
type Lease interface {
	// Deadline returns the moment by which all work must be over, since its queue may then move
	// to another node, and a channel that closes when a renewal has put that moment off.
	Deadline() (at time.Time, renewed <-chan struct{})
}

type leaseKey struct{}

// WithLease returns a context for the attempts that run under a lease.
func WithLease(ctx context.Context, lease Lease) context.Context {
	return context.WithValue(ctx, leaseKey{}, lease)
}

// LeaseOf returns the lease that an attempt runs under. At an agent there is none.
func LeaseOf(ctx context.Context) (Lease, bool) {
	lease, found := ctx.Value(leaseKey{}).(Lease)
	return lease, found
}
