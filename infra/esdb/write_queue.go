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

// streamQueue is what waits for one stream. One writer at a time has it, and gathers all that has arrived.
type streamQueue struct {
	stream  string
	arrived []*piece // guarded by the writeQueue's mutex

	pieces []*piece
	losses int // races for the stream that were lost in a row
	// standstills is how many of them showed no winner.
	standstills int
	turn        bool // the others were asked to wait
}

func (sq *streamQueue) waiting() bool {
	return slices.ContainsFunc(sq.pieces, func(p *piece) bool { return !p.done })
}

// writeQueue hands the streams to the writers in turn. Its length is bounded by the callers, who wait.
type writeQueue struct {
	mu    sync.Mutex
	all   map[string]*streamQueue
	ready []*streamQueue
	wake  chan struct{}
}

func newWriteQueue() *writeQueue {
	return &writeQueue{all: map[string]*streamQueue{}, wake: make(chan struct{}, writers)}
}

func (wq *writeQueue) add(pieces []*piece) {
	wq.mu.Lock()
	defer wq.mu.Unlock()
	for _, p := range pieces {
		sq := wq.all[p.stream]
		if sq == nil {
			sq = &streamQueue{stream: p.stream}
			wq.all[p.stream] = sq
			wq.enqueue(sq)
		}
		sq.arrived = append(sq.arrived, p)
	}
}

func (wq *writeQueue) enqueue(sq *streamQueue) {
	wq.ready = append(wq.ready, sq)
	select {
	case wq.wake <- struct{}{}:
	default: // every writer is about to wake anyway
	}
}

// take waits for a stream queue, and returns nil once ctx ends.
func (wq *writeQueue) take(ctx context.Context) *streamQueue {
	for ctx.Err() == nil {
		if sq := wq.next(); sq != nil {
			// What nobody waits for any more, and has not been sent, need not be.
			sq.pieces = slices.DeleteFunc(sq.pieces, func(p *piece) bool { return p.wanted.Err() != nil })
			return sq
		}
		select {
		case <-wq.wake:
		case <-ctx.Done():
		}
	}
	return nil
}

func (wq *writeQueue) next() *streamQueue {
	wq.mu.Lock()
	defer wq.mu.Unlock()
	if len(wq.ready) == 0 {
		return nil
	}
	sq := wq.ready[0]
	wq.ready[0], wq.ready = nil, wq.ready[1:]
	sq.pieces = append(sq.pieces, sq.arrived...)
	sq.arrived = nil
	return sq
}

func (wq *writeQueue) release(sq *streamQueue) {
	sq.pieces = slices.DeleteFunc(sq.pieces, func(p *piece) bool { return p.done })
	wq.mu.Lock()
	defer wq.mu.Unlock()
	if len(sq.pieces)+len(sq.arrived) == 0 {
		delete(wq.all, sq.stream)
	} else {
		wq.enqueue(sq)
	}
}
