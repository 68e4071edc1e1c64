package postgres

import "github.com/jackc/pgx/v5/pgxpool"

// NewPool makes a further pool, for work that must not take the connections of Pool when it is held up.
// It connects only as needed, and is closed with the database.
func (db *DB) NewPool(size int32) (*pgxpool.Pool, error) { return db.newPool(size, nil) }
