package waiting

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/projections/query"
)

type job = *query.Job

// Sources is where the causes are read.
type Sources struct {
	Reads   *query.Reads
	Cluster *query.ClusterReader
	// Policy returns a job type's policy, or the zero one if this node lacks the type.
	Policy  func(jobType string) domain.Policy
	Permits permit.Store
	// SilentAgents returns when each agent that does not call was last heard of, which is zero if it never was.
	SilentAgents func(context.Context) (map[string]time.Time, error)
	// Halted says why all work is stopped, as after a loss of commits, or nil.
	Halted func(context.Context) error
}

// View is all that can hold up a job, as one caller sees it at one moment.
type View struct {
	*query.Cluster
	reads  *query.Reads
	policy func(jobType string) domain.Policy
	caller auth.Principal
	// errorText returns what the caller may read of a job's error, and notes that in the request for which the view was made.
	errorText func(job) string

	halt    error
	claims  []permit.Claim
	silent  map[string]time.Time
	outages map[uuid.UUID]string // the causes of the jobs that found their system unavailable
	running []query.Running
	// readAt is the time up to which the read models know what has started.
	readAt time.Time
	turns  map[typeOnNode]Cause // as far as they have been worked out
}

// View reads the present state for a caller.
func (s Sources) View(ctx context.Context, caller auth.Principal) (*View, error) {
	cluster, err := s.Cluster.Read(ctx)
	if err != nil {
		return nil, err
	}
	v := &View{Cluster: cluster, reads: s.Reads, policy: s.Policy, caller: caller, turns: map[typeOnNode]Cause{}}
	v.errorText = func(j job) string {
		return reading.JobError(auth.WithPrincipal(ctx, caller), j.Noted(), j.Error, j.Summary)
	}
	v.halt = s.Halted(ctx)
	book, _, now, err := s.Permits.Load(ctx)
	if err != nil {
		return nil, err
	}
	v.claims = book.Holding(cluster.Alive, now)
	if v.silent, err = s.SilentAgents(ctx); err != nil {
		return nil, err
	}
	if err := v.readOutages(ctx); err != nil {
		return nil, err
	}
	if err := v.readRunning(ctx); err != nil {
		return nil, err
	}
	return v, nil
}

// WithSummaries returns a view that gives only the summaries of errors, so that its words are no read of contents.
func (v *View) WithSummaries() *View {
	brief := *v
	brief.errorText = func(j job) string { return j.Summary }
	return &brief
}

// Stalls returns the stalls for a caller that sees everything.
func (s Sources) Stalls(ctx context.Context) ([]Group, error) {
	v, err := s.View(ctx, auth.Anonymous())
	if err != nil {
		return nil, err
	}
	return v.Stalls(ctx)
}

func (v *View) readOutages(ctx context.Context) error {
	var ids []uuid.UUID
	for _, l := range v.Leases {
		for _, load := range l.Workload.Types {
			if l.Alive && !load.Outage.Since.IsZero() {
				ids = append(ids, load.Outage.Job)
			}
		}
	}
	if len(ids) == 0 {
		return nil
	}
	jobs, err := v.reads.JobsByID(ctx, ids)
	v.outages = map[uuid.UUID]string{}
	for _, j := range jobs {
		if j != nil {
			v.outages[j.ID] = cmp.Or(j.Cause, j.Summary)
		}
	}
	return err
}

func (v *View) readRunning(ctx context.Context) (err error) {
	if !slices.ContainsFunc(v.Leases, func(l lease.Lease) bool { return l.Alive && l.Running > 0 }) {
		return nil
	}
	lag, err := v.reads.Lag(ctx, v.Position, v.Now)
	if err != nil {
		return err
	}
	v.readAt = v.Now.Add(-lag)
	v.running, err = v.reads.Running(ctx)
	return err
}

// Outage returns the cause of an outage that a node has found behind a job type.
func (v *View) Outage(jobType string) (_ Cause, found bool) {
	for i := range v.Leases {
		if l := &v.Leases[i]; l.Alive {
			if cause, found := v.outageOn(l, jobType); found {
				return cause, true
			}
		}
	}
	return Cause{}, false
}
