package commands

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

const (
	// Copies are written once there are this many, or their payloads are this large.
	copiesPerWrite = 500
	bytesPerWrite  = 32 << 20
	// bytesPerGroup is the most that a write takes so as to keep a queue's copies together.
	bytesPerGroup = 128 << 20
)

// writeSized yields the jobs' ids in order, as many at a time as one write takes.
func writeSized(jobs []domain.Job) iter.Seq[[]uuid.UUID] {
	return func(yield func([]uuid.UUID) bool) {
		var ids []uuid.UUID
		var size int64
		for i, job := range jobs {
			ids = append(ids, job.ID)
			size += job.PayloadSize
			if len(ids) < copiesPerWrite && size < bytesPerWrite && i < len(jobs)-1 {
				continue
			}
			if !yield(ids) {
				return
			}
			ids, size = nil, 0
		}
	}
}

// writes divides the candidates, which come oldest first, into the writes that copy them.
//
// With Order.Changed, a job that has been copied no longer differs, so a second run would not find the successors that a first
// one has left. Therefore each queue's copies are in one write, which is made whole or not at all.
func (r *resubmission) writes(candidates []candidate) (writes [][]uuid.UUID) {
	if !r.order.Changed {
		return slices.Collect(writeSized(group(candidates).jobs()))
	}
	var next group
	flush := func() {
		slices.SortFunc(next, func(a, b candidate) int { return cmp.Compare(a.Position, b.Position) })
		var ids []uuid.UUID
		for _, c := range next {
			ids = append(ids, c.ID)
		}
		if len(ids) > 0 {
			writes = append(writes, ids)
		}
		next = nil
	}
	for _, g := range groups(candidates) {
		if len(next)+len(g) > copiesPerWrite || next.bytes()+g.bytes() > bytesPerWrite {
			flush()
		}
		if g.bytes() <= bytesPerGroup {
			next = append(next, g...)
			continue
		}
		writes = slices.AppendSeq(writes, writeSized(g.jobs()))
		r.outcome.Warnings = append(r.outcome.Warnings, fmt.Sprintf(
			"the copies in queue %q have more than %d MiB, and take several writes. If the command breaks off, repeat it, "+
				"and then run 'resubmit --with-later %s', so that the queue ends with its latest values", g[0].queues[0], bytesPerGroup>>20, g[0].ID))
	}
	flush()
	return writes
}

// group is the candidates whose copies share queues, oldest first.
type group []candidate

// groups puts those first that stand furthest down their flows. A copy's follow-ups may
// enter their queues at once, and the older messages that are copied there must be ahead of them.
func groups(candidates []candidate) (all []group) {
	joined := map[string]string{} // leads from a queue towards the one that names its group
	name := func(queue string) string {
		last := queue
		for joined[last] != "" {
			last = joined[last]
		}
		if last != queue {
			joined[queue] = last
		}
		return last
	}
	for _, c := range candidates {
		for _, queue := range c.queues[1:] {
			if first, other := name(c.queues[0]), name(queue); first != other {
				joined[other] = first
			}
		}
	}
	index := map[string]int{}
	for _, c := range candidates {
		own := name(c.queues[0])
		if _, known := index[own]; !known {
			index[own] = len(all)
			all = append(all, nil)
		}
		all[index[own]] = append(all[index[own]], c)
	}
	slices.SortStableFunc(all, func(a, b group) int { return cmp.Compare(b.depth(), a.depth()) })
	return all
}

func (g group) depth() (deepest int) {
	for _, c := range g {
		deepest = max(deepest, c.message.depth)
	}
	return deepest
}

func (g group) bytes() (sum int64) {
	for _, c := range g {
		sum += c.PayloadSize
	}
	return sum
}

func (g group) jobs() (jobs []domain.Job) {
	for _, c := range g {
		jobs = append(jobs, c.Job.Job)
	}
	return jobs
}
