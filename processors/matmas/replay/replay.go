// Package replay tells a material's past from the results that its queue records.
package replay

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/projections/query"
)

// MaxChangeBytes is far above any result of the processor matmas. A larger one is not read.
const MaxChangeBytes = 4 << 20

// History is the materials' past, as one caller sees it.
type History struct {
	Reads  *query.Reads
	Blobs  ledger.Blobs
	Type   func(name string) (processors.Type, bool)
	Caller auth.Principal
}

// CheckCaller refuses a caller who sees none of the job types that write materials.
func (h History) CheckCaller() error {
	for _, name := range h.Caller.Types {
		if t, _ := h.Type(name); writesMaterials(t) {
			return nil
		}
	}
	return h.Caller.RequireAllTypes("read materials")
}

func writesMaterials(t processors.Type) bool { return t.Processor == matmas.Type().Processor }

// Change is what one message did to a material.
type Change struct {
	Revision              int64
	At                    time.Time
	Position              query.Mark
	JobID                 uuid.UUID
	IDoc, Sender, Warning string
	Differences           []matmas.Difference
	Forgotten             int64
	Material              *matmas.Material
	Test                  bool
	Edited                bool // an operator had changed the message, so it is not as it was sent
}

// point is where a replay stands. It is the cursor, so that no page folds the earlier ones again.
type point struct {
	After     string          `json:"a"`
	Material  matmas.Material `json:"m"`
	Forgotten int64           `json:"f,omitzero"`
}

func (c Change) cursor() string {
	text, _ := json.Marshal(point{c.Position.String(), *c.Material, c.Forgotten}) // its texts were read from JSON
	return base64.RawURLEncoding.EncodeToString(text)
}

// Changes lists the changes that led to m, oldest first.
func (h History) Changes(ctx context.Context, m *matmas.Material, paging query.Paging, withTests bool) (none query.Page[Change], _ error) {
	var from point
	if paging.After != "" {
		text, err := base64.RawURLEncoding.DecodeString(paging.After)
		if err != nil || json.Unmarshal(text, &from) != nil || from.Material.Number != m.Number {
			return none, query.BadInput("%.60q is not a cursor of this material's changes", paging.After)
		}
	}
	var changes []Change
	length := cmp.Or(paging.First, query.DefaultPage)
	for change, err := range h.replay(ctx, m.Number, from) {
		if err != nil {
			return none, err
		}
		if change.Revision > m.Revision {
			break
		}
		if change.Test && !withTests {
			continue
		}
		changes = append(changes, change)
		if len(changes) > length {
			break
		}
	}
	return query.NewPage(changes, length, Change.cursor), nil
}

// AsOf returns a material as it was at a time. It refuses to guess where a message that may bear on the answer has been forgotten.
func (h History) AsOf(ctx context.Context, present *matmas.Material, at time.Time) (*matmas.Material, error) {
	var last, next Change
	for change, err := range h.replay(ctx, present.Number, point{}) {
		if err != nil {
			return nil, err
		}
		if change.Test {
			continue
		}
		if change.At.After(at) {
			next = change
			break
		}
		last = change
	}
	switch {
	case last.Revision == present.Revision:
		return present, nil
	case last.Forgotten > 0 || next.Forgotten > 0 || last.Revision == 0 && next.Revision == 0 && present.Revision > 1:
		return nil, query.NotFound("the material %q cannot be told as of %s: messages of it have been forgotten, as archive: false asks",
			present.Number, at.UTC().Format(time.RFC3339))
	}
	return last.Material, nil
}

// replay folds the results that a material's queue records.
func (h History) replay(ctx context.Context, number string, at point) iter.Seq2[Change, error] {
	return func(yield func(Change, error) bool) {
		reading.Of(ctx).Queue(domain.ReadReplay, number)
		for more := true; more; {
			page, err := h.Reads.History(ctx, number, query.Paging{First: query.MaxPage, After: at.After})
			var changes []Change
			if err == nil {
				changes, err = h.applyResults(ctx, number, page.Items, &at)
			}
			if err != nil {
				yield(Change{}, err)
				return
			}
			for _, change := range changes {
				if !yield(change, nil) {
					return
				}
			}
			more, at.After = page.More, page.End
		}
	}
}

func (h History) applyResults(ctx context.Context, number string, events []query.Event, at *point) (changes []Change, _ error) {
	var ids []uuid.UUID
	var results []*domain.Content
	var successes []query.Event
	for _, e := range events {
		if succeeded, ok := e.Fact.(*domain.JobSucceeded); ok && succeeded.Result != nil && succeeded.Result.Size <= MaxChangeBytes {
			successes = append(successes, e)
			ids = append(ids, e.Job)
			results = append(results, succeeded.Result)
		}
	}
	jobs, err := h.Reads.JobsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	inheritsEdit, err := h.Reads.InheritEdits(ctx, jobs)
	if err != nil {
		return nil, err
	}
	for i, e := range successes {
		if jobs[i] != nil {
			if t, known := h.Type(jobs[i].Type); known && !writesMaterials(t) {
				continue
			}
		}
		result, err := ledger.ReadContent(ctx, h.Blobs, *results[i], nil)
		if errors.Is(err, ledger.ErrNoContent) {
			continue // forgotten, as the next revision shows
		}
		if err != nil {
			return nil, fmt.Errorf("the result of job %s: %w", e.Job, err)
		}
		change := Change{At: e.At, Position: e.Mark, JobID: e.Job}
		change.Edited = inheritsEdit[i] || jobs[i] != nil && jobs[i].Edits > 0
		c, err := matmas.ParseChange(result)
		switch {
		case err == nil && c.Material == number:
			at.Forgotten += max(c.Revision-at.Material.Revision-1, 0)
			change.Differences = at.Material.Apply(c)
			change.IDoc = c.IDoc
			change.Sender = c.Sender
			change.Warning = c.Warning
		case idoc.IsTestResult(result) && jobs[i] != nil && jobs[i].Queues[0] == number:
			at.Material.Number = number // it may be the first message
			change.Test = true
			change.IDoc, change.Sender = jobs[i].Attributes["idoc"], jobs[i].Attributes["sender"]
		default:
			continue // another processor's, or that of a unit about another material
		}
		change.Revision = at.Material.Revision
		change.Forgotten = at.Forgotten
		change.Material = new(at.Material)
		if h.Caller.Limited() && (jobs[i] == nil || !h.Caller.Sees(jobs[i].Type)) {
			change.JobID = uuid.Nil
		}
		changes = append(changes, change)
	}
	return changes, nil
}
