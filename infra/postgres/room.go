package postgres

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	diskFullCode = "53100"
	roomEvery    = time.Second
	roomTimeout  = 10 * time.Second
)

// ErrDiskFull says that the database has no room for more.
var ErrDiskFull = errors.New("the database's disk is full")

// room knows whether the database's disk is full. A lease tells nothing of that, since it is renewed in place.
//
// A statement that fails for lack of space only raises the question, as a large sort or
// shared memory may be what ran out. A trial write answers it, and is repeated until it succeeds.
type room struct {
	doubt chan struct{}
	full  atomic.Bool
}

// notice wraps a connection's handler of errors.
func (r *room) notice(next pgconn.PgErrorHandler) pgconn.PgErrorHandler {
	return func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		if err.Code == diskFullCode {
			select {
			case r.doubt <- struct{}{}:
			default:
			}
		}
		return next == nil || next(conn, err)
	}
}

func (db *DB) watchRoom(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-db.room.doubt:
		case <-ctx.Done():
		}
		for again := true; again && ctx.Err() == nil; {
			again = !db.tryRoom(ctx)
			_ = retry.Sleep(ctx, roomEvery) // the loop's condition sees ctx end
		}
	}
}

// tryRoom reports whether there is known to be room.
func (db *DB) tryRoom(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, roomTimeout)
	defer cancel()
	var enough bool
	err := db.pool.QueryRow(ctx, `SELECT jobledger.has_room()`).Scan(&enough)
	if err != nil && !pg.HasCode(err, diskFullCode) {
		db.logger.Debug("cannot try the database's disk", "error", err)
		if !pg.HasClass(err, "0A", "42", "P0") {
			return false
		}
		enough = true // the trial is forbidden here, so the next write has to tell
	}
	switch wasFull := db.room.full.Swap(!enough); {
	case !enough && !wasFull:
		db.logger.Error("the database's disk is full; this node is not ready until there is room")
	case enough && wasFull:
		db.logger.Info("the database's disk has room again")
	}
	return enough
}

// Room returns ErrDiskFull from when a write has found the disk full until there is room again.
func (db *DB) Room() error {
	if db.room.full.Load() {
		return ErrDiskFull
	}
	return nil
}
