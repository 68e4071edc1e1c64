package simulation

import (
	"container/heap"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"time"
)

const (
	ms = time.Millisecond
	// maxSteps is far above what a seed needs, so only a busy loop reaches it.
	maxSteps = 500_000
)

var startTime = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// sabotage removes a safeguard, to show that the checks notice.
type sabotage struct{ conditions, markers, limits, keys bool }

// world is one seed's cluster, with its clock and everything that is yet to happen.
type world struct {
	*rand.Rand
	sabotage sabotage
	weather  weather
	stormy   bool
	now      time.Time // by the database's clock
	agenda   agenda
	planned  int
	failure  error
	seen     map[string]int                   // how often each kind of thing happened
	trace    func(format string, args ...any) // may be nil

	db     database
	record record
	nodes  []*node
	runs   []*run // all that ever were
}

type appointment struct {
	at     time.Time
	number int
	do     func()
}

type agenda []*appointment

func (a agenda) Len() int      { return len(a) }
func (a agenda) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a agenda) Less(i, j int) bool {
	return a[i].at.Before(a[j].at) || (a[i].at.Equal(a[j].at) && a[i].number < a[j].number)
}
func (a *agenda) Push(item any) { *a = append(*a, item.(*appointment)) }
func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

func newWorld(seed uint64) *world {
	w := &world{Rand: rand.New(rand.NewPCG(seed, 0)), now: startTime, seen: map[string]int{}, db: newDatabase(), record: newRecord()}
	w.weather = w.forecast()
	return w
}

// live plays the seed to its end, and gives the first promise that was broken.
func (w *world) live() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("at %v: panic: %v\n%s", w.now.Sub(startTime), cause, debug.Stack())
		}
	}()
	for _, phase := range []func(){w.storm, w.calm, w.mend, w.rest} {
		if w.failure == nil {
			phase()
		}
	}
	return w.failure
}

func (w *world) after(wait time.Duration, do func()) {
	w.planned++
	heap.Push(&w.agenda, &appointment{w.now.Add(max(wait, 0)), w.planned, do})
}

func (w *world) pass(span time.Duration) {
	end := w.now.Add(span)
	for w.failure == nil && len(w.agenda) > 0 && !w.agenda[0].at.After(end) {
		next := heap.Pop(&w.agenda).(*appointment)
		w.now = next.at
		next.do()
		w.require(w.planned < maxSteps, "busy loop: the seed does not come to an end")
	}
	if w.failure == nil {
		w.now = end
	}
}

func (w *world) require(kept bool, format string, args ...any) {
	if !kept && w.failure == nil {
		w.failure = fmt.Errorf("at %v: %s", w.now.Sub(startTime), fmt.Sprintf(format, args...))
	}
}

func (w *world) note(what, who string) {
	if w.seen[what]++; w.trace != nil {
		w.trace("%12v  %s: %s", w.now.Sub(startTime), who, what)
	}
}

func (w *world) oneIn(n int) bool { return w.IntN(n) == 0 }

func (w *world) upTo(limit time.Duration) time.Duration {
	return time.Duration(w.Int64N(int64(limit))) + 1
}

// latency is how long one message takes. Messages overtake each other.
func (w *world) latency() time.Duration {
	switch {
	case !w.stormy || !w.weather.delays || !w.oneIn(6):
		return w.upTo(2 * ms)
	case w.oneIn(12):
		return w.upTo(2 * time.Second)
	}
	return w.upTo(100 * ms)
}

func pick[T any](w *world, from []T) T { return from[w.IntN(len(from))] }
