package retention

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/projections/query"
)

func (s *sweep) anyHeld(queues []string) bool {
	return slices.ContainsFunc(queues, func(queue string) bool { return s.holds.On(queue) != nil })
}

// judgeFlows notes in s.heldFlows which flows of the finished jobs a legal hold keeps. It keeps a flow with a job
// in a held queue. It also keeps every open flow, whose next follow-up could enter such a queue while its parents are being deleted.
func (s *sweep) judgeFlows(ctx context.Context, jobs []*query.Job) error {
	if len(s.holds) == 0 {
		return nil
	}
	if len(s.heldFlows) > maxSeen {
		clear(s.heldFlows)
	}
	var flows []uuid.UUID
	for _, job := range jobs {
		if job == nil || !job.State.Finished() {
			continue
		}
		if _, judged := s.heldFlows[job.Flow()]; !judged {
			s.heldFlows[job.Flow()] = false
			flows = append(flows, job.Flow())
		}
	}
	_, err := s.opts.Reads.EachInFlows(ctx, flows, func(j query.FlowJob) {
		if j.Open() || s.anyHeld(j.Queues) {
			s.heldFlows[j.Flow] = true
		}
	})
	return err
}
