//go:build unix

package clustertest_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
)

func TestAFailedHeadBlocksOnlyItsQueueUntilItIsRestartedOrArchived(t *testing.T) {
	c := clustertest.Start(t, clustertest.Options{Nodes: 2, Auth: true})
	part := filepath.Join(t.TempDir(), "part")
	mended, result := submit(t, c, "mend", "need "+part, "--wait")
	requireFailure(t, result, `is FAILED: the part is \u202e`)
	behindMended, result := submit(t, c, "mend", "fine", "--wait")
	requireFailure(t, result, "is stuck behind job "+mended)
	hopeless, _ := submit(t, c, "drop", "need "+part+"-never", "--wait")
	behindHopeless, _ := submit(t, c, "drop", "fine")
	_, result = submit(t, c, "healthy", "fine", "--wait")
	result.OK(t)

	type queue struct{ Name string }
	assert.ElementsMatch(t, []queue{{"mend"}, {"drop"}}, decode[[]queue](t, c.CLI("queues", "--blocked", "--json").OK(t)))
	for _, args := range [][]string{{"status"}, {"jobs"}, {"job", mended}, {"queues"}, {"queues", "--by-cause"}, {"history", "mend"}} {
		shown := c.CLI(args...).OK(t)
		assert.Contains(t, shown, "the part is", args)
		assert.NotRegexp(t, "[\x1b\u202e]", shown, args)
	}
	assert.Equal(t, "Would restart 2 jobs.\n", c.CLI("restart", "--state", "failed", "--dry-run").OK(t))
	assert.Equal(t, 2, c.Stats()[domain.Failed])

	require.NoError(t, os.WriteFile(part, nil, 0o600))
	c.CLI("restart", mended).OK(t)
	c.AwaitState(behindMended, domain.Succeeded)
	c.AwaitState(hopeless, domain.Failed)
	requireFailure(t, c.CLI("restart", mended), "SUCCEEDED")

	c.CLI("archive", "--queue", "drop", "--state", "failed", "--reason", "sent by mistake").OK(t)
	c.AwaitState(behindHopeless, domain.Succeeded)
	assert.Equal(t, []string{mended, behindMended}, c.RequireOrder(c.History("mend")))
	history := decode[[]clustertest.Event](t, c.CLI("history", "drop", "--format", "json").OK(t))
	assert.Equal(t, []string{hopeless, behindHopeless}, c.RequireOrder(history))
	archived := history[slices.IndexFunc(history, func(e clustertest.Event) bool { return e.Type == "JobArchived" })]
	assert.Equal(t, []string{hopeless, "tester", "sent by mistake"}, []string{archived.JobID, archived.Actor, archived.Reason})
}

func TestAnOperatorHoldsAndCancelsWork(t *testing.T) {
	c := clustertest.Start(t, clustertest.Options{Nodes: 1})
	assert.Equal(t, "Paused the executor.\n", c.CLI("pause", "executor", "--reason", "inventory").OK(t))
	requireFailure(t, c.CLI("pause", "executor"), "already paused")
	assert.Contains(t, c.CLI("status").OK(t), "inventory")

	payload := "await " + filepath.Join(t.TempDir(), "never\r\n")
	id, result := submit(t, c, "q", payload, "--wait", "--timeout", "200ms")
	requireFailure(t, result, "gave up waiting")
	c.AwaitState(id, domain.Dispatched)
	assert.Equal(t, payload, c.CLI("job", id, "--payload").OK(t))

	c.CLI("resume", "executor").OK(t)
	c.AwaitState(id, domain.Running)
	c.CLI("cancel", id).OK(t)
	c.AwaitState(id, domain.Failed)

	before := c.CLI("job", id, "--json").OK(t)
	c.CLI("projections", "rebuild", "--all").OK(t)
	assert.JSONEq(t, before, c.CLI("job", id, "--json").OK(t))
	assert.NotEmpty(t, decode[[]struct{ Name string }](t, c.CLI("projections", "list", "--json").OK(t)))
	requireFailure(t, c.CLI("projections", "rebuild", "nonsense"), "nonsense")
}
