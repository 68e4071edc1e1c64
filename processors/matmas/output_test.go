package matmas_test

import (
	"context"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
)

type countingTx struct {
	attempt.Tx
	queries int
}

func (c *countingTx) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	c.queries++
	return c.Tx.Query(ctx, sql, args...)
}

func TestTheOutputIsTheWholeMaterialAndIsReadOnceForABatchIfAskedFor(t *testing.T) {
	db := database(t)
	apply(t, db, message("SNDPRN=X SERIAL=20250101120005", "MATNR=A MTART=FERT MEINS=EA", "SPRAS=D MAKTX=Pumpe"))
	apply(t, db, message("SNDPRN=X SERIAL=20250101120005", "MATNR=B MTART=FERT"))
	open, err := db.Begin(ctx)
	require.NoError(t, err)
	defer func() { _ = open.Rollback(ctx) }()

	tx := &countingTx{Tx: open}
	var jobs []*processors.Job
	for _, document := range []string{
		message("SNDPRN=X SERIAL=20250101120009", "MATNR=A LVORM=X", "SPRAS=E MAKTX=Pump"),
		message("SNDPRN=X SERIAL=20250101120001", "MATNR=B MTART=ROH MEINS=KGM"), // overtaken
	} {
		record := &attempt.Record{Begin: func(context.Context) (attempt.Tx, error) { return tx, nil }}
		jobs = append(jobs, attempt.Bind(&processors.Job{Payload: processors.Payload{Data: []byte(document)}}, record))
	}
	require.NoError(t, processor.(processors.Batcher).ProcessBatch(ctx, jobs))

	before := tx.queries
	for i, want := range []string{
		`{"number":"A","type":"FERT","baseUnit":"EA","description":"Pump","markedForDeletion":true,"revision":2,
			"descriptions":[{"language":"DE","text":"Pumpe"},{"language":"EN","text":"Pump"}]}`,
		`{"number":"B","type":"FERT","baseUnit":"KGM","description":null,"descriptions":[],"markedForDeletion":false,"revision":2}`,
	} {
		output, err := jobs[i].Output(ctx)
		require.NoError(t, err)
		assert.JSONEq(t, want, string(output.Data))
		assert.Equal(t, before+1, tx.queries)
	}
}
