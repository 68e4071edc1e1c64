package plan

import (
	"container/heap"
	"time"

	"github.com/jobledger/jobledger/internal/cluster/turns"
)

// fifo is a first-in, first-out list.
type fifo[T any] struct{ items []T }

func (f *fifo[T]) len() int    { return len(f.items) }
func (f *fifo[T]) front() T    { return f.items[0] }
func (f *fifo[T]) push(item T) { f.items = append(f.items, item) }

func (f *fifo[T]) pop() (item T) {
	item, f.items[0] = f.items[0], item
	f.items = f.items[1:]
	return item
}

func (f *fifo[T]) popLast() (item T) {
	last := len(f.items) - 1
	item, f.items[last] = f.items[last], item
	f.items = f.items[:last]
	return item
}

// lines is a fifo for each priority.
type lines[T any] struct{ turns.Each[fifo[T]] }

func (l *lines[T]) len() (n int) {
	for i := range l.Each {
		n += l.Each[i].len()
	}
	return n
}

// waiting returns the priorities whose lines are not empty.
func (l *lines[T]) waiting() turns.Waiting {
	return l.Where(func(line *fifo[T]) bool { return line.len() > 0 })
}

// timers is the queues whose heads wait for a time, soonest first. An entry whose
// queue has since got another time is dropped when it comes up.
type timers []timer

type timer struct {
	at    time.Time
	queue *queueState
}

func (t timers) Len() int           { return len(t) }
func (t timers) Less(i, j int) bool { return t[i].at.Before(t[j].at) }
func (t timers) Swap(i, j int)      { t[i], t[j] = t[j], t[i] }

// Push and Pop only serve heap.Interface; set and due move the entries.
func (t *timers) Push(any) {}
func (t *timers) Pop() any {
	(*t)[len(*t)-1] = timer{}
	*t = (*t)[:len(*t)-1]
	return nil
}

func (t *timers) set(q *queueState, at time.Time) {
	if !at.IsZero() && !at.Equal(q.wakeAt) {
		*t = append(*t, timer{at, q})
		heap.Fix(t, len(*t)-1)
	}
	q.wakeAt = at
}

func (t *timers) due(now time.Time) *queueState {
	for len(*t) > 0 && !(*t)[0].at.After(now) {
		first := (*t)[0]
		heap.Pop(t)
		if first.at.Equal(first.queue.wakeAt) {
			first.queue.wakeAt = time.Time{}
			return first.queue
		}
	}
	return nil
}

func (t timers) next() time.Time {
	if len(t) == 0 {
		return time.Time{}
	}
	return t[0].at
}
