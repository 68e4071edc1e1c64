// Package history reads cold storage and the live log as one, and holds the format of cold files.
//
// A catalog in PostgreSQL lists each commit that is cold or forgotten, from
// before the commit leaves the live log. Every read asks the live log first and the
// catalog second, so it misses nothing while a purge runs. A cold commit is handed
// out only if it has the hash that the catalog knows.
package history

import (
	"context"
	"embed"
	"errors"
	"io"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/internal/redact"
)

//go:embed migrations
var migrations embed.FS

// Migrations makes the catalog's tables.
func Migrations() migrate.Set { return migrate.Set{Name: "jobledger history", Files: migrations} }

// ErrNoStore says that something is in cold storage, or should go there, and this process has none.
var ErrNoStore = redact.Own(errors.New("no cold storage is configured here. Give every node the same housekeeping.storage"))

// ErrUnreadable marks every failure to fetch a commit or a blob from cold storage.
var ErrUnreadable = errors.New("cannot be read from cold storage")

// Options is what a history is made of. It needs no node.
type Options struct {
	Pool     *pgxpool.Pool // with Migrations applied
	Identity uuid.UUID     // of the ledger
	Log      ledger.Log
	Blobs    ledger.Blobs
	Store    ledger.ColdStore // may be nil
}

// History is a ledger.Log whose ReadStream, Follow and Load include what is cold.
// Forgotten commits are left out; only Walk and WalkStream show them. Its other
// methods are the live log's. All are safe for concurrent use.
type History struct {
	ledger.Log
	pool     *pgxpool.Pool
	identity uuid.UUID
	blobs    ledger.Blobs
	store    ledger.ColdStore
	cache    blockCache
}

// New joins a live log and a cold store. It touches neither.
func New(opts Options) *History {
	return &History{Log: opts.Log, pool: opts.Pool, identity: opts.Identity, blobs: opts.Blobs, store: opts.Store}
}

// HasStore reports whether there is cold storage.
func (h *History) HasStore() bool { return h.store != nil }

// Place is where a commit lies.
type Place uint8

// The places.
const (
	Live      Place = iota // in the live log, and perhaps already in a file too
	Cold                   // only in a cold file
	Forgotten              // nowhere: its position, stream and hash are left
)

// Entry is a commit with its place. Of a forgotten one, Commit has only Position and Stream.
type Entry struct {
	ledger.Commit
	Place Place
	File  string // that holds a Cold one
	// Event is the position of that file's JobsColdStored, or of the JobsPurged that forgot the commit.
	Event domain.Position

	hash [32]byte // as the catalog has it: of a cold one, only coldHashBytes
	at   span
}

// Hash is the commit's: worked out from its bytes, or for a forgotten one as it was left behind.
func (e *Entry) Hash() [32]byte {
	if e.Place == Forgotten {
		return e.hash
	}
	return e.Commit.Hash()
}

// Blobs is the blobs of the database and of cold storage as one.
func (h *History) Blobs() ledger.Blobs { return joinedBlobs{h.blobs, h} }

type joinedBlobs struct {
	ledger.Blobs
	history *History
}

func (b joinedBlobs) Open(ctx context.Context, sha256 string) (io.Reader, error) {
	r := &blobReader{cold: func() (io.Reader, error) { return b.history.openBlob(ctx, sha256) }}
	var err error
	r.Reader, err = b.Blobs.Open(ctx, sha256)
	if errors.Is(err, ledger.ErrNoContent) {
		return r.cold()
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// blobReader goes on in cold storage if a purge takes the blob from under it.
type blobReader struct {
	io.Reader
	cold func() (io.Reader, error) // nil once it has changed over
	read int64
}

func (r *blobReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.read += int64(n)
	if r.cold == nil || !errors.Is(err, ledger.ErrNoContent) {
		return n, err
	}
	rest, err := r.cold()
	if err == nil {
		r.Reader, r.cold = rest, nil
		_, err = io.CopyN(io.Discard, rest, r.read)
	}
	return n, err
}
