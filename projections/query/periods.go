package query

import (
	"cmp"
	"slices"
	"time"
)

// No job is created outside these times.
var (
	earliestTime = time.Unix(0, 0)
	latestTime   = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
)

// periodPiece is a part of a period. The counters of a span cover it, or else its jobs have to be visited.
type periodPiece struct {
	from, to time.Time
	counted  bool
	span     time.Duration // zero for all time
}

// cutPeriod cuts a period into the whole spans within it, and its ends into shorter ones. A zero time is no bound.
func cutPeriod(from, to time.Time) []periodPiece {
	if from.IsZero() && to.IsZero() {
		return []periodPiece{{from: earliestTime, to: latestTime, counted: true}}
	}
	return cutBySpans(CountSpans(), cmp.Or(from, earliestTime), cmp.Or(to, latestTime))
}

func cutBySpans(spans []time.Duration, from, to time.Time) []periodPiece {
	if !from.Before(to) {
		return nil
	}
	if len(spans) == 0 {
		return []periodPiece{{from: from, to: to}}
	}
	first, last := roundUp(from, spans[0]), to.Truncate(spans[0])
	if !first.Before(last) {
		return cutBySpans(spans[1:], from, to)
	}
	within := []periodPiece{{from: first, to: last, counted: true, span: spans[0]}}
	return slices.Concat(cutBySpans(spans[1:], from, first), within, cutBySpans(spans[1:], last, to))
}
