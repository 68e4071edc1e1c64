package postgres

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/pg"
)

const (
	reachedSlots = 64
	slotBytes    = 64
	slotFields   = 4 * 8 // followed by their checksum
)

// reachedFile is a file outside the database with the latest append of each process that uses its folder.
// With it, a process that was not running when the log lost its end still finds that out.
//
// Each process writes one slot in place, before it acknowledges. It does not wait for the disk,
// so the file outlasts the process but may lag after a power cut.
type reachedFile struct {
	path   string // empty if there is none
	logger *slog.Logger
	file   *os.File
	offset int64
	slot   [slotBytes]byte
	failed bool
}

// recall returns the slots. One that was never written, or is damaged, is zero.
func (f *reachedFile) recall() (ends [reachedSlots]logEnd, _ error) {
	if f.path == "" {
		return ends, nil
	}
	data, err := os.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return ends, nil
	}
	for i := range min(len(data)/slotBytes, reachedSlots) {
		slot := data[i*slotBytes:]
		if crc32.ChecksumIEEE(slot[:slotFields]) != binary.BigEndian.Uint32(slot[slotFields:]) {
			continue
		}
		field := func(n int) uint64 { return binary.BigEndian.Uint64(slot[8*n:]) }
		ends[i] = logEnd{Era: int64(field(0)), Since: domain.Position(field(1)), Head: domain.Position(field(2)), At: time.UnixMicro(int64(field(3))).UTC()}
	}
	return ends, err
}

// check has the server note whatever it lacks of the remembered appends.
func (f *reachedFile) check(ctx context.Context, db pg.Querier) error {
	ends, err := f.recall()
	if err != nil {
		return fmt.Errorf("cannot read how far the ledger had come: %w", err)
	}
	furthest := map[int64]logEnd{}
	for _, end := range ends {
		if end.Head > furthest[end.Era].Head {
			furthest[end.Era] = end
		}
	}
	for _, end := range furthest {
		if _, err := compare(ctx, db, end, nil, toRead); err != nil {
			return err
		}
	}
	return nil
}

// note is the appender's to call.
func (f *reachedFile) note(end logEnd) {
	if f.path == "" {
		return
	}
	err := f.write(end)
	if err != nil && !f.failed {
		f.logger.Warn("cannot note how far the ledger has come, so after a restart this process would not notice lost commits", "error", err)
	}
	f.failed = err != nil
}

func (f *reachedFile) write(end logEnd) error {
	if f.file == nil {
		if err := f.open(); err != nil {
			return err
		}
	}
	for n, field := range [...]uint64{uint64(end.Era), uint64(end.Since), uint64(end.Head), uint64(end.At.UnixMicro())} {
		binary.BigEndian.PutUint64(f.slot[8*n:], field)
	}
	binary.BigEndian.PutUint32(f.slot[slotFields:], crc32.ChecksumIEEE(f.slot[:slotFields]))
	_, err := f.file.WriteAt(f.slot[:], f.offset)
	return err
}

// open takes the slot that has been idle for longest.
func (f *reachedFile) open() error {
	ends, err := f.recall()
	if err != nil {
		return err
	}
	oldest := slices.MinFunc(ends[:], func(a, b logEnd) int { return a.At.Compare(b.At) })
	f.offset = int64(slices.Index(ends[:], oldest)) * slotBytes
	if err := os.MkdirAll(filepath.Dir(f.path), 0o700); err != nil {
		return err
	}
	f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE, 0o600)
	return err
}

func (f *reachedFile) close() {
	if f.file != nil {
		_ = f.file.Close() // every write has been checked
		f.file = nil
	}
}
