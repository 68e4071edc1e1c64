package postgres

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/cluster/permit"
)

// Permits is the store of the resources' permits.
func (db *DB) Permits() permit.Store { return permits{db.pool} }

type permits struct{ pool *pgxpool.Pool }

func (p permits) Load(ctx context.Context) (book permit.Book, version int64, now time.Time, err error) {
	if err := p.pool.QueryRow(ctx, `SELECT book, version, clock_timestamp() FROM jobledger.permits`).Scan(&book, &version, &now); err != nil {
		return book, 0, now, fmt.Errorf("read the resources' permits: %w", err)
	}
	return book, version, now, nil
}

func (p permits) Save(ctx context.Context, book permit.Book, version int64) (saved bool, err error) {
	if err := p.pool.QueryRow(ctx, `CALL jobledger.save_permits($1, $2)`, book, version).Scan(&saved); err != nil {
		return false, fmt.Errorf("write the resources' permits: %w", err)
	}
	return saved, nil
}
