package commands

import (
	"bytes"
	"context"
	"strings"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/internal/ledger"
)

// write stores a draft's blobs and then its commits, and gives a receipt for each job.
func (c *Commands) write(ctx context.Context, d *draft) ([]ledger.Receipt, error) {
	for _, b := range d.blobs {
		if err := c.on.Blobs.Put(ctx, b.sha256, bytes.NewReader(b.data), b.holders); err != nil {
			return nil, err
		}
	}
	receipts, err := c.on.Log.Append(ctx, d.entries)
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

// giveUp gives the refusal of a draft whose write met a reused key, and lets go of its blobs.
func (c *Commands) giveUp(ctx context.Context, d *draft, reused *ledger.KeyReusedError) error {
	c.releaseUnused(ctx, d, func(int) bool { return true })
	reused.Key.Name = strings.TrimPrefix(reused.Key.Name, requestKey)
	return &Error{KeyReused, reused}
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
		_ = c.on.Blobs.Release(ctx, holders)
	}
}
