package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/retry"
)

// storeTimeout is how long one look for a restore waits for cold storage.
const storeTimeout = 20 * time.Second

// errUnchecked stops work like a restore, but ends by itself. Anybody may read its words at /readyz.
var errUnchecked = errors.New("work is stopped until this process has made sure that the ledger has not gone backwards. " +
	"Its log says what it cannot read, which may be cold storage")

// halt stops a process's work from when it finds that the ledger has gone backwards until
// recover has recorded that, and for as long as it cannot tell.
type halt struct {
	found     atomic.Pointer[history.Restore]
	unchecked atomic.Bool
	recording sync.Mutex

	stopLooking context.CancelFunc // nil unless the first look failed
	looking     sync.WaitGroup
}

// lookForRestore runs at the start. A process that runs while its ledger goes back notices by itself.
func (s *System) lookForRestore(ctx context.Context) error {
	err := s.look(ctx)
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	s.halt.unchecked.Store(true)
	s.Logger.Error("work is stopped until the ledger has been checked for a restore", "error", err)
	ctx, s.halt.stopLooking = context.WithCancel(context.WithoutCancel(ctx))
	s.halt.looking.Go(func() {
		if retry.Do(ctx, s.Logger, "check the ledger for a restore", func() error { return s.look(ctx) }) == nil {
			s.halt.unchecked.Store(false)
		}
	})
	return nil
}

// look gives an error if it cannot tell whether the ledger has gone backwards.
func (s *System) look(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	found, err := s.Retention.FindRestore(limited)
	if found != nil {
		s.stopFor(found)
		return nil
	}
	if !errors.Is(err, retention.ErrColdUnchecked) {
		return err
	}
	// An outage of cold storage must not stop work where no restore can have happened.
	undisturbed, askErr := s.DB.Undisturbed(ctx)
	if askErr != nil || !undisturbed {
		return errors.Join(err, askErr)
	}
	s.Logger.Warn("cold storage cannot be read", "error", err)
	return nil
}

func (s *System) stopFor(found *history.Restore) {
	if s.halt.found.Swap(found) == nil {
		s.Logger.Error("work is stopped", "error", stoppedBy(found))
	}
}

func (h *halt) close() {
	if h.stopLooking != nil {
		h.stopLooking()
	}
	h.looking.Wait()
}

func stoppedBy(found *history.Restore) error {
	return fmt.Errorf("%w: %s. Work is stopped until `jobledger housekeeping run recover` has recorded the loss", ledger.ErrRewound, found.Evidence)
}

// Halted says why work is stopped, or nil if it is not. While it is not, this costs no query.
func (s *System) Halted(ctx context.Context) error {
	if s.halt.unchecked.Load() {
		return errUnchecked
	}
	found := s.halt.found.Load()
	if found == nil {
		return s.haltedByOthers(ctx)
	}
	if latest, err := s.History.LatestRestore(ctx); err != nil || latest == nil || latest.Event <= found.LostThrough {
		return stoppedBy(found)
	}
	s.halt.found.CompareAndSwap(found, nil)
	return s.haltedByOthers(ctx)
}

// haltedByOthers takes up a loss that another process has noted.
func (s *System) haltedByOthers(ctx context.Context) error {
	if tracker, tracks := s.History.Log.(ledger.Tracker); !tracks || !tracker.Stopped() {
		return nil
	}
	found, err := s.History.Unrecorded(ctx)
	if err != nil {
		return errUnchecked
	}
	if found == nil {
		return nil
	}
	s.stopFor(found)
	return stoppedBy(found)
}

// Unfit says why this process can take no work although it may reach its database, or nil.
func (s *System) Unfit(ctx context.Context) error {
	if err := s.Halted(ctx); err != nil {
		return err
	}
	return s.DB.Room()
}

// memoryDir is where this process notes how far the ledger has come. It is where it notes the seals.
func (s *System) memoryDir() string {
	if s.opts.OneOff {
		return ""
	}
	keys := s.opts.AuditKey
	if keys.MemoryDir == "" && keys.File != "" {
		return filepath.Dir(keys.File)
	}
	return keys.MemoryDir
}
