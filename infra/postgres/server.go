package postgres

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/jobledger/jobledger/internal/pg"
)

var errReadOnly = errors.New("it is a standby or read-only, and Jobledger needs a primary that it can write to")

// server is one run of a writable PostgreSQL, from its start to its end.
type server struct {
	started string // when; this tells it from every other
	// A primary and its standbys share a cluster, and each promotion among them raises the timeline.
	// Both are zero if the server does not tell.
	cluster  string
	timeline uint64
}

// replaces reports whether s was promoted from a copy of other.
func (s server) replaces(other server) bool {
	return s.cluster == other.cluster && s.timeline > other.timeline
}

const (
	stateSQL = `SELECT extract(epoch FROM pg_postmaster_start_time()),
		pg_is_in_recovery() OR current_setting('transaction_read_only')::boolean`
	timelineSQL = `SELECT system_identifier, left(pg_walfile_name(pg_current_wal_lsn()), 8) FROM pg_control_system()`
)

// identify asks which server a connection has reached, and returns errReadOnly if it cannot write there.
// The server that is expected spares a query.
func identify(ctx context.Context, conn *pgconn.PgConn, expected server) (server, error) {
	started, readOnly, err := queryPair(ctx, conn, stateSQL)
	switch {
	case err != nil:
		return server{}, err
	case readOnly == "t":
		return server{}, errReadOnly
	case started == expected.started:
		return expected, nil
	}
	cluster, hex, err := queryPair(ctx, conn, timelineSQL)
	if pg.HasClass(err, "0A", "42", "55") { // some hosted servers withhold these functions
		return server{started: started}, nil
	}
	if err != nil {
		return server{}, err
	}
	timeline, err := strconv.ParseUint(hex, 16, 32)
	return server{started, cluster, timeline}, err
}

// queryPair runs a query that returns one row of two values.
func queryPair(ctx context.Context, conn *pgconn.PgConn, sql string) (first, second string, _ error) {
	results, err := conn.Exec(ctx, sql).ReadAll()
	if err != nil {
		return "", "", err
	}
	if len(results) != 1 || len(results[0].Rows) != 1 || len(results[0].Rows[0]) != 2 {
		return "", "", fmt.Errorf("the server's answer to %q is not one row of two values", sql)
	}
	row := results[0].Rows[0]
	return string(row[0]), string(row[1]), nil
}
