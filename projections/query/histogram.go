package query

import (
	"slices"
	"time"
)

// bounds are the upper ends of a histogram's buckets in microseconds. They are part of the stored format.
var bounds = [...]int64{
	1e3, 2500, 5e3, 10e3, 25e3, 50e3, 100e3, 250e3, 500e3, 1e6, 2500e3, 5e6, 10e6, 30e6, 60e6, 120e6, 300e6, 900e6, 3600e6, 4 * 3600e6, 24 * 3600e6,
}

// Histogram sums up lengths of time, given in microseconds.
type Histogram struct {
	Sum     float64
	Max     int64
	Buckets [len(bounds) + 1]int64 // the last has no upper end
}

// Observe adds one length. A negative one, from a clock that was set back, counts as zero.
func (h *Histogram) Observe(microseconds int64) {
	microseconds = max(microseconds, 0)
	bucket, _ := slices.BinarySearch(bounds[:], microseconds)
	h.Buckets[bucket]++
	h.Sum, h.Max = h.Sum+float64(microseconds), max(h.Max, microseconds)
}

func (h *Histogram) add(other *Histogram) {
	for i, n := range other.Buckets {
		h.Buckets[i] += n
	}
	h.Sum, h.Max = h.Sum+other.Sum, max(h.Max, other.Max)
}

// Count is how many lengths there are.
func (h *Histogram) Count() (count int64) {
	for _, n := range h.Buckets {
		count += n
	}
	return count
}

// Cumulative gives, for each upper end in seconds, how many lengths are at or below it.
func (h *Histogram) Cumulative() map[float64]uint64 {
	counts := make(map[float64]uint64, len(bounds))
	var below int64
	for i, bound := range bounds {
		below += h.Buckets[i]
		counts[float64(bound)/1e6] = uint64(below)
	}
	return counts
}

// Quantile estimates in seconds the length that a share of all stays within, as if each bucket were filled evenly.
func (h *Histogram) Quantile(share float64) float64 {
	rank, lower := share*float64(h.Count()), int64(0)
	for i, n := range h.Buckets {
		upper := h.Max
		if i < len(bounds) {
			upper = min(bounds[i], h.Max)
		}
		if n > 0 && rank <= float64(n) {
			return (float64(lower) + float64(upper-lower)*rank/float64(n)) / 1e6
		}
		rank, lower = rank-float64(n), upper
	}
	return 0
}

// Tally is what happened to jobs in a period.
type Tally struct {
	Created, Succeeded, Archived int64
	Failed                       int64     // attempts
	Wait                         Histogram // from being due to the first attempt
	Run                          Histogram // of attempts that succeeded or failed
}

// Add adds another tally.
func (t *Tally) Add(other *Tally) {
	t.Created, t.Succeeded, t.Archived, t.Failed = t.Created+other.Created, t.Succeeded+other.Succeeded, t.Archived+other.Archived, t.Failed+other.Failed
	t.Wait.add(&other.Wait)
	t.Run.add(&other.Run)
}

// ActivitySpan is a length of the periods in job_activity.
type ActivitySpan struct {
	Seconds int64
	Kept    time.Duration // zero means for ever
}

// ActivitySpans gives the spans, longest first. Beside them, span zero tallies all time.
func ActivitySpans() []ActivitySpan {
	return []ActivitySpan{{3600, 0}, {60, 35 * 24 * time.Hour}, {1, 24 * time.Hour}}
}
