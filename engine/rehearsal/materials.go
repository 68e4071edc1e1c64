package rehearsal

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/processors/matmas/replay"
	"github.com/jobledger/jobledger/projections/query"
)

// maxMaterials bounds the materials that are remembered. Beyond it they are folded again.
const maxMaterials = 50_000

// materials folds the changes that matmas has recorded into the outputs that its jobs had.
// It goes on from where it stands in each queue, which suits jobs that come oldest first.
type materials struct {
	reads  *query.Reads
	queues map[string]*materialQueue
	count  int
}

type materialQueue struct {
	through   domain.Position
	materials map[string]*material // by number
}

type material struct {
	matmas.Material
	gap int64 // the first revision that is missing, if one is
}

// after returns the materials as some jobs left them. Those whose own change is missing have none.
func (s *materials) after(ctx context.Context, jobs []*query.Job) (map[uuid.UUID]material, error) {
	if s.queues == nil || s.count > maxMaterials {
		s.queues, s.count = map[string]*materialQueue{}, 0
	}
	wanted := map[uuid.UUID]bool{}
	stretches := map[string]query.Stretch{}
	for _, job := range jobs {
		name := job.Queues[0]
		if q := s.queues[name]; q == nil || q.through >= job.Position {
			s.queues[name] = &materialQueue{materials: map[string]*material{}}
		}
		wanted[job.ID] = true
		stretches[name] = query.Stretch{Queue: name, After: s.queues[name].through, Through: max(job.Position, stretches[name].Through)}
	}
	found := map[uuid.UUID]material{}
	err := s.reads.EachInStretches(ctx, slices.Collect(maps.Values(stretches)), func(page []*query.Job) error {
		changes, err := s.changes(ctx, page)
		for i, change := range changes {
			name := page[i].Queues[0]
			if change == nil || page[i].Position <= stretches[name].After || page[i].Position > stretches[name].Through {
				continue
			}
			now := s.apply(s.queues[name], change)
			if wanted[page[i].ID] {
				found[page[i].ID] = *now
			}
		}
		return err
	})
	for name, stretch := range stretches {
		s.queues[name].through = stretch.Through
	}
	return found, err
}

func (s *materials) apply(q *materialQueue, change *matmas.Change) *material {
	m := q.materials[change.Material]
	if m == nil {
		m = new(material)
		q.materials[change.Material] = m
		s.count++
	}
	if m.gap == 0 && change.Revision != m.Revision+1 {
		m.gap = m.Revision + 1
	}
	m.Apply(*change)
	return m
}

// changes returns each job's change, or nil. One that cannot be read shows later, as a gap in the revisions.
func (s *materials) changes(ctx context.Context, jobs []*query.Job) ([]*matmas.Change, error) {
	results, err := loadEach(jobs, func(some []*query.Job) ([]*query.Content, error) { return s.reads.Results(ctx, some) })
	if err != nil {
		return nil, err
	}
	changes := make([]*matmas.Change, len(jobs))
	for i, result := range results {
		if result.value == nil || result.value.Size > replay.MaxChangeBytes {
			continue
		}
		data, err := result.value.ReadAll(ctx)
		if err != nil && !isUnknown(unknownIfMissing(err)) {
			return nil, err
		}
		if change, invalid := matmas.ParseChange(data); errors.Join(err, invalid) == nil {
			changes[i] = &change
		}
	}
	return changes, nil
}

func (m material) output() (processors.Payload, error) {
	switch {
	case m.Revision == 0:
		return processors.Payload{}, unknownf("its $output cannot be told, since its own change of the material is not on record")
	case m.gap != 0:
		return processors.Payload{}, unknownf("its $output cannot be told, since revision %d of its material is forgotten, unreadable or in another queue", m.gap)
	}
	return m.Output()
}
