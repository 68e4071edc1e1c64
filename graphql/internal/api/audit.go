package api

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addAudit(r *exec.Registry) {
	exec.Root(r, "Query.audit", auth.Read, s.auditState)
	exec.Root(r, "Query.auditCheckpoint", auth.Read, s.auditCheckpoint)
	exec.Root(r, "Mutation.rotateAuditKey", auth.Administer, s.rotateAuditKey)
	exec.Object[auditState](r, "Audit")
	exec.Object[audit.NodeRefusal](r, "AuditRefusal")
	exec.Object[*audit.Checkpoint](r, "Checkpoint")
	exec.Get(r, "Checkpoint.position", func(c *audit.Checkpoint) query.Mark { return query.Mark{Position: c.Position} })
	exec.Get(r, "Queue.auditBundlePath", func(q queue) string { return audit.BundlePath + "?queue=" + url.QueryEscape(q.Name) })
}

type auditState struct {
	PublicKey     string
	FormerKeys    []string
	SealedThrough query.Mark
	SealedAt      time.Time
	SealedCommits int64
	Restores      int
	Refusals      []audit.NodeRefusal
}

func (s *system) auditState(ctx context.Context, _ exec.None) (auditState, error) {
	status, err := audit.ReadStatus(ctx, s.Pool)
	if err != nil {
		return auditState{}, err
	}
	view, err := s.Leases.View(ctx)
	refusals := slices.DeleteFunc(status.Refusals, func(r audit.NodeRefusal) bool {
		return !slices.ContainsFunc(view.Leases, func(l lease.Lease) bool { return l.Alive && l.Node == r.Node })
	})
	head := status.Head
	return auditState{head.Key, status.FormerKeys, query.Mark{Position: head.Position}, head.At, head.Commits, len(head.Restores), refusals}, err
}

var errNoSealer = exec.Errorf(exec.Unavailable, "this node has no audit key, so it signs nothing")

func explainSealer(err error) error {
	if refusal, refused := errors.AsType[audit.Refusal](err); refused {
		return exec.Errorf(exec.Unavailable, "%v", refusal)
	}
	return err
}

func (s *system) auditCheckpoint(ctx context.Context, _ exec.None) (*audit.Checkpoint, error) {
	if s.Sealer == nil {
		return nil, errNoSealer
	}
	checkpoint, err := s.Sealer.Checkpoint(ctx)
	return checkpoint, explainSealer(err)
}

func (s *system) rotateAuditKey(ctx context.Context, args struct {
	Lost   bool
	Reason string
},
) (auditState, error) {
	caller := auth.PrincipalOf(ctx)
	if err := caller.RequireAllTypes("rotate the audit key"); err != nil {
		return auditState{}, err
	}
	if s.Sealer == nil {
		return auditState{}, errNoSealer
	}
	request := requestOf(ctx, args.Reason)
	if err := commands.CheckRequest(request); err != nil {
		return auditState{}, err
	}
	if err := s.Sealer.Rotate(ctx, caller.Name, args.Lost); err != nil {
		return auditState{}, explainSealer(err)
	}
	state, err := s.auditState(context.WithoutCancel(ctx), exec.None{})
	if err != nil {
		return state, err
	}
	return state, explainSealer(audit.RecordRotation(ctx, s.Dependencies.Log, request, domain.AuditKeyRotated{PublicKey: state.PublicKey, Lost: args.Lost}))
}
