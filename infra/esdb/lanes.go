package esdb

import (
	"context"
	"slices"
	"sync"
)

// writers is how many streams a process appends to at once.
const writers = 16

// piece is the share of a call that one stream takes in one append, or a wait for rows of the outbox.
type piece struct {
	stream string
	items  call
	// through is set if the items lie in the outbox: the piece is done once the stream has all rows up to it.
	through int64
	wanted  context.Context
	outcome chan<- error // has room
	done    bool
}

func (p *piece) finish(err error) {
	if !p.done {
		p.done = true
		p.outcome <- err
	}
}

// lane is what waits for one stream. One writer at a time has it, and gathers all that has arrived.
type lane struct {
	stream  string
	arrived []*piece // guarded by the lanes' mutex

	pieces []*piece
	losses int // races for the stream that were lost in a row
	// standstills is how many of them showed no winner.
	standstills int
	turn        bool // the others were asked to wait
}

func (ln *lane) waiting() bool {
	return slices.ContainsFunc(ln.pieces, func(p *piece) bool { return !p.done })
}

// lanes takes the streams in turn. Its length is bounded by the callers, who wait.
type lanes struct {
	mu    sync.Mutex
	all   map[string]*lane
	ready []*lane
	wake  chan struct{}
}

func newLanes() *lanes { return &lanes{all: map[string]*lane{}, wake: make(chan struct{}, writers)} }

func (ls *lanes) add(pieces []*piece) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	for _, p := range pieces {
		ln := ls.all[p.stream]
		if ln == nil {
			ln = &lane{stream: p.stream}
			ls.all[p.stream] = ln
			ls.enqueue(ln)
		}
		ln.arrived = append(ln.arrived, p)
	}
}

func (ls *lanes) enqueue(ln *lane) {
	ls.ready = append(ls.ready, ln)
	select {
	case ls.wake <- struct{}{}:
	default: // every writer has a call to look
	}
}

// take waits for a lane, and gives nil once ctx ends.
func (ls *lanes) take(ctx context.Context) *lane {
	for ctx.Err() == nil {
		if ln := ls.next(); ln != nil {
			// What nobody waits for any more, and has not been sent, need not be.
			ln.pieces = slices.DeleteFunc(ln.pieces, func(p *piece) bool { return p.wanted.Err() != nil })
			return ln
		}
		select {
		case <-ls.wake:
		case <-ctx.Done():
		}
	}
	return nil
}

func (ls *lanes) next() *lane {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if len(ls.ready) == 0 {
		return nil
	}
	ln := ls.ready[0]
	ls.ready[0], ls.ready = nil, ls.ready[1:]
	ln.pieces, ln.arrived = append(ln.pieces, ln.arrived...), nil
	return ln
}

func (ls *lanes) release(ln *lane) {
	ln.pieces = slices.DeleteFunc(ln.pieces, func(p *piece) bool { return p.done })
	ls.mu.Lock()
	defer ls.mu.Unlock()
	if len(ln.pieces)+len(ln.arrived) == 0 {
		delete(ls.all, ln.stream)
	} else {
		ls.enqueue(ln)
	}
}
