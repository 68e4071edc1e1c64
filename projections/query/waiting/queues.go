package waiting

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/projections/query"
)

// Group is the queues that wait for one cause.
type Group struct {
	Cause   string
	Kind    Kind
	Stalled bool
	Queues  int64
	Waiting int64 // their jobs, but for a head that runs or blocks
	Since   time.Time
	// FailingSince is when the first of the heads that block with this error failed with any. It is zero if there are none.
	FailingSince time.Time
}

// Stalls groups the queues that cannot move by cause, largest group first.
func (v *View) Stalls(ctx context.Context) ([]Group, error) { return v.groups(ctx, false) }

// All groups every queue that has a job which is due and not running. Stalls come first. Its time grows with the number of such queues.
func (v *View) All(ctx context.Context) ([]Group, error) { return v.groups(ctx, true) }

func (v *View) groups(ctx context.Context, all bool) ([]Group, error) {
	type key struct {
		cause   string
		stalled bool
	}
	groups := map[key]Group{}
	add := func(cause Cause, queues, waiting int64) {
		k := key{cause.String(), cause.Stalled}
		group, known := groups[k]
		if !known || cause.Since.Before(group.Since) {
			group.Since = cause.Since
		}
		group.Cause, group.Kind, group.Stalled = k.cause, cause.Kind, cause.Stalled
		group.Queues += queues
		group.Waiting += waiting
		groups[k] = group
	}
	if !v.caller.Limited() {
		blocked, err := v.reads.Stalls(ctx)
		if err != nil {
			return nil, err
		}
		for _, b := range blocked {
			cause := v.failure(b.Cause, b.Since)
			add(cause, b.Queues, b.Waiting)
			k := key{cause.String(), cause.Stalled}
			group := groups[k]
			group.FailingSince = b.FailingSince
			groups[k] = group
		}
	}
	if err := v.eachQueue(ctx, all, func(head query.Head, cause Cause) { add(cause, 1, head.Waiting) }); err != nil {
		return nil, err
	}
	sorted := slices.SortedFunc(maps.Values(groups), func(a, b Group) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(b.Queues, a.Queues), cmp.Compare(a.Cause, b.Cause))
	})
	return sorted, nil
}

func rank(g Group) int {
	if g.Stalled {
		return 0
	}
	return 1
}

// CheckCause refuses to choose jobs by a cause that holds queues from outside.
// No job has it, and an empty answer would pass for "all is well".
func (v *View) CheckCause(ctx context.Context, text string) error {
	blocked, err := v.blocks(ctx, text)
	if err != nil || blocked {
		return err
	}
	queues, cause, err := v.held(ctx, text, false)
	if err != nil || len(queues) == 0 {
		return err
	}
	return query.BadInput("the cause %.300q is not an error of any job, so it chooses none. %s; listing queues by this cause shows which are held", text, cause.Remedy())
}

// QueuesOfCause names the queues of a filter's cause in no order, or none if an error of their own heads blocks them all.
// In an outage some heads have met the error, and the others wait without having been tried.
func (v *View) QueuesOfCause(ctx context.Context, filter query.QueueFilter) ([]string, error) {
	blocked, err := v.blocks(ctx, filter.Cause)
	if err != nil {
		return nil, err
	}
	names, _, err := v.held(ctx, filter.Cause, blocked)
	if err != nil || len(names) == 0 {
		return nil, err
	}
	err = v.reads.VisibleTo(v.caller).EachQueue(ctx, filter, func(q *query.Queue) { names = append(names, q.Name) })
	return names, err
}

// blocks reports whether a cause is the error of a queue's head.
func (v *View) blocks(ctx context.Context, text string) (bool, error) {
	page, err := v.reads.Queues(ctx, query.QueueFilter{Cause: text}, query.Paging{First: 1})
	return len(page.Items) > 0, err
}

