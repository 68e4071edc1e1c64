package jobs

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// newIndex is the attributes that an edit or a reindexing gives a job.
type newIndex struct {
	Job uuid.UUID       `json:"job"`
	At  domain.Position `json:"at"`
	domain.Index

	// ifVersion is set if the fold no longer holds the job. The index then applies only to that version of its payload.
	ifVersion int
}

// storedIndex is the attributes in a row of job_origins.
type storedIndex struct {
	Position domain.Position
	domain.Index
}

// reindex notes an event that has replaced an unfinished job's attributes.
func (c *changes) reindex(e *domain.Event, at domain.Position) {
	if index, gives := domain.IndexOf(e.Fact); gives {
		c.indexes = append(c.indexes, newIndex{Job: e.Job, At: at, Index: index})
	}
}

// reindexFinished notes an event of a job that is finished or unknown, if it is one that may still apply.
func (c *changes) reindexFinished(e *domain.Event, at domain.Position) {
	if fact, ok := e.Fact.(*domain.JobReindexed); ok {
		c.indexes = append(c.indexes, newIndex{Job: e.Job, At: at, Index: fact.Index, ifVersion: fact.PayloadVersion})
	}
}

// replaceIndexes writes a batch's new attributes, once its jobs have their rows. A batch without any costs no statement.
func (f *fold) replaceIndexes(ctx context.Context, tx pgx.Tx, indexes []newIndex) error {
	if len(indexes) == 0 {
		return nil
	}
	err := f.index(ctx, tx)
	if err == nil {
		err = f.writeIndexes(ctx, tx, indexes)
	}
	if err != nil {
		return fmt.Errorf("replace jobs' attributes: %w", err)
	}
	return nil
}

func (f *fold) writeIndexes(ctx context.Context, tx pgx.Tx, indexes []newIndex) error {
	ids := make([][16]byte, len(indexes))
	for i := range indexes {
		ids[i] = indexes[i].Job
	}
	stored, err := loadIndexes(ctx, tx, ids)
	if err != nil {
		return err
	}
	latest := map[uuid.UUID]newIndex{}
	for _, index := range indexes {
		if job, known := stored[index.Job]; known && (index.ifVersion == 0 || index.ifVersion == job.FinishedVersion) {
			latest[index.Job] = index
		}
	}
	document, err := json.Marshal(slices.Collect(maps.Values(latest)))
	if err != nil {
		return err
	}
	var statements pgx.Batch
	statements.Queue(`
		UPDATE job_origins o SET attributes = n.attributes, more_values = n."moreValues", truncated = n.truncated, indexed_position = n.at,
			spelling1 = NULL, name1 = NULL, term1 = NULL, value1 = NULL, spelling2 = NULL, name2 = NULL, term2 = NULL, value2 = NULL
		FROM jsonb_to_recordset($1::text::jsonb) AS n (job uuid, at bigint, attributes jsonb, "moreValues" jsonb, truncated text[])
		WHERE o.id = n.job AND o.id = ANY ($2)`, string(document), ids)
	var gone, added []termRow
	if !f.bulk {
		for id, index := range latest {
			job := stored[id]
			before := appendTerms(nil, job.Position, job.Index, job.Inline)
			after := appendTerms(nil, job.Position, index.Index, inlineNames{})
			gone, added = append(gone, without(before, after)...), append(added, without(after, before)...)
		}
	}
	removeTerms(&statements, gone)
	if err := tx.SendBatch(ctx, &statements).Close(); err != nil {
		return err
	}
	return addTerms(ctx, tx, &f.rows, added)
}

type indexedJob struct {
	ID              [16]byte
	FinishedVersion int // of its payload; zero while it is unfinished
	Inline          inlineNames
	storedIndex
}

func loadIndexes(ctx context.Context, tx pgx.Tx, ids [][16]byte) (map[uuid.UUID]indexedJob, error) {
	found, _ := tx.Query(ctx, `
		SELECT id, coalesce((SELECT coalesce(edits, 0) + 1 FROM jobs_finished WHERE position = o.position), 0),
		       ARRAY[coalesce(name1, ''), coalesce(name2, '')], position, `+query.AttributesColumn+`, more_values, truncated
		FROM job_origins o WHERE id = ANY ($1)`, ids)
	jobs, err := pgx.CollectRows(found, pgx.RowToStructByPos[indexedJob])
	byID := make(map[uuid.UUID]indexedJob, len(jobs))
	for _, j := range jobs {
		byID[j.ID] = j
	}
	return byID, err
}

// without returns those of the terms that are not among the others.
func without(terms, others []termRow) []termRow {
	among := make(map[termRow]bool, len(others))
	for _, t := range others {
		among[t] = true
	}
	return slices.DeleteFunc(slices.Clone(terms), func(t termRow) bool { return among[t] })
}
