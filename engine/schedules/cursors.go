package schedules

import (
	"context"
	"embed"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/pg/migrate"
)

// KeptRuns is how many of a schedule's jobs its cursor remembers.
const KeptRuns = 100

//go:embed migrations/*.sql
var migrations embed.FS

// Cursor is how far a schedule has come.
type Cursor struct {
	Times   string      // the expression and zone that Through belongs to
	Through time.Time   // every tick up to here has been decided
	Owed    uuid.UUID   // the job of the tick at Through, until it is known to be submitted
	Runs    []uuid.UUID // newest first
	Skipped int64
}

// Store keeps each schedule's cursor in PostgreSQL. A cursor moves only from where its mover last saw it,
// and never past the database's clock, so of several nodes that believe they lead, one decides each tick.
type Store struct{ Pool *pgxpool.Pool }

// Migrations returns the table that a Store needs.
func Migrations() migrate.Set { return migrate.Set{Name: "schedules", Files: migrations} }

// Read returns the named schedules' cursors, zero for a new one, and the database's time.
func (s *Store) Read(ctx context.Context, names []string) (cursors map[string]Cursor, now time.Time, err error) {
	rows, _ := s.Pool.Query(ctx, `
		SELECT now(), name, coalesce(times, ''), coalesce(through, now()), owed, runs, coalesce(skipped, 0)
		FROM unnest($1::text[]) AS wanted (name) LEFT JOIN jobledger.schedule_cursors USING (name)`, names)
	cursors = make(map[string]Cursor, len(names))
	var name string
	var c Cursor
	var owed uuid.NullUUID
	_, err = pgx.ForEachRow(rows, []any{&now, &name, &c.Times, &c.Through, &owed, &c.Runs, &c.Skipped}, func() error {
		c.Owed = owed.UUID
		cursors[name] = c
		c = Cursor{}
		owed = uuid.NullUUID{}
		return nil
	})
	return cursors, now, err
}

// Begin starts a schedule from now, unless it already follows these times.
func (s *Store) Begin(ctx context.Context, name, times string) error {
	_, err := s.Pool.Exec(ctx, `
		INSERT INTO jobledger.schedule_cursors AS c (name, times) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET times = $2, through = greatest(c.through, now())
		WHERE c.times <> $2 AND c.owed IS NULL`, name, times)
	return err
}

// Decide moves a cursor to a tick, which then owes a job, or is skipped if job is
// zero. It reports false if the cursor has moved meanwhile.
func (s *Store) Decide(ctx context.Context, name string, from Cursor, tick time.Time, job uuid.UUID) (bool, error) {
	tag, err := s.Pool.Exec(ctx, `
		UPDATE jobledger.schedule_cursors
		SET through = $4, owed = $5::uuid, skipped = skipped + ($5 IS NULL)::int,
		    runs = (array_remove(ARRAY[$5], NULL) || runs)[:$6]
		WHERE name = $1 AND times = $2 AND through = $3 AND owed IS NULL AND $4 <= now()`,
		name, from.Times, from.Through, tick, uuid.NullUUID{UUID: job, Valid: job != uuid.Nil}, KeptRuns)
	return tag.RowsAffected() == 1, err
}

// Settle records that an owed job has been submitted.
func (s *Store) Settle(ctx context.Context, name string, job uuid.UUID) error {
	_, err := s.Pool.Exec(ctx, `UPDATE jobledger.schedule_cursors SET owed = NULL WHERE name = $1 AND owed = $2`, name, job)
	return err
}

// AddRun remembers a job that belongs to no tick.
func (s *Store) AddRun(ctx context.Context, name string, job uuid.UUID) error {
	_, err := s.Pool.Exec(ctx, `
		INSERT INTO jobledger.schedule_cursors AS c (name, runs) VALUES ($1, ARRAY[$2::uuid])
		ON CONFLICT (name) DO UPDATE SET runs = (excluded.runs || c.runs)[:$3]`, name, job, KeptRuns)
	return err
}
