package ledger

import (
	"context"
	"log/slog"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/pg/migrate"
)

// Opener opens a log that lies outside PostgreSQL.
type Opener interface {
	// Kind names where the log lies. It is stored, and a database takes only one kind.
	Kind() string
	// Migrations returns the tables that OpenLog needs in PostgreSQL.
	Migrations() migrate.Set
	OpenLog(ctx context.Context, beside Database) (Log, error)
}

// Database is the PostgreSQL database that every kind of ledger has beside it.
type Database struct {
	Pool     *pgxpool.Pool
	Identity uuid.UUID // of the ledger
	Logger   *slog.Logger
}
