package simulation_test

import (
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger/followup"
)

// success returns the ending of a job whose processor has asked for follow-ups of some types.
// Their ids are those of the names JOB.1, JOB.2 and so on.
func (c *cluster) success(name string, types []string) domain.Ending {
	if len(types) == 0 {
		return domain.Ending{}
	}
	job := c.job(name)
	draft := followup.Draft{Parent: c.parentAt(job.Position), CreatedAt: job.Position, PayloadAt: job.Position}
	for _, jobType := range types {
		next := followup.Job{Type: jobType, Queues: []string{domain.FollowUpQueue(jobType, job.Queues[0])}, Payload: &draft.Parent.Payload}
		require.NoError(c.t, draft.Add([]followup.Checked{{Job: next}}))
	}
	closed, err := draft.Close()
	require.NoError(c.t, err)
	first := idOf(name)
	first[len(first)-1] = 1
	return domain.Ending{FollowUps: &domain.FollowUps{First: first, Count: closed.Count, List: domain.Content{Text: string(closed.List)}}}
}

func (c *cluster) parentAt(position domain.Position) followup.Parent {
	parent, err := followup.ParentOf(&c.log[position-1], &c.log[position-1])
	require.NoError(c.t, err)
	return parent
}

// createFollowUps does what a new leader does: it reads the log to its end, and creates what is still due.
func (c *cluster) createFollowUps() {
	due := followup.Due{Present: c.head()}
	for i := range c.log {
		require.NoError(c.t, due.Fold(&c.log[i]))
	}
	for _, s := range due.Take(c.head()) {
		list, err := followup.DecodeList(s.FollowUps, []byte(s.FollowUps.List.Text))
		require.NoError(c.t, err)
		for _, entry := range list.Entries(s, c.parentAt(list.CreatedAt), nil, followup.Writer{Actor: "orchestrator"}) {
			c.append(entry)
		}
	}
}