// held returns the queues that wait for a cause although no error of their own head blocks them.
// The stalls are quick to find, so it looks at all queues only for a cause that neither stalls nor blocks any.
func (v *View) held(ctx context.Context, text string, blocked bool) (queues []string, cause Cause, err error) {
	collect := func(head query.Head, c Cause) {
		if c.String() == text && (c.Kind == Hidden || !head.Job.State.Blocking()) {
			queues, cause = append(queues, head.Queue), c
		}
	}
	err = v.eachQueue(ctx, false, collect)
	if err == nil && len(queues) == 0 && !blocked {
		err = v.eachQueue(ctx, true, collect)
	}
	return queues, cause, err
}

// eachQueue visits the queues that are stalled, or all that have a job which waits.
// For a caller who sees every type it leaves out the blocked ones, which the read models group by themselves.
func (v *View) eachQueue(ctx context.Context, all bool, each func(query.Head, Cause)) error {
	counts, err := v.reads.Counts(ctx)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(counts, func(c query.Count) bool { return (Waits(c.State) || v.mayProbe(c)) && v.caller.Sees(c.Type) }) {
		return nil
	}
	visit := func(head query.Head, cause Cause) {
		if (head.Waiting > 0 || head.Job.State.Blocking() || cause.Kind == Outage) && (all || cause.Stalled) {
			each(head, v.shown(head, cause))
		}
	}
	filter := v.mayStall(counts)
	filter.All, filter.Only = all, v.caller.Types
	blocking := slices.ContainsFunc(counts, func(c query.Count) bool { return c.State.Blocking() })
	if !all && !blocking && len(filter.Types)+len(filter.Queues) == 0 {
		if delayed, err := v.reads.AnyDelayed(ctx); err != nil || !delayed {
			return err
		}
	}
	var tied []query.Head
	err = v.reads.Heads(ctx, filter, func(head query.Head) {
		if cause := v.causeOf(head.Job, head.CausedAt); waitsForOthers(head.Job, cause) {
			tied = append(tied, head)
		} else {
			visit(head, cause)
		}
	})
	if err != nil {
		return err
	}
	return v.follow(ctx, tied, visit)
}

// waitsForOthers reports whether a head's cause may lie in another queue.
func waitsForOthers(head job, own Cause) bool {
	return !own.Stalled && unstarted(head.State) && (head.IsUnit() || len(head.DependsOn) > 0)
}

// shown leaves out of a cause what it says about a job that the caller may not see.
func (v *View) shown(head query.Head, cause Cause) Cause {
	hidden := Cause{Kind: Hidden, Stalled: cause.Stalled, Since: cause.Since}
	switch {
	case !v.caller.Sees(head.Job.Type):
		hidden.Text = "behind a job of another type"
	case !v.caller.Sees(cause.jobType):
		hidden.Text, hidden.Elsewhere = "it is of another type", true
	default:
		return cause
	}
	if cause.Stalled {
		hidden.Text += ", and stuck"
	}
	return hidden
}

// mayStall chooses the heads that can have a stall of their own, so that a healthy backlog is not read.
func (v *View) mayStall(counts []query.Count) (filter query.HeadFilter) {
	for _, pause := range v.Pauses {
		if pause.What == domain.PausedQueue {
			filter.Queues = append(filter.Queues, pause.Name)
		}
	}
	owners := v.Owners()
	for _, count := range counts {
		if count.State.Finished() || slices.Contains(filter.Types, count.Type) {
			continue
		}
		stalls := func(owner *lease.Lease) bool {
			return len(v.obstaclesOfType(count.Type, owner)) > 0 || v.turnOfType(count.Type, owner).Stalled
		}
		orphaned := count.State == domain.Running && slices.Contains(owners, nil)
		if orphaned || v.mayProbe(count) || v.isSilentAgent(count.Node) || unstarted(count.State) && slices.ContainsFunc(owners, stalls) {
			filter.Types = append(filter.Types, count.Type)
		}
	}
	return filter
}

// mayProbe reports whether jobs run although their type's system is unavailable.
func (v *View) mayProbe(count query.Count) bool {
	if count.State != domain.Running {
		return false
	}
	_, found := v.Outage(count.Type)
	return found
}

func (v *View) isSilentAgent(node string) bool {
	for name := range v.silent {
		if node == domain.AgentActor(name) {
			return true
		}
	}
	return false
}
