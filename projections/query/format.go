package query

import (
	"hash/crc32"
	"math"
	"strings"
	"time"

	"github.com/jobledger/jobledger/domain"
)

// What the built-in projections and the queries must agree on.

// The built-in projections. They are one fold with one checkpoint, stored under
// the first name, since a queue's counters follow from its jobs' transitions.
const (
	JobsProjection   = "jobs"
	QueuesProjection = "queues"
)

const (
	// MaxTrail is how many of a job's commits its row lists. Later ones are looked for in its stream.
	MaxTrail = 64
	// NotEnded stands in job_places for the position at which an unfinished unit will end.
	NotEnded = math.MaxInt64

	maxTermBytes = 512
)

// CountSpans gives the lengths of the periods, longest first, by which job_counts
// counts jobs' creation. Beside them, span zero counts all time.
func CountSpans() []time.Duration { return []time.Duration{time.Hour, time.Second} }

// The expressions by which job_origins is indexed for a search.
const (
	ShortIDKey = `substr(uuid_send(id), 13)`
	SourceKey  = `(left(source, 255) COLLATE "C")`
)

// AttributesColumn selects the first values of all attributes of the row o of job_origins, which has two of them in columns of their own.
const AttributesColumn = `CASE
	WHEN o.name1 IS NULL THEN o.attributes
	WHEN o.name2 IS NULL THEN jsonb_build_object(o.name1, coalesce(o.value1, o.term1)) || coalesce(o.attributes, '{}')
	ELSE jsonb_build_object(o.name1, coalesce(o.value1, o.term1), o.name2, coalesce(o.value2, o.term2)) || coalesce(o.attributes, '{}')
	END AS attributes`

// Term is the form in which all_terms holds a value. A search compares Text alone, in which case, blanks and leading
// zeros do not matter. An exact match also compares Spelling, which takes less room than the value a second time.
// The zero Term marks an attribute that had more values than are recorded.
type Term struct {
	Text     string
	Spelling int32 // a checksum of domain.ExactValue
}

// TermOf returns the term of a value. That of a blank one is zero.
func TermOf(value string) Term {
	exact := domain.ExactValue(value)
	text := strings.ToLower(exact)
	if trimmed := strings.TrimLeft(text, "0"); trimmed != "" {
		text = trimmed
	}
	return Term{strings.ToValidUTF8(text[:min(len(text), maxTermBytes)], ""), int32(crc32.ChecksumIEEE([]byte(exact)))}
}
