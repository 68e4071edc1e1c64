// Package processors is the contract between Jobledger and the code that does a job's work.
//
// A processor sees the jobs of one queue one at a time, in order. It may see a
// job again after a crash. What it writes through [Job.Tx] takes effect exactly
// once all the same; any other effect should carry [Job.ID] and [Job.Fence], so
// that the other side can refuse a repeat or a latecomer.
package processors

import (
	"context"
	stdjson "encoding/json"
	"fmt"
	"io/fs"

	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/google/uuid"
)

// Processor does a job's work. It returns nil for success, and must return soon
// after ctx ends. An error or a panic uses one attempt; see [Permanent],
// [RetryAt] and [Unavailable] for other outcomes.
//
// A processor may also be a [Splitter], a [Migrator], a [Sharer] or a [Batcher].
type Processor interface {
	Process(ctx context.Context, job *Job) error
}

// Func makes a function a Processor.
type Func func(ctx context.Context, job *Job) error

// Process calls f.
func (f Func) Process(ctx context.Context, job *Job) error { return f(ctx, job) }

// JSON makes a Processor of a function over a typed payload. A payload that does
// not decode into T is refused when it is submitted.
func JSON[T any](process func(ctx context.Context, job *Job, payload T) error) Processor {
	return typed[T](process)
}

// JSONQueue makes a [Type.Queue] of a function over a typed payload.
func JSONQueue[T any](queue func(payload T) string) func(Payload) (string, error) {
	return func(p Payload) (string, error) {
		value, err := decode[T](p)
		if err != nil {
			return "", err
		}
		return queue(value), nil
	}
}

type typed[T any] func(context.Context, *Job, T) error

func (f typed[T]) Process(ctx context.Context, job *Job) error {
	value, err := decode[T](job.Payload)
	if err != nil {
		return Permanent(WithSummary(err, "the payload of "+job.Type+" cannot be decoded"))
	}
	return f(ctx, job, value)
}

func (typed[T]) Split(p Payload) ([]Part, error) {
	_, err := decode[T](p)
	return []Part{{Payload: p}}, err
}

// standardRules decodes as encoding/json does, at twice its speed. The faster library takes encoding/json's Number for a plain string.
var standardRules = json.JoinOptions(jsonv1.DefaultOptionsV1(), json.WithUnmarshalers(json.UnmarshalFunc(
	func(text []byte, number *stdjson.Number) error { return stdjson.Unmarshal(text, number) },
)))

// onePass leaves out the pass over the whole text that standardRules needs only to report errors as encoding/json does.
var onePass = json.JoinOptions(standardRules, jsonv1.ReportErrorsWithLegacySemantics(false))

func decode[T any](p Payload) (value T, err error) {
	text, err := p.jsonText()
	if err != nil {
		return value, err
	}
	if json.Unmarshal(text, &value, onePass) == nil {
		return value, nil
	}
	var again T
	if err := json.Unmarshal(text, &again, standardRules); err != nil {
		return again, fmt.Errorf("the payload is not the JSON of a %T: %w", again, err)
	}
	return again, nil
}

// Splitter is a Processor that reads payloads when they are submitted or edited.
type Splitter interface {
	// Split returns one part per job, in order. An error refuses the whole payload, and
	// its text goes to the sender, so it should name the cause and the place.
	Split(payload Payload) ([]Part, error)
}

// Part is one job's share of a submitted payload.
type Part struct {
	// Payload must be something that Split would give back as a single part.
	Payload Payload
	// Queue is the job's queue, unless [Type.Queue] is set.
	Queue string
	// Key recognises a repeat: a part whose key its queue has seen within 30 days
	// makes no job. Empty means no check.
	Key string
	// Attributes are what the job can be searched by.
	Attributes map[string]string
	// MoreValues holds the further values of attributes that have several, after the one in Attributes.
	MoreValues map[string][]string
	// Acknowledger, if set on a payload's first part, words the answer to a sender that speaks SOAP.
	Acknowledger Acknowledger
}

// Acknowledger keeps what a [Splitter] has learned for the answer, so that the payload is not read again.
type Acknowledger interface {
	// Acknowledge returns the XML for the answer's body. Jobs are those that the payload made or repeated, in order.
	Acknowledge(jobs []uuid.UUID) string
}

// Migrator is a Processor that brings its own tables. Give their schema, as in public.orders:
// under a role named jobledger, PostgreSQL puts a bare name among Jobledger's own tables.
type Migrator interface {
	// Migrations returns SQL files named 1_something.sql, 2_…, and the name under which
	// their progress is kept. Each runs once, in a transaction, before any job.
	Migrations() (name string, files fs.FS)
}

// Sharer is a Processor whose jobs may share one transaction, which is several
// times faster. If one of them fails, the others are run again without using an
// attempt, so it must have no effect outside [Job.Tx].
type Sharer interface {
	SharesTransaction() bool
}

// Batcher is a [Sharer] that can do the work of several jobs in one go, such as in one statement.
type Batcher interface {
	// ProcessBatch stands in for Process on jobs that share a transaction, no two of them in one queue.
	// If it fails or takes over a second, nothing of it counts, and each job goes to Process alone.
	ProcessBatch(ctx context.Context, jobs []*Job) error
}

// DefaultExpansion is the [Expander.Expansion] of a processor that does not say: a payload, and a decoded form of it.
const DefaultExpansion = 4

// Expander is a Processor that says how much memory its jobs take. A node starts jobs with
// large payloads only while they fit into its budget, and lets the others wait.
type Expander interface {
	// Expansion is how many bytes a running job takes for each byte of its payload, that one included.
	// With a [Type.Then], at least [DefaultExpansion] counts.
	Expansion() int
}
