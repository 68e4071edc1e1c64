package history

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"unique"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// A file's name is the ledger's identity, its head at the time, and the file's SHA-256.
const nameForm = "%s/%020d-%x.jsonl.gz"

var namePattern = regexp.MustCompile(`/(\d{20})-([0-9a-f]{64})\.jsonl\.gz$`)

// HeadOf returns how far the log had come when a cold file was written, or zero if the name is not that of one.
func HeadOf(name string) domain.Position {
	if parts := namePattern.FindStringSubmatch(name); parts != nil {
		if head, err := strconv.ParseUint(parts[1], 10, 62); err == nil {
			return domain.Position(head)
		}
	}
	return 0
}

// File is a cold file that has been read and found whole.
type File struct {
	domain.JobsColdStored
	commits []filed
	blobs   map[string]span
}

type filed struct {
	ledger.Ref
	hash [32]byte
	job  uuid.UUID // that it creates
	at   span
}

// Inspect reads a whole file from the store and checks it against its name.
func (h *History) Inspect(ctx context.Context, name string) (*File, error) {
	body, err := h.open(ctx, name, span{0, -1})
	if err != nil {
		return nil, err
	}
	defer body.Close()
	hash := sha256.New()
	s := newScanner(name, io.TeeReader(body, hash))
	defer s.release()
	f := &File{JobsColdStored: domain.JobsColdStored{File: name}, blobs: map[string]span{}}
	for {
		first, blob := len(f.commits), ""
		block, err := s.next(func(l *line) error {
			blob = l.Blob
			return f.note(l, h.identity)
		})
		if err == io.EOF { //nolint:errorlint // a wrapped one is a failure
			break
		}
		if err != nil {
			return nil, err
		}
		for i := first; i < len(f.commits); i++ {
			f.commits[i].at = block
		}
		if earlier, begun := f.blobs[blob]; begun {
			f.blobs[blob] = span{earlier.start, earlier.length + block.length}
		} else if blob != "" {
			f.blobs[blob] = block
		}
	}
	f.SHA256, f.Size, f.Commits = hex.EncodeToString(hash.Sum(nil)), s.offset(), len(f.commits)
	if parts := namePattern.FindStringSubmatch(name); parts == nil || parts[2] != f.SHA256 || f.Commits == 0 {
		return nil, damaged(name, fmt.Errorf("its SHA-256 is %s", f.SHA256))
	}
	f.First = f.commits[0].Position
	return f, nil
}

func (f *File) note(l *line, identity uuid.UUID) error {
	switch {
	case l.Format > formatVersion:
		return fmt.Errorf("the cold file %s has format %d, which this release does not know. Upgrade this node", f.File, l.Format)
	case l.Format > 0 && l.Ledger != identity:
		return damaged(f.File, fmt.Errorf("it belongs to the ledger %s, and this is %s", l.Ledger, identity))
	case l.Format > 0 || l.Blob != "":
		return nil
	case l.Position <= f.Last || l.Position > HeadOf(f.File):
		return damaged(f.File, errors.New("its commits are out of order"))
	}
	commit := l.commit().Commit
	job, err := CreatedBy(&commit)
	if err != nil {
		return fmt.Errorf("read the cold file %s: %w", f.File, err)
	}
	if job != uuid.Nil {
		f.Jobs++
	}
	f.Last = l.Position
	f.commits = append(f.commits, filed{Ref: ledger.Ref{Stream: unique.Make(l.Stream).Value(), Position: l.Position}, hash: commit.Hash(), job: job})
	return nil
}

// CreatedBy returns the job that a commit creates, or zero.
func CreatedBy(c *ledger.Commit) (uuid.UUID, error) {
	if !bytes.HasPrefix(c.Records, []byte(`[{"type":"JobCreated"`)) {
		return uuid.Nil, nil
	}
	commit, err := c.Decode()
	if err != nil {
		return uuid.Nil, err
	}
	return commit.Events[0].Job, nil
}

// Compare counts the file's commits that the ledger lacks: those after a position,
// and those at or before it, whose positions the ledger has used otherwise.
func (h *History) Compare(ctx context.Context, f *File, end domain.Position) (beyond, clashing int, err error) {
	for some := range slices.Chunk(f.commits, loadAtOnce) {
		var refs []ledger.Ref
		var positions []domain.Position
		for _, c := range some {
			if c.Position <= end {
				refs, positions = append(refs, c.Ref), append(positions, c.Position)
			}
		}
		beyond += len(some) - len(refs)
		live, err := h.Log.Load(ctx, refs)
		if err != nil {
			return 0, 0, err
		}
		rows, err := h.Catalogued(ctx, positions)
		if err != nil {
			return 0, 0, err
		}
		for i, c := range some[:len(refs)] {
			if row := rows[c.Position]; live[i].Hash() != c.hash && (row == nil || !row.hasHash(c.hash)) {
				clashing++
			}
		}
	}
	return beyond, clashing, nil
}

// CheckFile reads a cold file from the store, and says if it lacks the SHA-256 that its JobsColdStored records.
func (h *History) CheckFile(ctx context.Context, name, sum string) error {
	body, err := h.open(ctx, name, span{0, -1})
	if err != nil {
		return err
	}
	defer body.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, body); err != nil {
		return fmt.Errorf("read the cold file %s: %w", name, err)
	}
	if found := hex.EncodeToString(hash.Sum(nil)); found != sum {
		return damaged(name, fmt.Errorf("its SHA-256 is %s, and was %s", found, sum))
	}
	return nil
}
