package jobledger_test

import (
	"context"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestAProgramsCheckpointCoversWhatItSubmitted(t *testing.T) {
	url := pgtest.URL(t)
	note := processors.Type{Name: "note", Processor: processors.Func(func(context.Context, *processors.Job) error { return nil })}
	client, err := jobledger.Open(t.Context(), jobledger.Options{
		DatabaseURL: url, Types: []processors.Type{note}, Audit: jobledger.Audit{KeyFile: filepath.Join(t.TempDir(), "key")},
	})
	require.NoError(t, err)
	t.Cleanup(client.Close)
	var running sync.WaitGroup
	running.Go(func() { assert.NoError(t, client.Run(t.Context(), jobledger.Node{})) })
	t.Cleanup(running.Wait)
	jobs, err := client.Submit(t.Context(), jobledger.Job{Type: "note"})
	require.NoError(t, err)
	_, err = client.Wait(t.Context(), jobs[0].ID)
	require.NoError(t, err)

	text, err := client.Checkpoint(t.Context())
	require.NoError(t, err)
	checkpoint, err := audit.ReadCheckpoint([]byte(text))
	require.NoError(t, err)
	report, err := app.Verify(t.Context(), app.Options{URL: url}, audit.Trust{Checkpoint: checkpoint})
	require.NoError(t, err)
	assert.Empty(t, report.Differences)
	assert.EqualValues(t, 1, report.Jobs)
}
