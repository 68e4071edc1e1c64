package jobs

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/projections/internal/generations"
	"github.com/jobledger/jobledger/tests/pgtest"
)

type unreadableLog struct{ ledger.Log }

func (unreadableLog) Load(context.Context, []ledger.Ref) ([]ledger.Loaded, error) {
	return nil, errors.New("cold storage is away")
}

func TestTheUpgradeLinksEachOldCopyToItsOriginalOrAsksForARebuild(t *testing.T) {
	ctx := t.Context()
	db, err := postgres.Open(ctx, postgres.Options{URL: pgtest.URL(t), Migrations: []migrate.Set{postgres.Migrations()}, Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	defer db.Close()
	log, err := db.OpenLog(ctx)
	require.NoError(t, err)
	defer log.Close()
	released, err := os.ReadFile("testdata/version1.sql")
	require.NoError(t, err)
	pool := pgtest.Pool(t, pgtest.URL(t))
	_, err = pool.Exec(ctx, string(released)+actionsTable)
	require.NoError(t, err)

	chain := []uuid.UUID{uuid.New(), uuid.New(), uuid.New(), uuid.New()}
	for i, id := range chain[1:] {
		created := &domain.JobCreated{Type: "t", Queues: []string{"q"}, Payload: ledger.DescribePayload("", nil), CopyOf: chain[i]}
		receipts, err := log.Append(ctx, []ledger.Entry{{ID: id, Stream: "queue-q", Events: []domain.Event{{Job: id, Actor: "ann", Fact: created}}}})
		require.NoError(t, err)
		_, err = pool.Exec(ctx, `
			WITH action AS (INSERT INTO operator_actions VALUES ($1, 'queue-q', 'JobCreated'))
			INSERT INTO job_origins (position, created_at, payload_size, id, type, queue, actor, payload_sha256)
			VALUES ($1, now(), 0, $2, 't', 'q', 'ann', '')`, int64(receipts[0].Position), id)
		require.NoError(t, err)
	}

	upgrade := func(log ledger.Log) error {
		return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error { return upgradeVersion1(ctx, tx, log) })
	}
	require.ErrorIs(t, upgrade(unreadableLog{}), generations.ErrPartlyUpgraded)
	require.NoError(t, upgrade(log))
	var copied, originals []uuid.UUID
	require.NoError(t, pool.QueryRow(ctx, `SELECT array_agg(copy_of ORDER BY position), array_agg(DISTINCT original) FROM job_links`).Scan(&copied, &originals))
	assert.Equal(t, chain[:3], copied)
	assert.Equal(t, chain[:1], originals)
}
