package jobledger_test

import (
	"context"
	"errors"
	"io"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestAProgramsReadsAreRecordedAndReachOnlyProjectionsThatAskForThem(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	echo := processors.Type{Name: "echo", Attempts: 1, Processor: processors.Func(func(_ context.Context, job *processors.Job) error {
		if string(job.Payload.Data) == "bad" {
			return errors.New("quotes bad")
		}
		job.SetResult("text/plain", job.Payload.Data)
		return nil
	})}
	readers := func(name string, withReads bool) projections.Projection {
		apply := func(ctx context.Context, batch *projections.Batch) error {
			for _, commit := range batch.Commits {
				what := commit.Stream
				if read, ok := commit.Events[0].Fact.(*domain.ContentRead); ok {
					what = commit.Events[0].Actor + " read " + string(read.Contents[0].Kind) + " by " + string(read.Route)
				}
				if _, err := batch.Tx.Exec(ctx, `INSERT INTO `+name+` VALUES ($1)`, what); err != nil {
					return err
				}
			}
			return nil
		}
		return projections.Projection{Name: name, Version: 1, Tables: `CREATE TABLE ` + name + ` (what text)`, WithReads: withReads, Apply: apply}
	}
	client, err := jobledger.Open(t.Context(), jobledger.Options{
		DatabaseURL: url, Actor: "shop", Types: []processors.Type{echo}, Projections: []projections.Projection{readers("asking", true), readers("plain", false)},
	})
	require.NoError(t, err)
	t.Cleanup(client.Close)
	var running sync.WaitGroup
	running.Go(func() { assert.NoError(t, client.Run(t.Context(), jobledger.Node{})) })
	t.Cleanup(running.Wait)
	run := func(queue, payload string) (jobledger.Status, func() (io.Reader, error)) {
		jobs, err := client.Submit(t.Context(), jobledger.Job{Type: "echo", Queues: []string{queue}, Payload: []byte(payload)})
		require.NoError(t, err)
		status, err := client.Wait(t.Context(), jobs[0].ID)
		require.NoError(t, err)
		return status, func() (io.Reader, error) { return client.Result(t.Context(), jobs[0].ID) }
	}

	_, result := run("good", "fine")
	_, err = result()
	require.NoError(t, err)
	status, _ := run("bad", "bad")
	assert.Equal(t, "quotes bad", status.Error)
	run("last", "fine")

	db := pgtest.Pool(t, url)
	for table, want := range map[string][]string{"asking": {"shop read error by go", "shop read result by go"}, "plain": nil} {
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			var caughtUp bool
			var reads []string
			require.NoError(c, db.QueryRow(t.Context(), `
				SELECT coalesce(bool_or(what = 'queue-last'), false), array_agg(what ORDER BY what) FILTER (WHERE what LIKE 'shop %')
				FROM jobledger.`+table).Scan(&caughtUp, &reads))
			assert.True(c, caughtUp)
			assert.Equal(c, want, reads)
		}, time.Minute, 20*time.Millisecond)
	}
}
