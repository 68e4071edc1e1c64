package domain_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	. "github.com/jobledger/jobledger/domain"
)

// world is a few queues under random submissions, outcomes and operators' commands.
type world struct {
	t        *testing.T
	rnd      *rand.Rand
	turn     Turn
	position Position
	streams  []string
	queues   map[string]*Queue
	jobs     []*Job // folded apart from the queues, as a read model would
	late     []Event
}

func TestNoJobStartsBeforeThoseAheadHaveFinished(t *testing.T) {
	for seed := range uint64(100) {
		w := &world{t: t, rnd: rand.New(rand.NewPCG(seed, 0)), turn: ownersTurn(), queues: map[string]*Queue{}}
		for range 300 {
			[]func(){w.submit, w.operate, w.deliverLate, w.advance, w.advance, w.advance}[w.rnd.IntN(6)]()
		}
		// With an operator who restarts whatever blocks, everything comes to an end.
		for step := 0; slices.ContainsFunc(w.jobs, func(j *Job) bool { return !j.State.Finished() }); step++ {
			require.Less(t, step, 100_000, "seed %d: the queues are stuck", seed)
			w.advance()
			if e, err := w.anyJob().Restart(ops); err == nil {
				w.write(e)
			}
		}
		require.False(t, t.Failed(), "seed %d", seed)
	}
}

func (w *world) anyJob() *Job { return w.jobs[w.rnd.IntN(len(w.jobs))] }

func (w *world) queue(stream string) *Queue {
	if w.queues[stream] == nil {
		w.queues[stream], w.streams = NewQueue(stream), append(w.streams, stream)
	}
	return w.queues[stream]
}

func (w *world) submit() {
	names := []string{"p", "q", "r"}
	w.rnd.Shuffle(3, func(i, j int) { names[i], names[j] = names[j], names[i] })
	w.position++
	job := new(Job)
	job.Evolve(created(uuid.New(), func(f *JobCreated) { f.Queues = names[:1+w.rnd.IntN(5)/4] }), w.position)
	w.jobs = append(w.jobs, new(*job))
	for _, name := range job.Queues {
		w.queue(QueueStream(name)).Add(job)
	}
	if job.IsUnit() {
		w.queue(job.Stream()).Add(job)
	}
}

// operate decides a command. A request may reach its stream much later.
func (w *world) operate() {
	if len(w.jobs) == 0 {
		return
	}
	verbs := []func(*Job, Request) (Event, error){(*Job).Restart, (*Job).Restart, (*Job).Archive, (*Job).Cancel}
	e, err := verbs[w.rnd.IntN(len(verbs))](w.anyJob(), ops)
	if _, conditional := e.Fact.(*JobArchived); conditional {
		w.write(e)
	} else if err == nil {
		w.late = append(w.late, e)
	}
}

func (w *world) deliverLate() {
	if len(w.late) > 0 {
		w.write(w.late[w.rnd.IntN(len(w.late))]) // and perhaps again
	}
}

func (w *world) advance() {
	if len(w.streams) == 0 {
		return
	}
	q := w.queues[w.streams[w.rnd.IntN(len(w.streams))]]
	w.turn.Now, w.turn.Record, w.turn.Ending = w.turn.Now.Add(300*time.Millisecond), w.rnd.IntN(3), nil
	w.turn.Admit = func(*Job) Admission { return Admission(w.rnd.IntN(3)) }
	if head := q.Head(); head != nil {
		endings := []Ending{{}, {}, {}, {Error: "no"}, {Error: "no", Permanent: true}, {Error: "away", Unavailable: true}, {Interruption: NodeDied}}
		w.turn.Ending = &endings[w.rnd.IntN(len(endings))]
		w.turn.Ending.Job, w.turn.Ending.Attempt = head.ID, head.Attempt
	}
	for _, e := range q.Advance(w.turn).Events {
		w.write(e)
	}
}

// write checks the promise before it lets an event happen.
func (w *world) write(e Event) {
	i := slices.IndexFunc(w.jobs, func(j *Job) bool { return j.ID == e.Job })
	job := w.jobs[i]
	switch e.Fact.(type) {
	case *JobStarted, *JobArchived:
		if job.State.Finished() || job.State == Running {
			w.t.Errorf("%s for a job that is %s", e.Fact.EventType(), job.State)
		}
		for _, earlier := range w.jobs[:i] {
			if !earlier.State.Finished() && slices.ContainsFunc(earlier.Queues, func(q string) bool { return slices.Contains(job.Queues, q) }) {
				w.t.Errorf("%s in %v overtook a job that is %s in %v", e.Fact.EventType(), job.Queues, earlier.State, earlier.Queues)
			}
		}
	}
	w.position++
	job.Evolve(e, w.position)
	w.queue(job.Stream()).Evolve(Commit{Position: w.position, Events: []Event{e}})
}
