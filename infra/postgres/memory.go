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
	memorySlots = 64
	slotBytes   = 64
	slotFields  = 4 * 8 // followed by their checksum
)

// memory is a file outside the database with the latest append of each process that uses its folder.
// With it, a process that was not running when the log lost its end still finds that out.
//
// Each process writes one slot in place, before it acknowledges. It does not wait for the disk,
// so the file outlasts the process but may lag after a power cut.
type memory struct {
	path   string // empty if there is none
	logger *slog.Logger
	file   *os.File
	offset int64
	slot   [slotBytes]byte
	failed bool
}

// recall returns the slots. One that was never written, or is damaged, is zero.
func (m *memory) recall() (ends [memorySlots]logEnd, _ error) {
	if m.path == "" {
		return ends, nil
	}
	data, err := os.ReadFile(m.path)
	if errors.Is(err, fs.ErrNotExist) {
		return ends, nil
	}
	for i := range min(len(data)/slotBytes, memorySlots) {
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
func (m *memory) check(ctx context.Context, db pg.Querier) error {
	ends, err := m.recall()
	if err != nil {
		return fmt.Errorf("cannot read how far the ledger had come: %w", err)
	}
	furthest := map[int64]logEnd{}
	for _, t := range ends {
		if t.Head > furthest[t.Era].Head {
			furthest[t.Era] = t
		}
	}
	for _, t := range furthest {
		if _, err := compare(ctx, db, t, nil, toRead); err != nil {
			return err
		}
	}
	return nil
}

// note is the appender's to call.
func (m *memory) note(t logEnd) {
	if m.path == "" {
		return
	}
	err := m.write(t)
	if err != nil && !m.failed {
		m.logger.Warn("cannot note how far the ledger has come, so after a restart this process would not notice lost commits", "error", err)
	}
	m.failed = err != nil
}

func (m *memory) write(t logEnd) error {
	if m.file == nil {
		if err := m.open(); err != nil {
			return err
		}
	}
	for n, field := range [...]uint64{uint64(t.Era), uint64(t.Since), uint64(t.Head), uint64(t.At.UnixMicro())} {
		binary.BigEndian.PutUint64(m.slot[8*n:], field)
	}
	binary.BigEndian.PutUint32(m.slot[slotFields:], crc32.ChecksumIEEE(m.slot[:slotFields]))
	_, err := m.file.WriteAt(m.slot[:], m.offset)
	return err
}

// open takes the slot that has been idle for longest.
func (m *memory) open() error {
	ends, err := m.recall()
	if err != nil {
		return err
	}
	oldest := slices.MinFunc(ends[:], func(a, b logEnd) int { return a.At.Compare(b.At) })
	m.offset = int64(slices.Index(ends[:], oldest)) * slotBytes
	if err := os.MkdirAll(filepath.Dir(m.path), 0o700); err != nil {
		return err
	}
	m.file, err = os.OpenFile(m.path, os.O_WRONLY|os.O_CREATE, 0o600)
	return err
}

func (m *memory) close() {
	if m.file != nil {
		_ = m.file.Close() // every write has been checked
		m.file = nil
	}
}
