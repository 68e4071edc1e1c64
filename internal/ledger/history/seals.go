package history

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
)

// SealFile is the file in cold storage that holds a seal's entries.
type SealFile struct {
	SHA256 []byte
	Size   int64
}

func (h *History) sealFolder() string { return h.identity.String() + "/seals" }

// sealName has the SHA-256 too, since a ledger that was restored makes other seals under the same numbers.
func (h *History) sealName(number int64, file SealFile) string {
	return fmt.Sprintf("%s/%012d-%x.seal", h.sealFolder(), number, file.SHA256)
}

// WriteSeal puts a seal's entries into cold storage, and reads them back.
func (h *History) WriteSeal(ctx context.Context, number int64, entries []byte) (SealFile, error) {
	if h.store == nil {
		return SealFile{}, ErrNoStore
	}
	sum := sha256.Sum256(entries)
	file := SealFile{SHA256: sum[:], Size: int64(len(entries))}
	if err := h.store.Put(ctx, h.sealName(number, file), bytes.NewReader(entries), file.Size); err != nil {
		return file, err
	}
	_, err := h.ReadSeal(ctx, number, file)
	return file, err
}

// ReadSeal returns the entries that WriteSeal stored.
func (h *History) ReadSeal(ctx context.Context, number int64, file SealFile) ([]byte, error) {
	entries, err := h.readSeal(ctx, h.sealName(number, file), file)
	if err != nil {
		return nil, fmt.Errorf("seal %d %w: %w", number, ErrUnreadable, err)
	}
	return entries, nil
}

func (h *History) readSeal(ctx context.Context, name string, file SealFile) ([]byte, error) {
	body, err := h.open(ctx, name, span{0, -1})
	if err != nil {
		return nil, err
	}
	defer body.Close()
	entries, err := io.ReadAll(io.LimitReader(body, file.Size+1)) // the further byte shows a file that has grown
	if err != nil {
		return nil, fmt.Errorf("read the cold file %s: %w", name, err)
	}
	if sum := sha256.Sum256(entries); !bytes.Equal(sum[:], file.SHA256) {
		return nil, damaged(name, fmt.Errorf("its SHA-256 is %x", sum))
	}
	return entries, nil
}

// FindSeals names the first of some seals, by number, whose file cold storage lacks. It reads no file.
func (h *History) FindSeals(ctx context.Context, files map[int64]SealFile) error {
	if len(files) == 0 {
		return nil
	}
	if h.store == nil {
		return ErrNoStore
	}
	stored, err := h.store.List(ctx, h.sealFolder())
	if err != nil {
		return err
	}
	for _, number := range slices.Sorted(maps.Keys(files)) {
		name := h.sealName(number, files[number])
		if _, there := slices.BinarySearch(stored, name); !there {
			return fmt.Errorf("%w. If the file is lost, bring it back from a backup, since audit verify and audit export need it", h.Missing(name))
		}
	}
	return nil
}

// ColdThrough returns a position at or just before the latest commit in a cold file, or zero if there is none.
func (h *History) ColdThrough(ctx context.Context) (at domain.Position, err error) {
	err = h.pool.QueryRow(ctx, `SELECT coalesce(max(first), 0) FROM jobledger.cold_ranges`).Scan(&at)
	return at, err
}
