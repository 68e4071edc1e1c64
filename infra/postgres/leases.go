package postgres

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/cluster/lease"
)

// leases is the lease.Store in PostgreSQL. Renewals have a connection of their
// own, so that no load on the pool can make a node look dead.
type leases struct {
	renewals, reads *pgxpool.Pool
	log             *atomic.Pointer[commitLog]
}

func (l leases) Renew(ctx context.Context, holder lease.Holder, length time.Duration, first bool) (lease.View, error) {
	polled := l.log.Load().polling()
	var reply struct {
		lease.View
		End logEnd `json:"tip"`
	}
	if err := l.renewals.QueryRow(ctx, `CALL jobledger.renew_lease($1, $2, $3)`, storedHolder{holder, format}, length, first).Scan(&reply); err != nil {
		return lease.View{}, fmt.Errorf("renew the lease: %w", err)
	}
	return reply.View, polled(reply.End)
}

func (l leases) Release(ctx context.Context, run string) error {
	if _, err := l.renewals.Exec(ctx, `DELETE FROM jobledger.leases WHERE run = $1`, run); err != nil {
		return fmt.Errorf("release the lease: %w", err)
	}
	return nil
}

func (l leases) View(ctx context.Context) (view lease.View, err error) {
	if err := l.reads.QueryRow(ctx, `SELECT jobledger.lease_view()`).Scan(&view); err != nil {
		return view, fmt.Errorf("read the leases: %w", err)
	}
	if !view.Alive(view.Leader) {
		view.Leader = ""
	}
	return view, nil
}
