package history

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// CheckFile reads a cold file from the store, and says if it lacks the SHA-256 that its JobsColdStored records.
func (h *History) CheckFile(ctx context.Context, name, sum string) error {
	body, err := h.open(ctx, name, span{0, -1})
	if err != nil {
		return err
	}
	defer body.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, body); err != nil {
		return fmt.Errorf("read the cold file %s: %w", name, err)
	}
	if found := hex.EncodeToString(hash.Sum(nil)); found != sum {
		return damaged(name, fmt.Errorf("its SHA-256 is %s, and was %s", found, sum))
	}
	return nil
}

// ForgottenJobs returns those of the jobs that were forgotten, each with the position of
// the JobsPurged that lists it. Their blobs are gone, though events of theirs may be left.
func (h *History) ForgottenJobs(ctx context.Context, jobs []uuid.UUID) (map[uuid.UUID]domain.Position, error) {
	forgotten := map[uuid.UUID]domain.Position{}
	var job [16]byte
	var purge domain.Position
	err := h.byIndex(ctx, `
		SELECT c.* FROM unnest($1::uuid[]) id,
		LATERAL (SELECT job, event FROM jobledger.cold_commits WHERE job = id AND start IS NULL LIMIT 1) c`, []any{jobs}, []any{&job, &purge}, func() error {
		forgotten[job] = purge
		return nil
	})
	return forgotten, err
}
