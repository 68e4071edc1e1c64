package ledger

import (
	"context"
	"errors"
	"io"

	"github.com/jobledger/jobledger/internal/redact"
)

// ColdStore keeps files outside the database. Names are relative, with slashes.
// It has no way to delete, so a write-once store can stand behind it.
type ColdStore interface {
	// Put stores size bytes under a name, durably, and whole or not at all. It replaces a file of that name.
	Put(ctx context.Context, name string, data io.Reader, size int64) error
	// Open reads length bytes of a file from an offset, or all the rest if length is negative.
	// It returns ErrNoFile if there is no such file.
	Open(ctx context.Context, name string, offset, length int64) (io.ReadCloser, error)
	// List returns the sorted names, as Open takes them, of the files directly in a folder; "" is the top.
	// A folder that is not there is empty, but a store that is not there is an error.
	List(ctx context.Context, folder string) ([]string, error)
	// String says where the store lies, without its credentials.
	String() string
}

// ErrNoFile says that a cold store lacks a file.
var ErrNoFile = redact.WithSummary(errors.New("there is no such file"), "cold storage lacks a file")
