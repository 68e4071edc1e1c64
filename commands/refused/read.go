package refused

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
)

// ErrNotFound says that a message is not kept.
var ErrNotFound = errors.New("there is no such refused message; it may have been discarded, or dropped for newer ones")

// ErrUnread says that a message is listed without its payload.
var ErrUnread = errors.New("the message's bytes are not in the list, because its source could not read them. " +
	"Give the payload, or put the mended file back into its folder and discard this entry")

// Kept is a message in the store, without its payload.
type Kept struct {
	Message
	ID        uuid.UUID
	Number    int64 // rises with each message
	RefusedAt time.Time
	Times     int64 // how often it came
	Size      int64
	Submitted bool
}

// Totals is how many messages wait, and how many were lost to the bounds.
type Totals struct{ Waiting, Dropped int64 }

const (
	selectKept = `
		SELECT id, number, refused_at, times, size, submitted, type, queues, depends_on, run_at, key, sender, source, content_type, reason,
		       acknowledged, original, unread, coalesce(nullif(summary, ''), 'the message cannot become a job'), default_queue, malformed, priority
		FROM jobledger.refused_messages `
	waiting = `NOT submitted AND (coalesce(cardinality($1::text[]), 0) = 0 OR type = ANY($1))`
)

func scanKept(row pgx.CollectableRow) (k Kept, _ error) {
	err := row.Scan(&k.ID, &k.Number, &k.RefusedAt, &k.Times, &k.Size, &k.Submitted,
		&k.Type, &k.Queues, &k.DependsOn, (*zeronull.Timestamptz)(&k.RunAt), &k.Key, &k.Sender, &k.Source, &k.ContentType, &k.Reason,
		&k.Acknowledged, &k.Original, &k.Unread, &k.Summary, &k.DefaultQueue, &k.Malformed, (*uint8)(&k.Priority))
	return k, err
}

// List returns the waiting messages after a number, oldest first. No types means all.
func (s Store) List(ctx context.Context, types []string, after int64, limit int) ([]Kept, error) {
	rows, _ := s.Pool.Query(ctx, selectKept+`WHERE `+waiting+` AND number > $2 ORDER BY number LIMIT $3`, types, after, limit)
	return pgx.CollectRows(rows, scanKept)
}

// ListBefore is List for the messages before a number, newest first.
func (s Store) ListBefore(ctx context.Context, types []string, before int64, limit int) ([]Kept, error) {
	rows, _ := s.Pool.Query(ctx, selectKept+`WHERE `+waiting+` AND number < $2 ORDER BY number DESC LIMIT $3`, types, before, limit)
	return pgx.CollectRows(rows, scanKept)
}

// Totals counts the waiting messages of some types, or of all. Dropped is always of all.
func (s Store) Totals(ctx context.Context, types []string) (t Totals, _ error) {
	err := s.Pool.QueryRow(ctx, `
		SELECT (SELECT count(*) FROM jobledger.refused_messages WHERE `+waiting+`), dropped
		FROM jobledger.refused_totals`, types).Scan(&t.Waiting, &t.Dropped)
	return t, err
}

// Find returns one message, submitted or not.
func (s Store) Find(ctx context.Context, id uuid.UUID) (Kept, error) {
	rows, _ := s.Pool.Query(ctx, selectKept+`WHERE id = $1`, id)
	kept, err := pgx.CollectOneRow(rows, scanKept)
	return kept, orNotFound(err)
}

// Payload returns a message's bytes.
func (s Store) Payload(ctx context.Context, id uuid.UUID) (payload []byte, _ error) {
	var unread bool
	var upload uuid.NullUUID
	var size int64
	err := s.Pool.QueryRow(ctx, `SELECT payload, unread, upload, size FROM jobledger.refused_messages WHERE id = $1`, id).
		Scan(&payload, &unread, &upload, &size)
	switch {
	case err != nil:
		return nil, orNotFound(err)
	case unread:
		return nil, ErrUnread
	case upload.Valid:
		return s.ReadUpload(ctx, Upload{upload.UUID, size})
	}
	return payload, nil
}

func orNotFound(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

// MaxPiece is the most that Piece returns.
const MaxPiece = 4 << 20

// Piece returns the next of a message's bytes from an offset on, and none at their end.
// So a message of any size can be read with little memory.
func (s Store) Piece(ctx context.Context, id uuid.UUID, start int64) (piece []byte, _ error) {
	var unread bool
	err := s.Pool.QueryRow(ctx, `
		SELECT unread, CASE
			WHEN $2::bigint >= size THEN ''
			WHEN upload IS NULL THEN substring(payload FROM $2::bigint::int + 1 FOR $3::int)
			ELSE (SELECT substring(data FROM ($2::bigint - start)::int + 1 FOR $3::int) FROM jobledger.upload_parts p
			      WHERE p.upload = m.upload AND start <= $2::bigint ORDER BY start DESC LIMIT 1) END
		FROM jobledger.refused_messages m WHERE id = $1`, id, start, MaxPiece).Scan(&unread, &piece)
	if unread {
		return nil, ErrUnread
	}
	return piece, orNotFound(err)
}

// Sender counts one sender's waiting messages. It holds nothing of their contents.
type Sender struct {
	Name         string
	Waiting      int64
	Acknowledged int64 // those of Waiting that the sender takes for delivered
	Since        time.Time
}

// Senders lists who has waiting messages of some types, or of any, the longest wait first.
func (s Store) Senders(ctx context.Context, types []string) ([]Sender, error) {
	rows, _ := s.Pool.Query(ctx, `
		SELECT sender, count(*), count(*) FILTER (WHERE acknowledged), min(refused_at)
		FROM jobledger.refused_messages WHERE `+waiting+` GROUP BY sender ORDER BY min(number)`, types)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Sender])
}
