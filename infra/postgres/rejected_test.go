package postgres_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestACommitThatTheDatabaseRejectsFailsOnlyItsOwnCall(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	log, pool := openLog(t, url), pgtest.Pool(t, url)
	exec(t, pool, `ALTER TABLE jobledger.commits ADD CONSTRAINT no_poison CHECK (stream <> 'queue-poison')`)
	lock := holdLogLock(t, pool)
	first := writeLater(t, log, ledgertest.Submission("first"))
	await(t, pool, waitersSQL, 1, "advisory")
	var calls errgroup.Group
	for i := range 40 {
		calls.Go(func() error {
			if i%10 != 5 {
				_, err := log.Append(testContext(t), ledgertest.Submissions("healthy", 2))
				return err
			}
			_, err := log.Append(testContext(t), []ledger.Entry{ledgertest.Submission("beside"), ledgertest.Submission("poison")})
			assert.ErrorIs(t, err, ledger.ErrRejected)
			assert.ErrorContains(t, err, `"no_poison"`)
			return nil
		})
	}
	require.Eventually(t, func() bool { return postgres.WaitingCalls(log) == 40 }, ledgertest.Timeout, time.Millisecond)
	require.NoError(t, lock.Rollback(t.Context()))
	require.NoError(t, calls.Wait())
	assert.Len(t, <-first, 1)
	assert.Len(t, ledgertest.ReadQueue(t, log, "healthy"), 2*36)
	assert.Empty(t, ledgertest.ReadQueue(t, log, "beside"), "a call is written whole or not at all")
}

func TestTextSurvivesADatabaseWhoseClientEncodingIsLatin1(t *testing.T) {
	t.Parallel()
	const queue = "Müller-東京"
	url := pgtest.URL(t)
	setDefault(t, url, "client_encoding = LATIN1")
	latin, reader := pgtest.Pool(t, url), pgtest.Pool(t, url+"&client_encoding=UTF8")
	write(t, openLog(t, url), ledgertest.Submission(queue))
	assert.Equal(t, "queue-"+queue, value[string](t, reader, `SELECT stream FROM jobledger.commits`))

	db, err := postgres.Open(t.Context(), postgres.Options{Migrations: app.Migrations(), Pool: latin})
	require.NoError(t, err)
	defer db.Close()
	tx, err := db.Effects().Begin(t.Context(), "run")
	require.NoError(t, err)
	require.NoError(t, tx.Commit(t.Context(), []attempt.Marker{{Stream: queue, StartedAt: 1}}))
	assert.Equal(t, queue, value[string](t, reader, `SELECT stream FROM jobledger.markers`), "through a caller's pool")

	outbox := db.Outbox(postgres.OutboxOptions{})
	_, err = outbox.Submit(t.Context(), begin(t, latin, "SELECT"), "somebody", nil)
	assert.ErrorContains(t, err, "client_encoding LATIN1")
}
