package ledger

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
)

// The limits of the log.
const (
	MaxInlinePayload = 32 << 10
	MaxRecordsBytes  = 512 << 10 // the encoded events of one commit
	MaxStreamBytes   = 1024
	MaxCallEntries   = 100_000
	MaxBatchCommits  = 10_000
	MaxBatchBytes    = 16 << 20
)

// KeyReusedError says that an idempotency key came again with something else.
type KeyReusedError struct {
	Key Key
	Job uuid.UUID // holds the key
}

func (e *KeyReusedError) Error() string {
	return fmt.Sprintf("the idempotency key %q of queue %q belongs to job %s, which has another payload. Use a new key for a new message",
		e.Key.Name, e.Key.Queue, e.Job)
}

// CheckEntries says why entries cannot go into one call of Append.
func CheckEntries(entries []Entry) error {
	if len(entries) > MaxCallEntries {
		return fmt.Errorf("%d commits in one append; the limit is %d", len(entries), MaxCallEntries)
	}
	var guarded map[string]bool
	for i := range entries {
		e := &entries[i]
		switch {
		case e.ID == uuid.Nil || e.Stream == "" || len(e.Events) == 0:
			return fmt.Errorf("a commit to stream %q lacks its id, its stream or an event", e.Stream)
		case len(e.Stream) > MaxStreamBytes:
			return fmt.Errorf("a stream's name has %d bytes; the limit is %d", len(e.Stream), MaxStreamBytes)
		case !isText(e.Stream):
			return fmt.Errorf("the stream name %q is not valid text", e.Stream)
		case len(e.Payload) > MaxInlinePayload:
			return fmt.Errorf("a commit to stream %q carries %d bytes; above %d a payload belongs in a blob", e.Stream, len(e.Payload), MaxInlinePayload)
		case e.Kind == Submission:
			if err := checkKeys(e); err != nil {
				return err
			}
		case len(e.Keys) > 0:
			return fmt.Errorf("a commit to stream %q has keys but is no submission", e.Stream)
		case guarded[e.Stream]:
			return fmt.Errorf("one append has two commits to stream %q that are no submissions", e.Stream)
		default:
			if guarded == nil {
				guarded = make(map[string]bool, len(entries)-i)
			}
			guarded[e.Stream] = true
		}
	}
	return nil
}

func isText(s string) bool { return utf8.ValidString(s) && !strings.ContainsRune(s, 0) }

func checkKeys(e *Entry) error {
	for i, key := range e.Keys {
		if !isText(key.Digest) {
			return fmt.Errorf("the digest of the key %q is not valid text", key.Name)
		}
		if slices.ContainsFunc(e.Keys[:i], func(k Key) bool { return k.Queue == key.Queue && k.Name == key.Name }) {
			return fmt.Errorf("a commit to stream %q has the key %q twice", e.Stream, key.Name)
		}
	}
	return nil
}

// KeyHash is the beginning of a SHA-256. With its length, it fills two words of an index without padding.
type KeyHash [15]byte

// Hash identifies the key within the whole ledger.
func (k Key) Hash() KeyHash {
	sum := sha256.Sum256([]byte(k.Queue + "\x00" + k.Name))
	return KeyHash(sum[:])
}

// Repeats maps each entry whose key an earlier entry of the same call has to that
// earlier entry, by their indexes. An adapter writes only the others.
type Repeats map[int]int

// CheckCall is CheckEntries for an adapter. It also returns the call's repeats, or a *KeyReusedError.
func CheckCall(entries []Entry) (Repeats, error) {
	if err := CheckEntries(entries); err != nil {
		return nil, err
	}
	type first struct {
		entry  int
		digest string
	}
	repeats, seen := Repeats{}, map[[2]string]first{}
	for i := range entries {
		for _, key := range entries[i].Keys {
			if earlier, ok := seen[[2]string{key.Queue, key.Name}]; ok {
				if earlier.digest != key.Digest {
					return nil, &KeyReusedError{Key: key, Job: entries[earlier.entry].Events[0].Job}
				}
				repeats[i] = earlier.entry
			}
		}
		if _, repeat := repeats[i]; !repeat {
			for _, key := range entries[i].Keys {
				seen[[2]string{key.Queue, key.Name}] = first{i, key.Digest}
			}
		}
	}
	return repeats, nil
}

// Answer fills in the repeats' receipts, once the others have theirs.
func (r Repeats) Answer(entries []Entry, receipts []Receipt) {
	for i, earlier := range r {
		receipts[i] = receipts[earlier]
		if receipts[i].DuplicateOf == uuid.Nil {
			receipts[i].DuplicateOf = entries[earlier].Events[0].Job
		}
	}
}
