package postgres

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// The tail forgets its oldest commits beyond this size or age.
const (
	tailBytes = 32 << 20
	tailAge   = 2 * time.Second
)

// decodedAge is how long the tail also keeps a commit's decoded events. Those followers that
// need them have come by then, and the garbage collector has to visit every one.
const decodedAge = 250 * time.Millisecond

// tail is what this process knows about the end of the log: how far it goes, and
// the commits that it has just written itself, which its followers then need not read back.
type tail struct {
	stopped atomic.Bool
	// urgentNews counts what an executor must read at once: news from any process, and this one's conflicts.
	urgentNews atomic.Uint64
	shared     sharedReads

	catchUps catchUps

	mu      sync.Mutex
	known   logEnd
	writes  []sideWrite   // oldest first
	version uint64        // rises with every change of those two
	changed chan struct{} // closed and replaced whenever there may be news
	hints   uint64
	rewound error
	spans   []span // by rising position
	size    int
	bare    int // how many of the first spans have lost their decoded events

	answered, steadySince time.Time // when the database last answered, and since when it has without a pause
}

// span is every commit above from, up to the last of them.
type span struct {
	from    domain.Position
	commits []ledger.Loaded
	size    int
	added   time.Time
}

func (s span) through() domain.Position { return s.commits[len(s.commits)-1].Position }

// dropEvents leaves only the stored form of the events, and returns how much smaller that makes the span.
func (s *span) dropEvents() (freed int) {
	for i := range s.commits {
		s.commits[i].Events = nil
		freed += len(s.commits[i].Records)
	}
	s.size -= freed
	return freed
}

func newTail(known logEnd) *tail {
	t := &tail{known: known, changed: make(chan struct{})}
	t.stopped.Store(known.Stopped)
	return t
}

func (t *tail) logEnd() logEnd {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.known
}

func (t *tail) head() domain.Position { return t.logEnd().Head }

// knowledge returns all that a server must still have for this process to go on.
func (t *tail) knowledge() (known logEnd, writes []sideWrite, version uint64, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.known, slices.Clone(t.writes), t.version, t.rewound
}

// enter takes a new era, unless the process has learnt more since the version that was checked.
func (t *tail) enter(found logEnd, version uint64) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.version != version || t.rewound != nil {
		return false
	}
	t.known = found
	t.stopped.Store(found.Stopped)
	t.version++
	t.signal()
	return true
}

// fail makes an error the answer to everything, unless there is one already.
func (t *tail) fail(err error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.rewound = cmp.Or(t.rewound, err)
	t.dropSpans()
	t.signal()
	return t.rewound
}

func (t *tail) failure() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.rewound
}

// news says how far the log is known to go and how many hints have come from
// other processes. The channel closes when either changes.
func (t *tail) news() (known domain.Position, hints uint64, changed <-chan struct{}, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.known.Head, t.hints, t.changed, t.rewound
}

func (t *tail) signal() {
	close(t.changed)
	t.changed = make(chan struct{})
}

// hint notes that another process has appended.
func (t *tail) hint(kind hintKind) {
	if kind == newsHint {
		t.urgentNews.Add(1)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.hints++
	t.signal()
}

// observe takes a log end from the database, or returns errOtherEra. Before is the head that was known when it was asked.
func (t *tail) observe(before domain.Position, found logEnd) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.rewound != nil:
		return t.rewound
	case found.Era != t.known.Era || found.Head < before:
		return errOtherEra
	case found.Head > t.known.Head:
		t.known = found
		t.version++
		t.signal()
	}
	t.stopped.Store(found.Stopped)
	t.forgetOldWrites(time.Now())
	t.trim()
	return nil
}

// extend takes the commits that this process wrote in an era, and returns the end of the log with them.
// If the process has left that era meanwhile, they may be gone and it takes nothing.
func (t *tail) extend(era int64, o outcome, commits []ledger.Loaded) (_ logEnd, taken bool) {
	s := span{from: o.head, commits: commits, added: time.Now()}
	for i := range commits {
		s.size += 2*len(commits[i].Records) + len(commits[i].Payload) // once more for the decoded events
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.known.Era != era || t.rewound != nil {
		return logEnd{}, false
	}
	head := o.head
	if len(commits) > 0 {
		head = s.through()
		t.spans, t.size = append(t.spans, s), t.size+s.size
	}
	if head > t.known.Head {
		t.known.Head, t.known.At = head, o.at
		t.version++
	}
	t.forgetOldWrites(s.added)
	t.trim()
	t.signal()
	return t.known, true
}

func (t *tail) trim() {
	t.shared.trim(time.Now())
	for ; t.bare < len(t.spans) && time.Since(t.spans[t.bare].added) > decodedAge; t.bare++ {
		t.size -= t.spans[t.bare].dropEvents()
	}
	for len(t.spans) > 0 && (t.size > tailBytes || time.Since(t.spans[0].added) > tailAge) {
		t.size -= t.spans[0].size
		t.spans[0] = span{}
		t.spans = t.spans[1:]
		t.bare = max(t.bare-1, 0)
	}
}

func (t *tail) forget() {
	t.shared.forget()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.dropSpans()
}

func (t *tail) dropSpans() {
	t.spans = nil
	t.size, t.bare = 0, 0
}

// find returns the span and the index of the first commit above a position, if the tail is sure of it.
func (t *tail) find(after domain.Position) (span, commit int, ok bool) {
	span, _ = slices.BinarySearchFunc(t.spans, after+1, bySpanEnd)
	if span == len(t.spans) || t.spans[span].from > after {
		return 0, 0, false
	}
	commit, _ = slices.BinarySearchFunc(t.spans[span].commits, after+1, func(c ledger.Loaded, p domain.Position) int {
		return cmp.Compare(c.Position, p)
	})
	return span, commit, true
}

func bySpanEnd(s span, p domain.Position) int { return cmp.Compare(s.through(), p) }

// read returns the wanted commits that follow a position without a gap in the tail's knowledge.
func (t *tail) read(after domain.Position, wanted func(stream string) bool) (batch ledger.Batch, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s, first, ok := t.find(after)
	batch.Through = after
	if ok {
		// Positions have few gaps, so this is about how many follow.
		batch.Commits = make([]ledger.Commit, 0, min(t.spans[len(t.spans)-1].through()-after, ledger.MaxBatchCommits))
	}
	size := 0
	for ; ok && s < len(t.spans) && t.spans[s].from <= batch.Through; s, first = s+1, 0 {
		commits := t.spans[s].commits[first:]
		commits = commits[:min(len(commits), ledger.MaxBatchCommits-len(batch.Commits))]
		for i := 0; i < len(commits) && size < ledger.MaxBatchBytes; i++ {
			batch.Through = commits[i].Position
			if wanted(commits[i].Stream) {
				batch.Commits = append(batch.Commits, commits[i].Commit)
				size += len(commits[i].Records)
			}
		}
	}
	batch.CaughtUp = batch.Through >= t.known.Head
	return batch, ok
}

func (t *tail) load(ref ledger.Ref, into *ledger.Loaded) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	s, i, ok := t.find(ref.Position - 1)
	if !ok {
		return false
	}
	if c := t.spans[s].commits[i]; c.Position == ref.Position && c.Stream == ref.Stream {
		*into = c
		into.Payload = slices.Clone(c.Payload) // a processor may write on it
	}
	return true
}
