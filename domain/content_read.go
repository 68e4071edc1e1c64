package domain

import (
	"slices"
	"time"

	"github.com/google/uuid"
)

// ReadsStream records who has read which contents.
const ReadsStream = "reads"

// ContentRead says that one request was given contents. It is durable before they leave.
type ContentRead struct {
	Route ReadRoute `json:"route"`
	// Asked lists the GraphQL fields that needed the right to read contents, or the HTTP method and path.
	Asked    []string       `json:"asked,omitempty"`
	Contents []ReadContents `json:"contents,omitempty"`
}

func (*ContentRead) EventType() string { return "ContentRead" }

// ReadRoute is the way by which contents left.
type ReadRoute string

// The routes.
const (
	ByGraphQL      ReadRoute = "graphql"
	BySubscription ReadRoute = "subscription"
	ByHTTP         ReadRoute = "http"
	ByGo           ReadRoute = "go"
)

// ContentKind says what was read.
type ContentKind string

// The kinds of content.
const (
	ReadPayload   ContentKind = "payload"
	ReadPacket    ContentKind = "packet"
	ReadResult    ContentKind = "result"
	ReadLog       ContentKind = "log"
	ReadSent      ContentKind = "sent"
	ReadError     ContentKind = "error" // the whole text of a job's error
	ReadExport    ContentKind = "export"
	ReadBundle    ContentKind = "bundle"
	ReadReplay    ContentKind = "replay"
	ReadRehearsal ContentKind = "rehearsal"

	// These belong to no job.
	ReadRefused         ContentKind = "refusedMessage"
	ReadRefusedReason   ContentKind = "refusedReason"
	ReadChannelError    ContentKind = "channelError"
	ReadProjectionError ContentKind = "projectionError"
)

// ReadContents is the contents of one kind that a request was given.
type ReadContents struct {
	Kind    ContentKind `json:"kind"`
	Version int         `json:"version,omitzero"` // of a payload
	Jobs    []uuid.UUID `json:"jobs,omitempty"`
	// Scope stands for jobs that are not named one by one.
	Scope *ReadScope `json:"scope,omitzero"`
	// Names lists refused messages, channels or projections. Unnamed counts those for which the event had no room.
	Names   []string `json:"names,omitempty"`
	Unnamed int      `json:"unnamed,omitzero"`
}

// ReadScope includes every job that was read, and may include others. Each field that is set narrows it.
type ReadScope struct {
	Queues []string `json:"queues,omitempty"`
	Types  []string `json:"types,omitempty"`
	// From and Through bound the positions at which the jobs were created.
	From    Position `json:"from,omitzero"`
	Through Position `json:"through,omitzero"`
	// EventsFrom and Seconds are set for a subscription. It is given the contents of
	// jobs that have an event at or after that position, for that long after the record.
	EventsFrom Position `json:"eventsFrom,omitzero"`
	Seconds    int      `json:"seconds,omitzero"`
}

// ReadJob is what a scope asks about a job.
type ReadJob struct {
	ID        uuid.UUID
	Type      string
	Queues    []string
	Position  Position // of its creation
	Last      Position // of its latest event
	CreatedAt time.Time
}

// Includes reports whether a job is in the scope of a read that was recorded at a position and a time.
func (s *ReadScope) Includes(job ReadJob, position Position, at time.Time) bool {
	existed := job.Position < position
	if s.Seconds > 0 {
		existed = !job.CreatedAt.After(at.Add(time.Duration(s.Seconds) * time.Second))
	}
	inQueue := slices.ContainsFunc(job.Queues, func(queue string) bool { return slices.Contains(s.Queues, queue) })
	return existed && job.Position >= s.From && job.Last >= s.EventsFrom &&
		(s.Through == 0 || job.Position <= s.Through) &&
		(len(s.Queues) == 0 || inQueue) &&
		(len(s.Types) == 0 || slices.Contains(s.Types, job.Type))
}

// About returns only what the read says of one job, for a reader who must not learn of others.
func (r *ContentRead) About(job ReadJob, position Position, at time.Time) *ContentRead {
	shown := &ContentRead{Route: r.Route}
	for _, contents := range r.Contents {
		switch {
		case slices.Contains(contents.Jobs, job.ID):
			shown.Contents = append(shown.Contents, ReadContents{Kind: contents.Kind, Version: contents.Version, Jobs: []uuid.UUID{job.ID}})
		case contents.Scope != nil && contents.Scope.Includes(job, position, at):
			shown.Contents = append(shown.Contents, ReadContents{Kind: contents.Kind, Scope: &ReadScope{From: job.Position, Through: job.Position}})
		}
	}
	return shown
}
