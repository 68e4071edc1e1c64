package followups

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/followup"
	"github.com/jobledger/jobledger/internal/redact"
)

// creator appends follow-ups. If it cannot create a job's, it holds back those of the
// later jobs in that job's queues, which must not overtake them, and goes on with all others.
type creator struct {
	Duty
	health *health
	held   map[string]bool // queues
}

// write appends families together while nothing is wrong, and otherwise one by one.
func (c *creator) write(ctx context.Context, families []*followup.Family) error {
	if len(c.held) == 0 && !slices.ContainsFunc(families, func(f *followup.Family) bool { return f.Fault != nil }) {
		if err := c.append(ctx, families...); !errors.Is(err, ledger.ErrRejected) {
			return err
		}
	}
	for _, f := range families {
		if err := c.writeOrHold(ctx, f); err != nil {
			return err
		}
	}
	return nil
}

func (c *creator) writeOrHold(ctx context.Context, f *followup.Family) error {
	queues, err := c.queuesOf(ctx, f.Stream)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(queues, func(queue string) bool { return c.held[queue] }) {
		if f.Fault == nil {
			f.Fault = c.append(ctx, f)
		}
		if !errors.Is(f.Fault, followup.ErrDamaged) && !errors.Is(f.Fault, ledger.ErrRejected) {
			return f.Fault
		}
		c.Logger.Error("cannot create a job's follow-ups. Those of later jobs in its queues wait for them", "job", f.Job, "queues", queues, "error", f.Fault)
		if len(c.held) == 0 { // the oldest stands for all
			c.health.failing(redact.Prefix(fmt.Sprintf("cannot create the follow-ups of job %s, and those of later jobs in its queues wait for them", f.Job), f.Fault))
		}
	}
	for _, queue := range queues {
		c.held[queue] = true
	}
	return nil
}

// queuesOf returns the queues in which a stream's jobs stand.
func (c *creator) queuesOf(ctx context.Context, stream string) ([]string, error) {
	if queue, ok := domain.StreamQueue(stream); ok {
		return []string{queue}, nil
	}
	first, err := c.Log.ReadStream(ctx, stream, 0, 1)
	if err != nil || len(first) == 0 {
		return nil, err
	}
	unit, err := followup.ParentOf(&first[0], &first[0])
	if err != nil {
		return nil, err
	}
	return unit.Created.Queues, nil
}

// append makes the jobs holders of their blobs, and then creates them in one call, which is written whole or not at all.
func (c *creator) append(ctx context.Context, families ...*followup.Family) error {
	entries, holders := followup.EntriesOf(families), map[string][]uuid.UUID{}
	for _, entry := range entries {
		if payload := ledger.ContentsOf(entry.Events[0].Fact).Payload; payload.In == domain.InBlob {
			holders[payload.SHA256] = append(holders[payload.SHA256], entry.ID)
		}
	}
	for _, hash := range slices.Sorted(maps.Keys(holders)) {
		// The parent holds the blob. If it is gone all the same, the follow-up fails and says so, as any job would.
		if err := c.Blobs.Put(ctx, hash, noContent{}, holders[hash]); err != nil && !errors.Is(err, ledger.ErrNoContent) {
			return err
		}
	}
	_, err := c.Log.Append(ctx, entries)
	if reused, ok := errors.AsType[*ledger.KeyReusedError](err); ok {
		return fmt.Errorf("%w: %s", errOvertaken, reused.Job)
	}
	return err
}

// noContent stands for the bytes of a blob that is stored already.
type noContent struct{}

func (noContent) Read([]byte) (int, error) { return 0, ledger.ErrNoContent }
