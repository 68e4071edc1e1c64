// Package spool is an agent's durable memory: one file, in which each change is
// on disk whole before it is acted on.
package spool

import (
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// format is the version of what the file holds.
const format = 1

// Shelf is one part of the spool. A line's items are in the order in which they came.
type Shelf string

// The shelves.
const (
	Submissions Shelf = "submissions" // a line
	Refusals    Shelf = "refusals"    // a line
	Reports     Shelf = "reports"     // a line
	Jobs        Shelf = "jobs"
	Payloads    Shelf = "payloads"
	Notes       Shelf = "notes"
)

// Size is what a shelf holds.
type Size struct{ Items, Bytes int64 }

// Spool is an open spool. Its methods are safe for concurrent use.
type Spool struct {
	// ID tells this spool from any other of an agent with the same name.
	ID string
	db *bbolt.DB
}

type identity struct {
	Format    int
	ID, Agent string
}

// Open opens an agent's spool in a folder, or makes it.
func Open(dir, agent string) (*Spool, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the spool's folder: %w", err)
	}
	path := filepath.Join(dir, "spool.db")
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{Timeout: 2 * time.Second})
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = errors.New("another agent is using it")
	}
	if err != nil {
		return nil, fmt.Errorf("open the spool %s: %w", path, err)
	}
	s, who := &Spool{db: db}, identity{format, rand.Text(), agent}
	err = s.Change(func(tx Tx) error {
		for _, shelf := range []Shelf{Submissions, Refusals, Reports, Jobs, Payloads, Notes, sizes} {
			if _, err := tx.tx.CreateBucketIfNotExists([]byte(shelf)); err != nil {
				return err
			}
		}
		if err := Get(tx, Notes, "identity", &who); err != nil {
			return err
		}
		switch {
		case who.Format > format:
			return fmt.Errorf("it has format %d, and this release knows %d. Run a newer release", who.Format, format)
		case who.Agent != agent:
			return fmt.Errorf("it belongs to the agent %q. Use that name, or another --data", who.Agent)
		}
		return Put(tx, Notes, "identity", who)
	})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open the spool %s: %w", path, err), db.Close())
	}
	s.ID = who.ID
	return s, nil
}

// Close closes the file.
func (s *Spool) Close() error { return s.db.Close() }

// Tx is a consistent look at the spool, or a change of it.
type Tx struct{ tx *bbolt.Tx }

// Look reads.
func (s *Spool) Look(read func(Tx) error) error {
	return s.db.View(func(tx *bbolt.Tx) error { return read(Tx{tx}) })
}

// Change writes all or nothing, durably.
func (s *Spool) Change(write func(Tx) error) error {
	return s.db.Update(func(tx *bbolt.Tx) error { return write(Tx{tx}) })
}

const sizes Shelf = "sizes"

func (t Tx) shelf(name Shelf) *bbolt.Bucket { return t.tx.Bucket([]byte(name)) }

// Size says what a shelf holds.
func (t Tx) Size(shelf Shelf) (size Size) {
	if stored := t.shelf(sizes).Get([]byte(shelf)); len(stored) == 16 {
		size = Size{int64(binary.BigEndian.Uint64(stored)), int64(binary.BigEndian.Uint64(stored[8:]))}
	}
	return size
}

// set replaces an item, or with nil deletes it.
func (t Tx) set(shelf Shelf, key string, value []byte) (err error) {
	size, bucket := t.Size(shelf), t.shelf(shelf)
	if old := bucket.Get([]byte(key)); old != nil {
		size = Size{size.Items - 1, size.Bytes - int64(len(old))}
	}
	if value == nil {
		err = bucket.Delete([]byte(key))
	} else {
		size, err = Size{size.Items + 1, size.Bytes + int64(len(value))}, bucket.Put([]byte(key), value)
	}
	if err != nil {
		return err
	}
	return t.shelf(sizes).Put([]byte(shelf), binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, uint64(size.Items)), uint64(size.Bytes)))
}

// Delete removes items, if they are there.
func (t Tx) Delete(shelf Shelf, keys ...string) error {
	for _, key := range keys {
		if err := t.set(shelf, key, nil); err != nil {
			return err
		}
	}
	return nil
}

// Put sets an item.
func Put[T any](t Tx, shelf Shelf, key string, item T) error {
	value, err := json.Marshal(item)
	if err != nil {
		return err
	}
	return t.set(shelf, key, value)
}

// Push adds an item at the end of a line.
func Push[T any](t Tx, line Shelf, item T) error {
	number, err := t.shelf(line).NextSequence()
	if err != nil {
		return err
	}
	return Put(t, line, string(binary.BigEndian.AppendUint64(nil, number)), item)
}

// Get reads an item, if it is there.
func Get[T any](t Tx, shelf Shelf, key string, into *T) error {
	value := t.shelf(shelf).Get([]byte(key))
	if value == nil {
		return nil
	}
	return json.Unmarshal(value, into)
}

// First reads a shelf's first items, until there are so many or they have passed so many bytes.
func First[T any](t Tx, shelf Shelf, most, bytes int) (keys []string, items []T, _ error) {
	cursor := t.shelf(shelf).Cursor()
	for key, value := cursor.First(); key != nil && len(items) < most && bytes > 0; key, value = cursor.Next() {
		var item T
		if err := json.Unmarshal(value, &item); err != nil {
			return nil, nil, fmt.Errorf("the spool's %s are damaged: %w", shelf, err)
		}
		keys = append(keys, string(key))
		items = append(items, item)
		bytes -= len(value)
	}
	return keys, items, nil
}
