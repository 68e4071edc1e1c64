// Package reading records who reads contents.
//
// Whatever answers a request begins a Reading, and records it before the answer leaves. The executor
// of GraphQL and the HTTP server do that for all their fields and routes. Code that puts a content
// into an answer only notes it, as in
//
//	reading.Of(ctx).Job(domain.ReadRehearsal, reading.Job{ID: id, Type: jobType, Position: position})
//
// Outside a request there is no Reading, and a note does nothing.
package reading

import (
	"context"
	"slices"
	"sync"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// These limits keep an event well within a commit.
const (
	// MaxJobs is how many contents of jobs one event names. Beyond that it gives a scope that includes them all.
	MaxJobs = 5000
	// maxParts is how many kinds and versions one event tells apart.
	maxParts = 100
	// maxNameBytes bounds the names of queues, refused messages, channels and projections together.
	maxNameBytes = 96 << 10
	// maxTypes is how many job types a scope lists. Beyond that it stands for all.
	maxTypes = 20
)

// Job names a job whose content is read. Its type and the position of its creation may be left out, which only widens a scope.
type Job struct {
	ID       uuid.UUID
	Type     string
	Position domain.Position
}

// Reading gathers what one answer holds, in bounded memory. Its methods are safe for concurrent use, and do nothing on nil.
type Reading struct {
	recorder *Recorder
	route    domain.ReadRoute
	actor    string
	item     item  // of a subscription
	refusal  error // why nothing can be recorded, once that is known

	mu        sync.Mutex
	asked     []string
	parts     []*part
	notes     int
	jobs      int
	nameBytes int
	tooMany   bool       // jobs to name them
	errors    []errorKey // the whole texts that the answer holds
	repeats   bool       // it holds one that is on record already
}

// part is the contents of one kind and version.
type part struct {
	kind    domain.ContentKind
	version int
	jobs    map[uuid.UUID]struct{}
	span    *span // includes all its jobs
	queues  names
	names   names
}

type names struct {
	set     map[string]struct{}
	dropped int
}

type readingKey struct{}

// Of returns the reading of the context's request, or nil.
func Of(ctx context.Context) *Reading {
	r, _ := ctx.Value(readingKey{}).(*Reading)
	return r
}

// Job notes a content of a job.
func (r *Reading) Job(kind domain.ContentKind, job Job) { r.Version(kind, 0, job) }

// Version notes one version of a job's content.
func (r *Reading) Version(kind domain.ContentKind, version int, job Job) {
	r.note(func() {
		if len(r.parts) >= maxParts {
			version = 0
		}
		p := r.part(kind, version)
		p.span = p.span.with(job)
		if _, known := p.jobs[job.ID]; known || r.tooMany {
			return
		}
		p.jobs[job.ID] = struct{}{}
		r.jobs++
		r.tooMany = r.jobs > MaxJobs
	})
}

// Queue notes the contents of all jobs that a queue has so far.
func (r *Reading) Queue(kind domain.ContentKind, queue string) {
	r.note(func() { r.add(&r.part(kind, 0).queues, queue) })
}

// Named notes a content that belongs to no job.
func (r *Reading) Named(kind domain.ContentKind, name string) {
	r.note(func() { r.add(&r.part(kind, 0).names, name) })
}

// Asked notes a field or route that gives contents. That alone makes the answer one that is recorded.
func (r *Reading) Asked(what string) {
	r.note(func() {
		if !slices.Contains(r.asked, what) {
			r.asked = append(r.asked, what)
		}
	})
}

// Notes returns how many notes have been made.
func (r *Reading) Notes() int {
	if r == nil {
		return 0
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.notes
}

// Personal reports whether the answer holds contents, and so must not be passed on to another caller.
func (r *Reading) Personal() bool {
	if r == nil {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.notes > 0 || r.repeats
}

// Refusal returns the error for any part of the answer that would hold a content, or nil if contents may go out.
func (r *Reading) Refusal() error {
	if r == nil {
		return nil
	}
	return r.refusal
}

func (r *Reading) note(change func()) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.notes++
	change()
}

func (r *Reading) part(kind domain.ContentKind, version int) *part {
	for _, p := range r.parts {
		if p.kind == kind && p.version == version {
			return p
		}
	}
	p := &part{kind: kind, version: version, jobs: map[uuid.UUID]struct{}{}}
	r.parts = append(r.parts, p)
	return p
}

func (r *Reading) add(to *names, name string) {
	const punctuation = len(`"",`)
	if _, known := to.set[name]; known {
		return
	}
	if r.nameBytes+len(name) > maxNameBytes {
		to.dropped++
		return
	}
	if to.set == nil {
		to.set = map[string]struct{}{}
	}
	to.set[name] = struct{}{}
	r.nameBytes += len(name) + punctuation
}
