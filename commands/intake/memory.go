package intake

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/jobledger/jobledger/internal/auth"
)

// ErrNoRoom says that a message has waited for memory in vain.
var ErrNoRoom = errors.New("the node is taking in as much as its memory allows. Nothing was stored; send it again later")

// Memory is a process's budget for messages on their way in, whichever way they come. Its methods are safe for concurrent use.
//
// A message takes room for its Body, perhaps for unpacking that, and then for its Decoding, always in that order, so
// no two wait for each other. Each stage has rooms of its own for what is small, so that it never waits behind a packet.
// One that needs more than a room has gets all that it may, and so goes alone.
type Memory struct {
	smallBodies, largeBodies, agentBodies, readerBodies *room
	unpacking                                           *room
	smallDecodings, largeDecodings                      *room
	splitting                                           *room // counts calls, not bytes
}

const (
	mib          = 1 << 20
	usualPayload = 64 * mib
)

// NewMemory returns a budget of about 650 MiB, or more for a max_payload above 64 MiB.
func NewMemory(maxPayload int64) *Memory {
	largest := max(maxPayload, usualPayload)
	splitters := int64(max(2, runtime.GOMAXPROCS(0)/4))
	return &Memory{
		smallBodies:    newRoom(32*mib, 16*mib),
		largeBodies:    newRoom(largest*5/2, largest*3/2),
		agentBodies:    newRoom(64*mib, 40*mib),
		readerBodies:   newRoom(16*mib, 4*mib),
		unpacking:      newRoom(96*mib, 96*mib),
		smallDecodings: newRoom(64*mib, 64*mib),
		largeDecodings: newRoom(224*mib, 224*mib),
		splitting:      newRoom(splitters, splitters),
	}
}

// MaySendPayloads reports whether a caller has any reason to send a large request.
func MaySendPayloads(caller auth.Principal) bool {
	return caller.Can(auth.Submit) || caller.Can(auth.Repair) || caller.Can(auth.ActAsAgent)
}

// room is a number of bytes, given out first come, first served. No sender gets more than a share.
type room struct {
	free  *semaphore.Weighted
	share int64

	mu      sync.Mutex
	senders map[string]*account // of those that hold or wait; nil if a share is the whole
}

type account struct {
	free  *semaphore.Weighted
	users int
}

func newRoom(size, share int64) *room {
	r := &room{free: semaphore.NewWeighted(size), share: share}
	if share < size {
		r.senders = map[string]*account{}
	}
	return r
}

func (r *room) join(sender string) *account {
	if r.senders == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.senders[sender] == nil {
		r.senders[sender] = &account{free: semaphore.NewWeighted(r.share)}
	}
	r.senders[sender].users++
	return r.senders[sender]
}

func (r *room) leave(sender string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.senders[sender].users--
	if r.senders[sender].users == 0 {
		delete(r.senders, sender)
	}
}

// claim is some of a room. The zero value holds nothing.
type claim struct {
	room    *room
	sender  string
	account *account
	bytes   int64
}

// take waits for room until the context that wait returns has ended. It calls wait only if there is no room at once.
func (r *room) take(sender string, bytes int64, wait func() (context.Context, context.CancelFunc)) (claim, error) {
	c := claim{room: r, sender: sender, account: r.join(sender)}
	if c.resize(bytes) {
		return c, nil
	}
	ctx, cancel := wait()
	defer cancel()
	bytes = min(bytes, r.share)
	// The share comes first, so that a sender who is over it stands in nobody's way.
	if c.account != nil && c.account.free.Acquire(ctx, bytes) != nil {
		c.release()
		return c, ErrNoRoom
	}
	if r.free.Acquire(ctx, bytes) != nil {
		c.refund(bytes)
		c.release()
		return c, ErrNoRoom
	}
	c.bytes = bytes
	return c, nil
}

// resize never waits, since two that grew while they held room could wait for each other.
func (c *claim) resize(bytes int64) bool {
	more := min(bytes, c.room.share) - c.bytes
	switch {
	case more < 0:
		c.room.free.Release(-more)
		c.refund(-more)
	case more == 0:
	case c.account != nil && !c.account.free.TryAcquire(more):
		return false
	case !c.room.free.TryAcquire(more):
		c.refund(more)
		return false
	}
	c.bytes += more
	return true
}

func (c *claim) refund(bytes int64) {
	if c.account != nil {
		c.account.free.Release(bytes)
	}
}

func (c *claim) release() {
	if c.room == nil {
		return
	}
	c.resize(0)
	if c.account != nil {
		c.room.leave(c.sender)
	}
	*c = claim{}
}
