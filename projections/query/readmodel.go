// Package query answers questions about jobs and queues, from the views that
// the built-in projections keep and from the log.
//
// What it reads from the views in one call comes from one snapshot, also while a
// rebuild swaps them, and never from damaged tables. Text that could not have been stored matches nothing.
package query

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/internal/retry"
)

// The lengths of a page.
const (
	DefaultPage = 50
	MaxPage     = 1000
)

var (
	// ErrBadInput marks an error that is the caller's fault, such as a cursor that was never issued.
	ErrBadInput = errors.New("bad input")
	// ErrNotFound marks the lack of a payload version, packet, result or log.
	ErrNotFound = errors.New("not found")
	// ErrStopped marks a wait or a query that cannot be answered because the read models have stopped, are damaged or are locked.
	ErrStopped = errors.New("the read models have stopped")
)

// refusal is an error of a kind, whose text does not repeat the kind.
type refusal struct {
	kind error
	text string
}

func (r refusal) Error() string { return r.text }
func (r refusal) Unwrap() error { return r.kind }

func refuse(kind error, format string, args ...any) error {
	return refusal{kind, fmt.Sprintf(format, args...)}
}

// BadInput returns an ErrBadInput with its own text.
func BadInput(format string, args ...any) error { return refuse(ErrBadInput, format, args...) }

// NotFound returns an ErrNotFound with its own text.
func NotFound(format string, args ...any) error { return refuse(ErrNotFound, format, args...) }

// Reads is the queries. Its methods are safe for concurrent use.
type Reads struct {
	pool    *pgxpool.Pool // for checkpoints and backlogs, which must not wait behind people's queries
	queries *pgxpool.Pool
	log     ledger.Log
	blobs   ledger.Blobs

	recorder *reading.Recorder

	holdsTurn chan struct{} // guards holds, and can be waited for with a deadline
	holds     ledger.HoldView
}

// New gives the queries over a database in which the projections have been set up.
// Queries has the connections that a locked view or slow queries can use up. Pool gives at most one to a backlog that waits.
func New(pool, queries *pgxpool.Pool, log ledger.Log, blobs ledger.Blobs) *Reads {
	return &Reads{pool: pool, queries: queries, log: log, blobs: blobs, recorder: reading.NewRecorder(log), holdsTurn: make(chan struct{}, 1)}
}

// Recorder returns what records that contents, which these queries have found, are given to a caller.
func (r *Reads) Recorder() *reading.Recorder { return r.recorder }

// Paging asks for a page.
type Paging struct {
	First int    // from 1 to MaxPage; zero means DefaultPage
	After string // an earlier page's End; empty for the first page
	// Reverse goes through the list from its end. Lists of events that are read from the ledger need EventsBackwards instead.
	Reverse bool
}

func (p Paging) length() (int, error) {
	switch {
	case p.First == 0:
		return DefaultPage, nil
	case p.First < 0 || p.First > MaxPage:
		return 0, refuse(ErrBadInput, "a page of %d is asked for; it must hold from 1 to %d", p.First, MaxPage)
	}
	return p.First, nil
}

// Page is a part of a list. Its cursor stays right whatever is written meanwhile.
type Page[T any] struct {
	Items []T
	More  bool
	Start string // the first item's cursor
	End   string // the last item's cursor; empty if there is no item
}

// NewPage makes a page from items that were read with one to spare.
func NewPage[T any](items []T, length int, cursor func(T) string) Page[T] {
	page := Page[T]{Items: items[:min(len(items), length)], More: len(items) > length}
	if n := len(page.Items); n > 0 {
		page.Start, page.End = cursor(page.Items[0]), cursor(page.Items[n-1])
	}
	return page
}

func jobCursor(j *Job) string    { return Mark{Position: j.Position}.String() }
func eventCursor(e Event) string { return e.Mark.String() }

// checkpoint gives the position of the built-in projections, and why they have stopped if they have.
func checkpoint(ctx context.Context, db pg.Querier) (at domain.Position, stopped string, err error) {
	err = db.QueryRow(ctx, `SELECT position, error FROM jobledger.generations WHERE projection = $1 AND stage = 'live'`, JobsProjection).
		Scan(&at, &stopped)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, "their row in jobledger.generations is missing", nil
	}
	if err != nil {
		err = fmt.Errorf("read the read models' checkpoint: %w", err)
	}
	return at, stopped, err
}

// CatchUp waits until the jobs and queues reflect all that has been acknowledged so far, and returns that position.
func (r *Reads) CatchUp(ctx context.Context) (domain.Position, error) {
	head, err := r.log.Head(ctx)
	if err != nil {
		return 0, err
	}
	return head, r.Wait(ctx, head)
}

// Wait returns once the jobs and queues reflect the log through a position.
func (r *Reads) Wait(ctx context.Context, position domain.Position) error {
	const shortest, longest = time.Millisecond, 20 * time.Millisecond
	for pause := shortest; ; pause = min(2*pause, longest) {
		at, stopped, err := checkpoint(ctx, r.pool)
		if err != nil || at >= position {
			return err
		}
		if stopped != "" {
			return fmt.Errorf("%w at position %d: %s", ErrStopped, at, stopped)
		}
		if pause == shortest {
			head, err := r.log.Head(ctx)
			if err != nil {
				return err
			}
			if position > head {
				return refuse(ErrBadInput, "the position %d lies past the ledger's end, %d", position, head)
			}
		}
		if err := retry.Sleep(ctx, pause); err != nil {
			return fmt.Errorf("the read models are at position %d, not yet at %d: %w", at, position, err)
		}
	}
}

// storable reports whether PostgreSQL can hold the texts. Others are in no row.
func storable(texts ...string) bool {
	for _, text := range texts {
		if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			return false
		}
	}
	return true
}

// Holds gives the legal holds in force, from the log itself.
func (r *Reads) Holds(ctx context.Context) (domain.Holds, error) {
	select {
	case r.holdsTurn <- struct{}{}:
		defer func() { <-r.holdsTurn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := r.holds.Refresh(ctx, r.log); err != nil {
		return nil, err
	}
	return maps.Clone(r.holds.Holds), nil
}
