// Package ledger is the port to the log of events and to the bytes kept beside it.
//
// The log has one total order, and commit order is position order: a reader at
// position p never later finds something new at or below p. Package ledgertest
// holds every adapter to this and to the rest of the contract written here.
package ledger

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

// Log is an append-only log of commits. Its methods are safe for concurrent use.
type Log interface {
	// Append writes entries and answers, with one receipt each, once they are
	// durable. Entries of one stream keep their order. A call that holds only
	// Submissions is written whole or not at all, though followers may see it in
	// parts, and its jobs keep their order in each queue, units too. In any other
	// call each entry stands or falls by itself. CheckEntries has the rules for a call.
	// The log may keep the entries' events, so the caller must not change those afterwards.
	//
	// Append outlasts outages and lost replies without writing twice. If ctx ends
	// first it returns ctx's error, and the entries may or may not be written.
	Append(ctx context.Context, entries []Entry) ([]Receipt, error)

	// ReadStream returns a stream's first commits after a position, at most limit.
	// It may return fewer to bound memory; none means that there are no more.
	ReadStream(ctx context.Context, stream string, after domain.Position, limit int) ([]Commit, error)

	// Follow hands the commits after a position to receive, in order, and then new
	// ones as they come. The first batch comes even if it is empty. Follow outlasts
	// outages, and returns only ctx's error, receive's error or ErrRewound.
	Follow(ctx context.Context, from Cursor, receive func(Batch) error) error

	// Head returns a position at or above every commit acknowledged so far. Every
	// follower's Through comes to reach it, even if nothing more is appended.
	Head(ctx context.Context) (domain.Position, error)

	// Load returns single commits with their payloads, in the order asked. One that
	// is not there, having been dropped, comes back with position zero.
	Load(ctx context.Context, refs []Ref) ([]Loaded, error)

	// Drop removes prefixes of streams. It frees no position and no key for reuse.
	Drop(ctx context.Context, cuts []Cut) error

	// Close ends the log's goroutines and connections. Calls then fail with ErrClosed.
	Close()
}

// Skipper is a Log that can leave positions unused, as it must after a restore.
type Skipper interface {
	// SkipPast makes sure, durably, that later commits lie well beyond a position. The log may have
	// come further than anything shows, and receivers may remember those positions as fence numbers.
	SkipPast(ctx context.Context, position domain.Position) error
}

// Tracker is a Log that notices by itself when a failover or a restore has taken commits away,
// and notes that where every process sees it. SkipPast takes the note back.
type Tracker interface {
	// Era changes when this process has found the log on another server, with all that it knew of.
	// What was read elsewhere before the change, and lies above every Head from before it, may be gone.
	Era() int64
	// Stopped reports, without a query, whether a loss was noted when this process last looked.
	Stopped() bool
	// Loss returns the window of the losses that are noted, or nil.
	Loss(ctx context.Context) (*Loss, error)
}

// Stager is a Log that may have accepted a call which it does not show yet, since its writer died half way.
// The call's keys keep it from being repeated, but only for KeyLifetime.
type Stager interface {
	// CompleteStaged returns once Head covers every call that was accepted longer ago than age.
	CompleteStaged(ctx context.Context, age time.Duration) error
}

// Loss is a stretch of commits that the log once had. It may have come further than Through.
type Loss struct{ After, Through domain.Position }

// StreamsReader is a Log that reads many streams in one call, which spares a sweep a round trip for each.
type StreamsReader interface {
	// ReadStreams returns each stream's first commits after its position: limit of them, or all that
	// there are. The streams must differ. If that is more than a batch holds, it returns nil.
	ReadStreams(ctx context.Context, after []Ref, limit int) ([][]Commit, error)
}

var (
	// ErrClosed is the answer of a log that was closed.
	ErrClosed = errors.New("the ledger is closed")
	// ErrRewound says that the log lacks commits that it once had.
	ErrRewound = errors.New("the ledger has gone backwards, as after a restore or a failover to a standby that lagged")
	// ErrForked is the ErrRewound of a process that remembers what was lost. Its log answers nothing else from then on.
	ErrForked = fmt.Errorf("%w, so this process has to be restarted", ErrRewound)
	// ErrRejected says that the database refused a call of Append for what it holds, as by a constraint
	// that somebody has added. Nothing of that call was written, and no other call is affected.
	ErrRejected = errors.New("the database rejected a commit")
)

