package jobs

import (
	"context"
	"iter"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// writeFinal adds the rows that a job's progress does not change: those of the jobs that commits create, and of those that finish.
func writeFinal(ctx context.Context, tx pgx.Tx, r *rows, commits []domain.Commit, finished <-chan []*job) error {
	if err := copyRows(ctx, tx, r, "job_origins", origins(commits), originRow); err != nil {
		return err
	}
	if err := copyRows(ctx, tx, r, termsTable, origins(commits), createdTermRows); err != nil {
		return err
	}
	jobs := func(yield func(*job) bool) {
		for part := range finished {
			for _, j := range part {
				if !yield(j) {
					return
				}
			}
		}
	}
	return copyRows(ctx, tx, r, finishedTable, jobs, finishedRow)
}

// finishedTable names the columns, which the upgrade from version 1 leaves in another order.
const finishedTable = `jobs_finished (position, last_position, log_position, edited_position, started_at, finished_at, attempt, uncounted, edits,
	state, node, error, error_text, sent_position, ignored, payload_size, follow_ups, second_position, third_position, trail)`

// maxShortTrail is how many commits the columns from position to last_position can name.
const maxShortTrail = 4

func finishedRow(r *rows, j *job) error {
	r.begin(20).position(j.Position).position(j.last).position(j.log).position(j.EditedAt).
		time(j.startedAt).time(j.finishedAt).int4(j.Attempt).count(j.Uncounted).count(j.Edits).
		text(string(j.State)).optional(j.Node).optional(j.Summary).optional(j.Error).position(j.sent).optional(j.ignored)
	if j.Edits == 0 {
		r.null()
	} else {
		r.int8(j.PayloadSize)
	}
	if j.followUps == nil {
		r.null()
	} else {
		r.int4(j.followUps.Count)
	}
	if len(j.trail) > maxShortTrail {
		r.null().null().int8s(j.trail)
		return nil
	}
	var inner [maxShortTrail - 2]domain.Position
	for i := 1; i < len(j.trail)-1; i++ {
		inner[i-1] = domain.Position(j.trail[i])
	}
	r.position(inner[0]).position(inner[1]).null()
	return nil
}

type origin struct {
	commit *domain.Commit
	event  *domain.Event
	fact   *domain.JobCreated
}

// origins leaves out a job without a queue, which the fold refuses.
func origins(commits []domain.Commit) iter.Seq[origin] {
	return func(yield func(origin) bool) {
		for i := range commits {
			for n := range commits[i].Events {
				e := &commits[i].Events[n]
				if fact, creates := e.Fact.(*domain.JobCreated); creates && len(fact.Queues) > 0 && !yield(origin{&commits[i], e, fact}) {
					return
				}
			}
		}
	}
}

func originRow(r *rows, o origin) error {
	inline := inlineNamesOf(o.fact.Attributes)
	attributes, err := attributesJSON(o.fact.Attributes, inline)
	var more []byte
	if err == nil && len(o.fact.MoreValues) > 0 {
		more, err = json.Marshal(o.fact.MoreValues)
	}
	if err != nil {
		return err
	}
	contentType := o.fact.Payload.Type
	usualType := query.UsualType(contentType)
	if usualType != 0 {
		contentType = ""
	}
	r.begin(24).int8(int64(o.commit.Position)).time(o.commit.At).int8(o.fact.Payload.Size).uuid(o.event.Job).
		text(o.fact.Type).queues(o.fact.Queues).text(o.event.Actor).optional(o.fact.Source).
		optional(contentType).jsonb(attributes).jsonb(more).texts(o.fact.Truncated).null().
		priority(o.fact.Priority)
	r.inlineAttributes(inline, o.fact.Attributes)
	r.code(usualType)
	return nil
}

// attributesJSON returns the attributes that are not inline, or nil if there are none.
func attributesJSON(attributes map[string]string, inline inlineNames) (document []byte, err error) {
	var names []string
	for name := range attributes {
		if !inline.has(name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	slices.Sort(names)
	// Of two names that are the same without their NULs, jsonb keeps the last.
	for _, name := range names {
		if document, err = jsontext.AppendQuote(append(document, ','), WithoutNUL(name)); err != nil {
			return nil, err
		}
		if document, err = jsontext.AppendQuote(append(document, ':'), WithoutNUL(attributes[name])); err != nil {
			return nil, err
		}
	}
	document[0] = '{'
	return append(document, '}'), nil
}
