// Package audit seals the ledger with a key that is kept outside the database, and
// checks a ledger, or one queue's exported history, against those seals.
//
// A seal covers a run of commits. It lists their fingerprints and indexes them by
// stream, so that it can prove both what a queue did in that run and that it did
// nothing else. The seals are the leaves of a Merkle tree, whose signed root is a
// checkpoint. docs/auditors/audit.md has the formats, and what is and is not proved.
package audit

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// sealCommits is how many commits a seal takes at most.
const sealCommits = 16384

// entry is what a seal keeps of a commit.
type entry struct {
	position domain.Position
	hash     [32]byte
	stream   string
	// also is the streams of other queues in whose history the commit stands:
	// those of a unit that it creates, or of a queue that it pauses, resumes, holds or releases.
	also []string
}

func entryOf(c *ledger.Commit) entry {
	e := entry{position: c.Position, hash: c.Hash(), stream: c.Stream}
	createsUnit := domain.IsUnitStream(c.Stream) && bytes.Contains(c.Records, []byte(`"JobCreated"`))
	if !createsUnit && c.Stream != domain.ControlStream && c.Stream != domain.HoldStream {
		return e
	}
	commit, _ := c.Decode() // what this release cannot read is sealed all the same, under its own stream
	add := func(queue string) { e.also = append(e.also, domain.QueueStream(queue)) }
	for _, event := range commit.Events {
		if created, ok := event.Fact.(*domain.JobCreated); ok {
			for _, queue := range created.Queues {
				add(queue)
			}
		} else if queue, ok := ledger.QueueConcerned(event.Fact); ok {
			add(queue)
		}
	}
	return e
}

func appendText(to []byte, text string) []byte {
	return append(binary.AppendUvarint(to, uint64(len(text))), text...)
}

// appendCommit adds what identifies the commit.
func (e *entry) appendCommit(to []byte) []byte {
	return appendText(append(binary.AppendUvarint(to, uint64(e.position)), e.hash[:]...), e.stream)
}

func (e *entry) appendTo(to []byte) []byte {
	to = binary.AppendUvarint(e.appendCommit(to), uint64(len(e.also)))
	for _, stream := range e.also {
		to = appendText(to, stream)
	}
	return to
}

var errEntries = errors.New("its entries cannot be read")

// decodeEntries reads what appendTo wrote. Positions must rise.
func decodeEntries(data []byte) (entries []entry, _ error) {
	all, at, bad := string(data), 0, false // the names share one string
	number := func() uint64 {
		value, n := binary.Uvarint(data[at:])
		at, bad = at+max(n, 0), bad || n <= 0
		return value
	}
	take := func(n uint64) string {
		if bad = bad || n > uint64(len(all)-at); bad {
			return ""
		}
		at += int(n)
		return all[at-int(n) : at]
	}
	entries = slices.Grow(entries, min(len(data)/len(entry{}.hash), sealCommits))
	for last := domain.Position(0); at < len(data); {
		e := entry{position: domain.Position(number())}
		copy(e.hash[:], take(32))
		e.stream = take(number())
		for n := number(); n > 0 && !bad; n-- {
			e.also = append(e.also, take(number()))
		}
		if bad || e.position <= last || len(entries) == sealCommits {
			return nil, errEntries
		}
		entries, last = append(entries, e), e.position
	}
	return entries, nil
}
