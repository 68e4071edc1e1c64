package retention

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	// storeTimeout is how long one look for a restore waits for cold storage.
	storeTimeout  = 20 * time.Second
	recordTimeout = 7 * 24 * time.Hour
)

// errUnchecked stops work like a restore, but ends by itself. Anybody may read its words at /readyz.
var errUnchecked = errors.New("work is stopped until this process has made sure that the ledger has not gone backwards. " +
	"Its log says what it cannot read, which may be cold storage")

// Server tells whether the database can have been restored.
type Server interface {
	// Undisturbed reports whether the ledger was last written or checked on this very run of the server.
	Undisturbed(context.Context) (bool, error)
	// NoteChecked says that the ledger has been compared with cold storage, and lacks nothing.
	NoteChecked(context.Context) error
}

// Guard stops a process's work from when it finds that the ledger has gone backwards until
// recover has recorded that, and for as long as it cannot tell.
type Guard struct {
	history *history.History
	server  Server
	logger  *slog.Logger

	found     atomic.Pointer[history.Restore]
	unchecked atomic.Bool
	recording sync.Mutex

	stopLooking context.CancelFunc // nil unless the first look failed
	looking     sync.WaitGroup
}

// NewGuard returns a guard that has yet to Check.
func NewGuard(h *history.History, server Server, logger *slog.Logger) *Guard {
	return &Guard{history: h, server: server, logger: logger}
}

// Check looks for a restore at the start. A process that runs while its ledger goes back notices by itself.
func (g *Guard) Check(ctx context.Context, tasks *Tasks) error {
	err := g.look(ctx, tasks)
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	g.unchecked.Store(true)
	g.logger.Error("work is stopped until the ledger has been checked for a restore", "error", err)
	ctx, g.stopLooking = context.WithCancel(context.WithoutCancel(ctx))
	g.looking.Go(func() {
		if retry.Do(ctx, g.logger, "check the ledger for a restore", func() error { return g.look(ctx, tasks) }) == nil {
			g.unchecked.Store(false)
		}
	})
	return nil
}

// look returns an error if it cannot tell whether the ledger has gone backwards.
func (g *Guard) look(ctx context.Context, tasks *Tasks) error {
	limited, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	found, err := tasks.FindRestore(limited)
	if found != nil {
		g.stopFor(found)
		return nil
	}
	if err == nil && g.history.HasStore() {
		return g.server.NoteChecked(ctx)
	}
	if !errors.Is(err, ErrColdUnchecked) {
		return err
	}
	// An outage of cold storage must not stop work where no restore can have happened.
	undisturbed, askErr := g.server.Undisturbed(ctx)
	if askErr != nil || !undisturbed {
		return errors.Join(err, askErr)
	}
	g.logger.Warn("cold storage cannot be read", "error", err)
	return nil
}

func (g *Guard) stopFor(found *history.Restore) {
	if g.found.Swap(found) == nil {
		g.logger.Error("work is stopped", "error", found.Err())
	}
}

// Close ends the looking, if that still goes on.
func (g *Guard) Close() {
	if g.stopLooking != nil {
		g.stopLooking()
	}
	g.looking.Wait()
}

// Recover records the restore for which work is stopped, if there is one, in the caller's name.
// The job of the task recover cannot do that, since no job can be submitted until it is done.
func (g *Guard) Recover(ctx context.Context, tasks *Tasks, r domain.Request) error {
	if g.Halted(ctx) == nil {
		return nil
	}
	// Many files take longer than a request is given.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	g.recording.Lock()
	defer g.recording.Unlock()
	if err := tasks.RecordRestore(ctx, r); err != nil {
		return explain(fmt.Errorf("%w: %w", ledger.ErrRewound, err))
	}
	g.found.Store(nil)
	return nil
}

// Halted says why work is stopped, or nil if it is not. While it is not, this costs no query.
func (g *Guard) Halted(ctx context.Context) error {
	if g.unchecked.Load() {
		return errUnchecked
	}
	found := g.found.Load()
	if found == nil {
		return g.haltedByOthers(ctx)
	}
	if latest, err := g.history.LatestRestore(ctx); err != nil || latest == nil || latest.Event <= found.LostThrough {
		return found.Err()
	}
	g.found.CompareAndSwap(found, nil)
	return g.haltedByOthers(ctx)
}

// haltedByOthers takes up a loss that another process has noted.
func (g *Guard) haltedByOthers(ctx context.Context) error {
	if tracker, tracks := g.history.Log.(ledger.Tracker); !tracks || !tracker.Stopped() {
		return nil
	}
	found, err := g.history.Unrecorded(ctx)
	if err != nil {
		return errUnchecked
	}
	if found == nil {
		return nil
	}
	g.stopFor(found)
	return found.Err()
}
