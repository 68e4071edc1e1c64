package refused

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// ErrIncomplete says that parts of an upload are missing.
var ErrIncomplete = errors.New("parts of the message have not arrived")

// Upload is a payload that arrives in parts. A message of any size can be kept in that
// form, although it fits neither into one call nor into one row.
type Upload struct {
	ID   uuid.UUID
	Size int64
}

const (
	uploadedSQL = `SELECT coalesce(sum(octet_length(data)), 0) FROM jobledger.upload_parts WHERE upload = $1`
	// unlisted is true of the parts p that are no refused message's payload.
	unlisted = `NOT EXISTS (SELECT FROM jobledger.refused_messages m WHERE m.upload = p.upload)`
)

// AddPart adds a part if it is the upload's next, and returns how many bytes have arrived.
// A first part also clears away the uploads that were given up a week ago.
func (s Store) AddPart(ctx context.Context, upload uuid.UUID, start int64, data []byte) (arrived int64, _ error) {
	var batch pgx.Batch
	if start == 0 {
		batch.Queue(`
			DELETE FROM jobledger.upload_parts p
			WHERE ` + unlisted + ` AND upload IN (
				SELECT upload FROM jobledger.upload_parts GROUP BY upload HAVING max(sent_at) < now() - interval '7 days')`)
	}
	if len(data) > 0 {
		batch.Queue(`
			INSERT INTO jobledger.upload_parts (upload, start, data) SELECT $1, $2::bigint, $3 WHERE (`+uploadedSQL+`) = $2::bigint
			ON CONFLICT DO NOTHING`, upload, start, data)
	}
	batch.Queue(uploadedSQL, upload).QueryRow(func(row pgx.Row) error { return row.Scan(&arrived) })
	err := s.Pool.SendBatch(ctx, &batch).Close()
	return arrived, err
}

// CheckUpload returns ErrIncomplete unless all of an upload has arrived.
func (s Store) CheckUpload(ctx context.Context, upload Upload) error {
	var arrived int64
	if err := s.Pool.QueryRow(ctx, uploadedSQL, upload.ID).Scan(&arrived); err != nil {
		return err
	}
	return upload.checkSize(arrived)
}

// ReadUpload returns an upload's bytes, or ErrIncomplete.
func (s Store) ReadUpload(ctx context.Context, upload Upload) ([]byte, error) {
	payload := make([]byte, 0, upload.Size)
	var part []byte
	rows, _ := s.Pool.Query(ctx, `SELECT data FROM jobledger.upload_parts WHERE upload = $1 ORDER BY start`, upload.ID)
	_, err := pgx.ForEachRow(rows, []any{&part}, func() error {
		payload = append(payload, part...)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return payload, upload.checkSize(int64(len(payload)))
}

// ForgetUpload deletes an upload's parts, unless they are a refused message's payload.
func (s Store) ForgetUpload(ctx context.Context, upload uuid.UUID) error {
	_, err := s.Pool.Exec(ctx, `DELETE FROM jobledger.upload_parts p WHERE upload = $1 AND `+unlisted, upload)
	return err
}

func (u Upload) checkSize(arrived int64) error {
	if arrived != u.Size {
		return fmt.Errorf("%w: there are %d of its %d bytes", ErrIncomplete, arrived, u.Size)
	}
	return nil
}
