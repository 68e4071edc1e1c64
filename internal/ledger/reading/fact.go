package reading

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// span is the narrowest scope by type and position that includes some jobs.
type span struct {
	from, through domain.Position
	types         []string
	anyPosition   bool
	anyType       bool
}

// with returns the span widened to a job. Nil is the span of no job.
func (s *span) with(job Job) *span {
	if s == nil {
		s = &span{from: job.Position}
	}
	s.from = min(s.from, job.Position)
	s.through = max(s.through, job.Position)
	s.anyPosition = s.anyPosition || job.Position == 0
	if !s.anyType && !slices.Contains(s.types, job.Type) {
		s.types = append(s.types, job.Type)
		s.anyType = job.Type == "" || len(s.types) > maxTypes
	}
	return s
}

func (s *span) scope() *domain.ReadScope {
	scope := new(domain.ReadScope)
	if !s.anyPosition {
		scope.From, scope.Through = s.from, s.through
	}
	if !s.anyType {
		scope.Types = slices.Sorted(slices.Values(s.types))
	}
	return scope
}

// fact returns what has been noted.
func (r *Reading) fact() *domain.ContentRead {
	r.mu.Lock()
	defer r.mu.Unlock()
	fact := &domain.ContentRead{Route: r.route, Asked: slices.Sorted(slices.Values(r.asked))}
	for _, p := range r.parts {
		fact.Contents = append(fact.Contents, p.contents(r.tooMany)...)
	}
	slices.SortStableFunc(fact.Contents, func(a, b domain.ReadContents) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Version, b.Version))
	})
	return fact
}

func (p *part) contents(tooMany bool) (list []domain.ReadContents) {
	switch {
	case p.span != nil && tooMany:
		list = append(list, domain.ReadContents{Kind: p.kind, Version: p.version, Scope: p.span.scope()})
	case p.span != nil:
		jobs := slices.SortedFunc(maps.Keys(p.jobs), func(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) })
		list = append(list, domain.ReadContents{Kind: p.kind, Version: p.version, Jobs: jobs})
	}
	switch {
	case p.queues.dropped > 0:
		list = append(list, domain.ReadContents{Kind: p.kind, Scope: new(domain.ReadScope)})
	case p.queues.set != nil:
		list = append(list, domain.ReadContents{Kind: p.kind, Scope: &domain.ReadScope{Queues: p.queues.sorted()}})
	}
	if p.names.set != nil || p.names.dropped > 0 {
		list = append(list, domain.ReadContents{Kind: p.kind, Names: p.names.sorted(), Unnamed: p.names.dropped})
	}
	return list
}

func (n names) sorted() []string { return slices.Sorted(maps.Keys(n.set)) }
