package commands

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/internal/ledger"
)

// write stores a draft's blobs and then its commits, and gives a receipt for each job.
func (c *Commands) write(ctx context.Context, d *draft) ([]ledger.Receipt, error) {
	if len(d.blobs) > 0 {
		if err := c.deps.Blobs.PutAll(ctx, d.blobs); err != nil {
			return nil, err
		}
	}
	receipts, err := c.deps.Log.Append(ctx, d.entries)
	if err != nil {
		return nil, err
	}
	c.releaseUnused(ctx, d, func(i int) bool { return !exists(d.jobs[i].ID, receipts[i]) })
	return receipts, nil
}

// exists reports whether a job is on record under its own id, by this write or an earlier one.
func exists(job uuid.UUID, receipt ledger.Receipt) bool {
	return receipt.DuplicateOf == uuid.Nil || receipt.DuplicateOf == job
}

// giveUp returns the refusal of a draft whose write met a reused key, and lets go of its blobs.
// An id that was given beforehand may name a job that an earlier write has made, so its blobs
// stay. If it names none, the task recover releases them.
func (c *Commands) giveUp(ctx context.Context, d *draft, reused *ledger.KeyReusedError) error {
	c.releaseUnused(ctx, d, func(i int) bool {
		_, fresh := slices.BinarySearch(d.fresh, i)
		return fresh
	})
	return c.keyReused(ctx, reused)
}

// releaseUnused lets go of the blobs of jobs that were never made. If that fails, they only take up room.
func (c *Commands) releaseUnused(ctx context.Context, d *draft, unused func(job int) bool) {
	if len(d.blobs) == 0 {
		return
	}
	var holders []uuid.UUID
	for i := range d.jobs {
		if unused(i) {
			holders = append(holders, d.jobs[i].ID)
		}
	}
	if len(holders) > 0 {
		_ = c.deps.Blobs.Release(ctx, holders)
	}
}
