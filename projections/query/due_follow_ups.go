package query

import (
	"context"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/followup"
)

// EachDueFollowUp visits the follow-ups of a type that a success has recorded and that have yet to be created, oldest
// first, with their payloads. The jobs have no position. Like FirstUnfinished, it needs no running node.
func (r *Reads) EachDueFollowUp(ctx context.Context, jobType string, visit func(*Job, Content) error) error {
	open, asOf, err := r.OpenParents(ctx)
	if err != nil {
		return err
	}
	due, err := followup.LoadDue(ctx, r.log, open)
	if err == nil && asOf < due.Present {
		err = ledger.FollowThrough(ctx, r.log, asOf, due.Present, due.FoldBatch)
	}
	if err != nil {
		return err
	}
	reader := followup.Reader{Log: r.log, Blobs: r.blobs}
	return reader.EachGroup(ctx, due.Open(), func(families []*followup.Family) error {
		for _, entry := range followup.EntriesOf(families) {
			created, _ := entry.Events[0].Fact.(*domain.JobCreated)
			if created.Type != jobType {
				continue
			}
			job := &Job{Job: domain.Job{ID: entry.ID, Type: created.Type, Queues: created.Queues}}
			if err := visit(job, Content{Content: created.Payload, inline: entry.Payload, blobs: r.blobs}); err != nil {
				return err
			}
		}
		return nil
	})
}
