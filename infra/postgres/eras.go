package postgres

// A failover or a restore can take commits away, and the log may have grown again before a process
// looks. So its length proves nothing. The log is divided into eras, one for each run of a server
// that wrote to it, and a process knows the era as well as the position that it has reached.
//
// Each write names that era, and a server refuses any but its own. Each read of the head brings
// the log's latest era with it. Where they differ, the process has the server compare the two
// histories. It then either goes on in the new era, or has lost something and stops for good.

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg"
)

const (
	// otherEraCode is the refusal of a write that names another era than the server's.
	otherEraCode = "JL002"
	// gapPositions is how many positions are left unused after a failover or a restore.
	gapPositions = 1_000_000_000

	logEndSQL = `SELECT era, since, head, at, stopped FROM jobledger.tip()`
)

// errOtherEra says that an answer does not fit what the process knows, and must not be used before reconcile.
var errOtherEra = errors.New("PostgreSQL has restarted or failed over")

// logEnd is the end of the log at one moment.
type logEnd struct {
	Era     int64           `json:"era"`
	Since   domain.Position `json:"since"` // where the era began
	Head    domain.Position `json:"head"`
	At      time.Time       `json:"at,omitzero"` // of the last commit
	Stopped bool            `json:"stopped"`     // a loss has yet to be recorded
}

func (t *logEnd) scan(row pgx.Row) error {
	return row.Scan(&t.Era, &t.Since, &t.Head, (*zeronull.Timestamptz)(&t.At), &t.Stopped)
}

// comparison is the server's answer to what a process knows.
type comparison struct {
	Verdict verdict         `json:"verdict"`
	End     domain.Position `json:"end"` // of the history that they share
	LogEnd  logEnd          `json:"tip"`
}

type verdict string

const (
	commitsLost verdict = "commits lost"
	writesLost  verdict = "writes lost"
)

// purpose is why a process reconciles. Only one that is about to write begins the server's era.
type purpose bool

const (
	toRead  purpose = false
	toWrite purpose = true
)

// compare has the server check that it still has all that a process knows. The server notes lost commits by itself.
func compare(ctx context.Context, db pg.Querier, known logEnd, writes []sideWrite, why purpose) (c comparison, err error) {
	var gap zeronull.Int8
	if why == toWrite {
		gap = gapPositions
	}
	err = db.QueryRow(ctx, `CALL jobledger.reconcile($1, $2, $3)`, known, writes, gap).Scan(&c)
	if err != nil {
		return c, fmt.Errorf("compare the ledger with what this process knows of it: %w", err)
	}
	return c, nil
}

// reconcile moves the tail into the log's latest era, or fails it for good.
func (t *tail) reconcile(ctx context.Context, db pg.Querier, why purpose) error {
	for {
		known, writes, version, err := t.knowledge()
		if err != nil {
			return err
		}
		c, err := compare(ctx, db, known, writes, why)
		switch {
		case err != nil:
			return err
		case c.Verdict == commitsLost:
			return t.fail(fmt.Errorf("%w: it lacks the commits after position %d, and had reached %d", ledger.ErrForked, c.End, known.Head))
		case c.Verdict == writesLost:
			return t.fail(fmt.Errorf("%w: it lacks a job's transaction or a blob that this process was about to record", ledger.ErrForked))
		case c.LogEnd.Era == known.Era || t.enter(c.LogEnd, version):
			return nil
		}
	}
}

// Era is ledger.Tracker.
func (l *commitLog) Era() int64 { return l.tail.logEnd().Era }

// Stopped is ledger.Tracker.
func (l *commitLog) Stopped() bool { return l.tail.stopped.Load() }

// Loss is ledger.Tracker.
func (l *commitLog) Loss(ctx context.Context) (*ledger.Loss, error) {
	rows, _ := l.pool.Query(ctx, `SELECT min(lost_after), max(lost_through) FROM jobledger.losses HAVING count(*) > 0`)
	losses, err := pgx.CollectRows(rows, pgx.RowToAddrOfStructByPos[ledger.Loss])
	if err != nil {
		return nil, fmt.Errorf("read the ledger's losses: %w", err)
	}
	if len(losses) == 0 {
		return nil, nil
	}
	return losses[0], nil
}

// SkipPast is ledger.Skipper. The losses are the caller's to record from here on.
func (l *commitLog) SkipPast(ctx context.Context, position domain.Position) error {
	if _, err := l.pool.Exec(ctx, `CALL jobledger.skip_to($1)`, int64(position+gapPositions)); err != nil {
		return fmt.Errorf("move the ledger's head: %w", err)
	}
	_, err := l.Head(ctx)
	return err
}

// Undisturbed reports whether the ledger was last written or checked on this very run of the server, so that no restore can lie in between.
func (db *DB) Undisturbed(ctx context.Context) (undisturbed bool, err error) {
	err = db.pool.QueryRow(ctx, `SELECT era = jobledger.server() FROM jobledger.identity`).Scan(&undisturbed)
	return undisturbed, err
}

// NoteChecked begins this server's era for a ledger that lies elsewhere, and so never does that by writing.
func (db *DB) NoteChecked(ctx context.Context) error {
	if db.log.Load() != nil {
		return nil
	}
	return pgx.BeginTxFunc(ctx, db.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `SELECT jobledger.begin_era(0)`)
		return err
	})
}
