package rehearsal

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// branch is the way from a job down to one that follows from it, or the job itself.
type branch struct {
	top, end *query.Job
	types    []string // of the jobs on the way, from top to end
}

// heirs returns an entry for each finished job whose branch a later copy of a job above it has made anew, or is about to.
// The entry has the jobs that have taken its place in its queue, oldest first, as far as they exist.
func (r *run) heirs(ctx context.Context, jobs []*query.Job) (map[uuid.UUID][]*query.Job, error) {
	followUps := slices.DeleteFunc(slices.Clone(jobs), func(job *query.Job) bool { return job.Parent == uuid.Nil || !job.State.Finished() })
	followUps, err := r.Reads.InFlowsWithCopies(ctx, followUps)
	if err != nil {
		return nil, err
	}
	var branches []branch
	for _, job := range followUps {
		branches = append(branches, branch{top: job, end: job, types: []string{job.Type}})
	}
	search := heirSearch{reads: r.Reads, children: map[uuid.UUID][]*query.Job{}, found: map[uuid.UUID][]*query.Job{}}
	for len(branches) > 0 {
		if branches, err = search.climb(ctx, branches); err != nil {
			return nil, err
		}
	}
	for _, heirs := range search.found {
		slices.SortFunc(heirs, func(a, b *query.Job) int { return cmp.Compare(a.Position, b.Position) })
	}
	return search.found, nil
}

type heirSearch struct {
	reads    *query.Reads
	children map[uuid.UUID][]*query.Job
	found    map[uuid.UUID][]*query.Job
}

// climb looks at the later copies of each branch's parent, and returns the branches that begin a level higher.
func (s heirSearch) climb(ctx context.Context, branches []branch) (higher []branch, _ error) {
	var ids []uuid.UUID
	for _, b := range branches {
		ids = append(ids, b.top.Parent)
	}
	parents, err := s.reads.JobsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	var known []branch
	for i, parent := range parents {
		if parent != nil {
			known = append(known, branches[i])
		}
	}
	parents = slices.DeleteFunc(parents, func(parent *query.Job) bool { return parent == nil })
	copies, err := s.reads.Chains(ctx, parents)
	if err != nil {
		return nil, err
	}
	for i, parent := range parents {
		copies[i] = slices.DeleteFunc(copies[i], func(other *query.Job) bool { return other.Position <= parent.Position })
	}
	if err := s.loadChildren(ctx, slices.Concat(copies...)); err != nil {
		return nil, err
	}
	for i, b := range known {
		for _, copied := range copies[i] {
			if err := s.descend(ctx, copied, b); err != nil {
				return nil, err
			}
		}
		if parent := parents[i]; parent.Parent != uuid.Nil {
			higher = append(higher, branch{top: parent, end: b.end, types: slices.Concat([]string{parent.Type}, b.types)})
		}
	}
	return higher, nil
}

// descend notes what a copy of a branch's parent has made in place of that branch.
func (s heirSearch) descend(ctx context.Context, copied *query.Job, b branch) error {
	level := s.childrenOfType([]*query.Job{copied}, b.types[0])
	if len(level) == 0 {
		if will, err := s.mayYetMake(ctx, copied, b.types[0]); err != nil || !will {
			return err
		}
	}
	for _, jobType := range b.types[1:] {
		if err := s.loadChildren(ctx, level); err != nil {
			return err
		}
		level = s.childrenOfType(level, jobType)
	}
	level = slices.DeleteFunc(level, func(heir *query.Job) bool { return heir.Queues[0] != b.end.Queues[0] })
	s.found[b.end.ID] = append(s.found[b.end.ID], level...)
	return nil
}

// mayYetMake reports whether a copy is on its way, and does not leave out the follow-ups of a type.
func (s heirSearch) mayYetMake(ctx context.Context, copied *query.Job, jobType string) (bool, error) {
	if !copied.Awaits && (copied.State.Finished() || hasEnded(copied)) {
		return false, nil
	}
	created, err := s.reads.Creations(ctx, []*query.Job{copied})
	if err != nil {
		return false, err
	}
	return !slices.ContainsFunc(created[0].AlreadyMade, func(made domain.MadeFollowUp) bool { return made.Type == jobType }), nil
}

func (s heirSearch) loadChildren(ctx context.Context, jobs []*query.Job) error {
	wanted := map[uuid.UUID]bool{}
	for _, job := range jobs {
		if _, loaded := s.children[job.ID]; !loaded {
			wanted[job.ID] = true
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	ids := slices.Collect(maps.Keys(wanted))
	children, err := s.reads.AllChildren(ctx, ids)
	for i, some := range children {
		s.children[ids[i]] = some
	}
	return err
}

func (s heirSearch) childrenOfType(parents []*query.Job, jobType string) (children []*query.Job) {
	for _, parent := range parents {
		for _, child := range s.children[parent.ID] {
			if child.Type == jobType {
				children = append(children, child)
			}
		}
	}
	return children
}

// areParts reports whether some of the heirs are different messages of one parent, so that none can stand for all.
func areParts(heirs []*query.Job) bool {
	messages := map[uuid.UUID]uuid.UUID{}
	for _, heir := range heirs {
		message := cmp.Or(heir.Original, heir.ID)
		if cmp.Or(messages[heir.Parent], message) != message {
			return true
		}
		messages[heir.Parent] = message
	}
	return false
}