// Kind says how an entry bears on conditions.
type Kind uint8

const (
	// Submission has no condition and breaks none. Its events must commute with
	// whatever a conditional writer appends, as adding a job to the tail does.
	Submission Kind = iota
	// Request has no condition, but conditional writers must see it first.
	Request
	// Conditional is written only if the stream has nothing but Submissions after Entry.After.
	Conditional
)

// Entry is a commit to be appended.
type Entry struct {
	ID      uuid.UUID // unique; lets a writer know its own commits when it follows
	Stream  string
	Kind    Kind
	After   domain.Position
	Events  []domain.Event
	Payload []byte // at most MaxInlinePayload; followers do not get it
	Keys    []Key  // only on a Submission, whose first event names the job that will hold them
}

// KeyLifetime is for how long an idempotency key is unique.
const KeyLifetime = 30 * 24 * time.Hour

// Key is an idempotency key. An entry with a key that is already held is not
// written. It is a duplicate if the digests agree; if not, the whole call fails
// with a *KeyReusedError.
type Key struct {
	Queue, Name string
	Digest      string // of what is submitted under the key
}

// Receipt is the outcome of one entry.
type Receipt struct {
	// Position is that of the new commit. For a conflict or a duplicate it is at or
	// above the commit that stood in the way.
	Position domain.Position
	Conflict bool
	// DuplicateOf is the job that holds one of the entry's keys, or zero.
	DuplicateOf uuid.UUID
}

// Commit is a commit as it is stored.
type Commit struct {
	ID       uuid.UUID
	Position domain.Position
	Stream   string
	At       time.Time
	// Records is the events as a JSON array, byte for byte as EncodeEvents wrote it.
	Records []byte
	// Events may be set by an adapter that still has them at hand, to spare Decode the work.
	Events []domain.Event
}

// Cursor says what to follow.
type Cursor struct {
	After domain.Position
	// Slots narrows the log to these slots' streams and those of domain.EverySlot. Nil means all.
	Slots []domain.Slot
	// Pace is the least time between two batches once the follower has caught up.
	// It makes batches larger for followers that pay per batch.
	Pace time.Duration
}

// SlotMask has a 1 for each slot that is followed. Nil stands for all.
type SlotMask []byte

// Mask returns the cursor's slots as a mask.
func (c Cursor) Mask() SlotMask {
	if c.Slots == nil {
		return nil
	}
	mask := make(SlotMask, domain.Slots)
	for _, slot := range c.Slots {
		if slot != domain.EverySlot {
			mask[slot] = 1
		}
	}
	return mask
}

// Wants reports whether a stream is followed.
func (m SlotMask) Wants(stream string) bool {
	if m == nil {
		return true
	}
	slot := domain.StreamSlot(stream)
	return slot == domain.EverySlot || m[slot] == 1
}

// Batch is a run of whole commits: at most MaxBatchCommits, and not much over MaxBatchBytes.
type Batch struct {
	Commits []Commit
	// Through is the position up to which the follower has now seen all that it follows.
	Through domain.Position
	// CaughtUp says that there was nothing more at the time of reading.
	CaughtUp bool
}

// Ref names one commit.
type Ref struct {
	Stream   string
	Position domain.Position
}

// Loaded is a commit with its payload.
type Loaded struct {
	Commit
	Payload []byte
}

// Cut is the part of a stream below a position.
type Cut struct {
	Stream string
	Before domain.Position
}

// Opener opens a log that lies outside PostgreSQL.
type Opener interface {
	// Kind names where the log lies. It is stored, and a database takes only one kind.
	Kind() string
	// Migrations returns the tables that OpenLog needs in PostgreSQL.
	Migrations() migrate.Set
	OpenLog(ctx context.Context, beside Database) (Log, error)
}

// Database is the PostgreSQL database that every kind of ledger has beside it.
type Database struct {
	Pool     *pgxpool.Pool
	Identity uuid.UUID // of the ledger
	Logger   *slog.Logger
}
