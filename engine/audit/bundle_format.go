package audit

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// A bundle of related queues has a format of its own, so that a release which would not check its flows refuses it.
const (
	bundleFormat  = 1
	relatedFormat = 2
)

// line is one of a bundle's JSON Lines: the header; then for every seal its proofs,
// and the commits that they list, each followed by its contents; then any absent queues; then the signature.
type line struct {
	Bundle     int      `json:"bundle,omitzero"`
	Queue      string   `json:"queue,omitzero"`
	Related    []string `json:"related,omitempty"`
	LeftOut    []string `json:"leftOut,omitempty"`
	Checkpoint string   `json:"checkpoint,omitzero"`
	Handovers  []string `json:"handovers,omitempty"`

	Seal   *summary `json:"seal,omitzero"`
	Proofs []proof  `json:"proofs,omitempty"` // the queues', then their unfinished units'

	Position  domain.Position `json:"position,omitzero"`
	Stream    string          `json:"stream,omitzero"`
	At        time.Time       `json:"at,omitzero"`
	ID        uuid.UUID       `json:"id,omitzero"`
	Events    jsontext.Value  `json:"events,omitzero"`
	Forgotten bool            `json:"forgotten,omitzero"` // the commit or the content

	Content string `json:"content,omitzero"` // the SHA-256 of which this is a piece
	Text    string `json:"text,omitzero"`
	Base64  []byte `json:"base64,omitzero"`

	Absent []string `json:"absent,omitempty"` // as in Report

	Signature string `json:"signature,omitzero"` // over all bytes before this line
	Failure   string `json:"failure,omitzero"`   // stands in its place if the export broke off
}

// queues returns those that a header says the bundle holds.
func (l *line) queues() []string { return append([]string{l.Queue}, l.Related...) }

// units is the streams of a queue's units that have not finished. Every seal must account for each.
type units map[string]bool

// join adds the units that a seal lists under the queue.
func (u units) join(queue *proof) {
	for _, c := range queue.Commits {
		if domain.IsUnitStream(c.Stream) {
			u[c.Stream] = true
		}
	}
}

// leave takes a unit out once it has finished, or its commits have been forgotten.
func (u units) leave(stream string, events []domain.Event) {
	if u[stream] && (events == nil || slices.ContainsFunc(events, func(e domain.Event) bool {
		switch e.Fact.(type) {
		case *domain.JobSucceeded, *domain.JobArchived:
			return true
		}
		return false
	})) {
		delete(u, stream)
	}
}

// commitsOf returns what proofs list, once each and in order.
func commitsOf(proofs []proof) (commits []listed) {
	for _, p := range proofs {
		commits = append(commits, p.Commits...)
	}
	slices.SortFunc(commits, func(a, b listed) int { return cmp.Compare(a.Position, b.Position) })
	return slices.Compact(commits)
}
