package site

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/agent/internal/spool"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/internal/tracing"
	"github.com/jobledger/jobledger/processors"
)

// Intake takes submissions into the spool.
func (s *Site) Intake() intake.Receiver {
	return receiver{s, commands.NewIntake(&intake.Dependencies{MaxPayload: s.opts.MaxPayload, Refused: refusalLine{s}})}
}

type receiver struct {
	*Site
	intake.Receiver // for Keep and Reject
}

func (s receiver) Memory() *intake.Memory { return s.memory }

// Submit refuses what it can tell would be refused, and answers once the rest is durable.
func (s receiver) Submit(ctx context.Context, r domain.Request, submissions []intake.Submission) (intake.Receipt, error) {
	s.mu.Lock()
	known := catalog{own: s.own, cluster: s.work.Known}
	maxPayload := min(s.opts.MaxPayload, cmp.Or(s.work.MaxPayload, s.opts.MaxPayload))
	checker := commands.NewIntake(&intake.Dependencies{Catalog: known, MaxPayload: maxPayload, Memory: s.memory})
	s.mu.Unlock()
	submissions = slices.Clone(submissions)
	for i := range submissions {
		// The key is what makes a forward that is repeated count once.
		submissions[i].ID = uuid.Must(uuid.NewV7())
		submissions[i].Key = cmp.Or(submissions[i].Key, submissions[i].ID.String())
	}
	jobs, err := checker.DryRun(ctx, r, submissions)
	if err != nil {
		return intake.Receipt{}, err
	}
	for i, job := range jobs {
		if _, own := s.own[submissions[job.Input].Type]; !own {
			jobs[i].Queue = "" // only the cluster knows how the type works it out
		}
	}
	trace := cmp.Or(tracing.Of(ctx), &domain.Trace{})
	err = s.spool.Change(func(tx spool.Tx) error {
		for _, m := range submissions {
			err := spool.Push(tx, spool.Submissions, wire.Submission{
				ID: m.ID, Type: m.Type, ContentType: m.Payload.ContentType, Payload: m.Payload.Data, Queues: m.Queues,
				DependsOn: m.DependsOn, RunAt: m.RunAt, Key: m.Key, Sender: r.Actor, Source: m.Source, DefaultQueue: m.DefaultQueue,
				Priority: m.Priority, Trace: *trace,
			})
			if err != nil {
				return err
			}
		}
		// An empty spool takes a call of any size, or its sender would try again for ever.
		if size := tx.Size(spool.Submissions); size.Bytes > s.opts.SpoolLimit && size.Items > int64(len(submissions)) {
			return fmt.Errorf("the agent's spool is full: %d submissions wait for the link, and its limit is %d bytes",
				size.Items-int64(len(submissions)), s.opts.SpoolLimit)
		}
		return nil
	})
	if err != nil {
		return intake.Receipt{}, &commands.Error{Code: commands.Unavailable, Err: fmt.Errorf("nothing was taken, so send it again later: %w", err)}
	}
	wake(s.forwarding)
	return intake.Receipt{Jobs: jobs}, nil
}

// catalog is the agent's own job types, and by name the cluster's. Until it has heard of those, any name will do.
type catalog struct {
	own     map[string]processors.Type
	cluster []string
}

func (c catalog) Type(name string) (processors.Type, bool) {
	if t, own := c.own[name]; own {
		return t, true
	}
	return processors.Type{Name: name}, slices.Contains(c.cluster, name) || (c.cluster == nil && domain.CheckName("", name) == nil)
}

func (c catalog) Names() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(c.cluster), maps.Keys(c.own)))))
}

func (catalog) Elsewhere(context.Context, string) (bool, error) { return false, nil }

// forward sends the oldest submissions, and forgets them once a node has them.
func (s *Site) forward(ctx context.Context) (more bool, _ error) {
	forward := wire.Forward{Caller: s.caller()}
	var keys []string
	err := s.spool.Look(func(tx spool.Tx) (err error) {
		keys, forward.Submissions, err = spool.First[wire.Submission](tx, spool.Submissions, wire.BatchItems, wire.BatchBytes)
		return err
	})
	if err != nil || len(keys) == 0 {
		return false, err
	}
	if err := s.uploadIfLarge(ctx, &forward.Submissions[len(keys)-1]); err != nil {
		return false, err
	}
	done, err := call[wire.Forwarded](ctx, s.link, wire.CallSubmit, forward, 0)
	if err != nil {
		return false, err
	}
	for _, refusal := range done.Refusals {
		s.opts.Logger.Warn("the cluster keeps a submission as a refused message", "reason", refusal)
	}
	wake(s.syncing)
	return true, s.spool.Change(func(tx spool.Tx) error { return tx.Delete(spool.Submissions, keys...) })
}
