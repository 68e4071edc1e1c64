package api

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/projections/query"
)

// maxChangeBytes is far above any result of the processor matmas. A larger one is not read.
const maxChangeBytes = 4 << 20

type materialChange struct {
	Revision              int64
	At                    time.Time
	Position              query.Mark
	JobID                 uuid.UUID
	IDoc, Sender, Warning string
	Differences           []matmas.Difference
	Forgotten             int64
	Material              *matmas.Material
	Test                  bool
}

// replayPoint is where a replay stands. It is the cursor, so that no page folds the earlier ones again.
type replayPoint struct {
	After     string          `json:"a"`
	Material  matmas.Material `json:"m"`
	Forgotten int64           `json:"f,omitzero"`
}

func (c materialChange) cursor() string {
	text, _ := json.Marshal(replayPoint{c.Position.String(), *c.Material, c.Forgotten}) // its texts were read from JSON
	return base64.RawURLEncoding.EncodeToString(text)
}

type changesArgs struct {
	First     int
	After     string
	WithTests bool
}

func (s *system) materialChanges(ctx context.Context, m *matmas.Material, asked changesArgs) (none connection[materialChange], _ error) {
	args := pageArgs{First: asked.First, After: asked.After}
	var from replayPoint
	if args.After != "" {
		text, err := base64.RawURLEncoding.DecodeString(args.After)
		if err != nil || json.Unmarshal(text, &from) != nil || from.Material.Number != m.Number {
			return none, exec.Errorf(exec.BadInput, "%.60q is not a cursor of this material's changes", args.After)
		}
	}
	var changes []materialChange
	length := args.paging().First
	for change, err := range s.replay(ctx, m.Number, from) {
		if err != nil {
			return none, err
		}
		if change.Revision > m.Revision {
			break
		}
		if change.Test && !asked.WithTests {
			continue
		}
		if changes = append(changes, change); len(changes) > length {
			break
		}
	}
	return connect(cut(changes, length, materialChange.cursor), args, nil), nil
}

// materialAsOf refuses to guess where a message that may bear on the answer has been forgotten.
func (s *system) materialAsOf(ctx context.Context, present *matmas.Material, at time.Time) (*matmas.Material, error) {
	var last, next materialChange
	for change, err := range s.replay(ctx, present.Number, replayPoint{}) {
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
		return nil, exec.Errorf(exec.NotFound, "the material %q cannot be told as of %s: messages of it have been forgotten, as archive: false asks",
			present.Number, at.UTC().Format(time.RFC3339))
	}
	return last.Material, nil
}

// replay folds the results that a material's queue records.
func (s *system) replay(ctx context.Context, number string, point replayPoint) iter.Seq2[materialChange, error] {
	return func(yield func(materialChange, error) bool) {
		for more := true; more; {
			page, err := s.Reads.History(ctx, number, query.Paging{First: query.MaxPage, After: point.After})
			var changes []materialChange
			if err == nil {
				changes, err = s.applyResults(ctx, number, page.Items, &point)
			}
			if err != nil {
				yield(materialChange{}, err)
				return
			}
			for _, change := range changes {
				if !yield(change, nil) {
					return
				}
			}
			more, point.After = page.More, page.End
		}
	}
}

func (s *system) applyResults(ctx context.Context, number string, events []event, point *replayPoint) (changes []materialChange, _ error) {
	var ids []uuid.UUID
	var results []*domain.Content
	events = slices.DeleteFunc(events, func(e event) bool {
		succeeded, ok := e.Fact.(*domain.JobSucceeded)
		if ok = ok && succeeded.Result != nil && succeeded.Result.Size <= maxChangeBytes; ok {
			ids, results = append(ids, e.Job), append(results, succeeded.Result)
		}
		return !ok
	})
	jobs, err := s.Reads.JobsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	caller := auth.PrincipalOf(ctx)
	for i, e := range events {
		if jobs[i] != nil {
			if t, known := s.Dependencies.Catalog.Type(jobs[i].Type); known && !writesMaterials(t) {
				continue
			}
		}
		result, err := ledger.ReadContent(ctx, s.Dependencies.Blobs, *results[i], nil)
		if errors.Is(err, ledger.ErrNoContent) {
			continue // forgotten, as the next revision shows
		}
		if err != nil {
			return nil, fmt.Errorf("the result of job %s: %w", e.Job, err)
		}
		change := materialChange{At: e.At, Position: e.Mark, JobID: e.Job}
		c, err := matmas.ParseChange(result)
		switch {
		case err == nil && c.Material == number:
			point.Forgotten += max(c.Revision-point.Material.Revision-1, 0)
			change.Differences = point.Material.Apply(c)
			change.IDoc, change.Sender, change.Warning = c.IDoc, c.Sender, c.Warning
		case idoc.IsTestResult(result) && jobs[i] != nil && jobs[i].Queues[0] == number:
			point.Material.Number = number // it may be the first message
			change.Test = true
			change.IDoc, change.Sender = jobs[i].Attributes["idoc"], jobs[i].Attributes["sender"]
		default:
			continue // another processor's, or that of a unit about another material
		}
		change.Revision, change.Forgotten, change.Material = point.Material.Revision, point.Forgotten, new(point.Material)
		if caller.Limited() && (jobs[i] == nil || !caller.Sees(jobs[i].Type)) {
			change.JobID = uuid.Nil
		}
		changes = append(changes, change)
	}
	return changes, nil
}
