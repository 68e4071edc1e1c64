package site

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent/internal/spool"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
)

// job is a job that the agent holds. From the hand-over on, its attempts are counted here.
type job struct {
	wire.Job
	Fetched bool      `json:"fetched,omitzero"`
	Started bool      `json:"started,omitzero"`
	RetryAt time.Time `json:"retryAt,omitzero"`
	Outages int       `json:"outages,omitzero"` // the latest attempts that all found another system unavailable
	// Over says that it will not run here again. It is remembered until the cluster no longer lists it.
	Over      bool `json:"over,omitzero"`
	Succeeded bool `json:"succeeded,omitzero"`
	// Unreported says that the cluster has yet to hear of its success, and so might hand it over again.
	Unreported bool `json:"unreported,omitzero"`

	stop context.CancelCauseFunc // set while it runs
	lost bool                    // it was taken back while it ran, or before its success was reported
}

type jobs map[uuid.UUID]*job

// inOrder lists the jobs oldest first.
func (all jobs) inOrder() []*job {
	return slices.SortedFunc(maps.Values(all), func(a, b *job) int { return cmp.Compare(a.Position, b.Position) })
}

func (j *job) report(what agents.What) agents.Report {
	return agents.Report{Job: j.ID, HandedAt: j.HandedAt, What: what, Attempt: j.Attempt, At: time.Now().UTC()}
}

func (j *job) save(tx spool.Tx) error { return spool.Put(tx, spool.Jobs, j.ID.String(), j) }

func (j *job) start(tx spool.Tx, configuration int) error {
	j.Attempt, j.Started, j.Cancel = j.Attempt+1, true, ""
	started := j.report(agents.Started)
	started.Configuration = configuration
	if err := spool.Push(tx, spool.Reports, started); err != nil {
		return err
	}
	return j.save(tx)
}

// end records how an attempt ended, or that the job is returned.
func (j *job) end(tx spool.Tx, r agents.Report) error {
	switch {
	case r.Unavailable:
		j.Uncounted, j.Outages = j.Uncounted+1, j.Outages+1
	case r.What == agents.Failed:
		j.Failures, j.Outages = j.Failures+1, 0
	}
	j.Started, j.RetryAt, j.Succeeded = false, r.RetryAt, r.What == agents.Succeeded
	j.Unreported = j.Succeeded
	j.Over = r.What != agents.Interrupted && r.RetryAt.IsZero()
	if j.Over {
		if err := tx.Delete(spool.Payloads, j.ID.String()); err != nil {
			return err
		}
	}
	if err := spool.Push(tx, spool.Reports, r); err != nil {
		return err
	}
	return j.save(tx)
}

// fence is always a position that the log had reached while the agent held the job. Counting
// on from there would overtake whoever runs the queue after its jobs have been taken back.
func (j *job) fence() domain.Position { return max(j.Fence, j.HandedAt) }

// follow makes it the job's turn. The one before it may have been handed over later, after a restart.
func (j *job) follow(before *job) { j.Ready, j.Fence = true, max(j.Fence, before.fence()) }

// release lets the job behind one that has succeeded start, with no word from the cluster.
func (all jobs) release(tx spool.Tx, done *job) error {
	for _, j := range all {
		if j.After == done.ID && !j.Ready {
			j.follow(done)
			return j.save(tx)
		}
	}
	return nil
}

// acknowledge notes the successes among reports that the cluster has recorded.
func (all jobs) acknowledge(tx spool.Tx, reports []agents.Report) error {
	for _, r := range reports {
		if j := all[r.Job]; j != nil && j.HandedAt == r.HandedAt && r.What == agents.Succeeded {
			j.Unreported = false
			if err := j.save(tx); err != nil {
				return err
			}
		}
	}
	return nil
}
