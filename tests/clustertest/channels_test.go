//go:build unix

package clustertest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
)

func TestASourceMovesOnWhenItsNodeIsKilledUnlessItIsBound(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	shared, bound := t.TempDir(), t.TempDir()
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: fmt.Sprintf(`
sources:
  bound: {url: "file://%s", type: obey, node: node-1}
  shared: {url: "file://%s", type: obey, queues: [q], every: 20ms, settle: 50ms}
  unmanned: {url: "file://%[1]s", type: obey, node: node-9}`, bound, shared)})
	c.AddNode()
	awaitChannels := func(want string) {
		clustertest.Await(t, want, func() bool {
			return want == fmt.Sprint(clustertest.Query[struct {
				Channels []struct{ Name, Node, Health string }
			}](c, `{channels {name node health}}`, nil).Channels)
		})
	}
	awaitChannels("[{bound node-1 HEALTHY} {shared node-1 HEALTHY} {unmanned node-9 STOPPED}]")

	const count = 400
	for i := range count {
		require.NoError(t, os.WriteFile(filepath.Join(shared, fmt.Sprintf("%04d", i)), []byte("rest"), 0o600))
	}
	entries := func(dir string) int { found, _ := os.ReadDir(dir); return len(found) }
	clustertest.Await(t, "the first move", func() bool { return entries(filepath.Join(shared, "done")) > 0 })
	c.Nodes[0].Kill()
	awaitChannels("[{bound node-1 STOPPED} {shared node-2 HEALTHY} {unmanned node-9 STOPPED}]")
	require.NoError(t, os.WriteFile(filepath.Join(shared, "0000"), []byte("again"), 0o600))
	clustertest.Await(t, "every file", func() bool { return entries(filepath.Join(shared, "done")) == count+1 })
	clustertest.Await(t, "every job", func() bool { return c.Stats()[domain.Succeeded] >= count+1 })
	assert.Len(t, c.RequireOrder(c.History("q")), count+1)
	assert.Regexp(t, `shared +file +node-2 +healthy +\d`, c.CLI("status").OK(t))

	// The commands for refused messages, on the same node since nodes are costly.
	requireFailure(t, c.CLI("submit", "SAP-I-01", clustertest.File(t, "a.xml", "<a>\xfc")), "")
	requireFailure(t, c.CLI("submit", "obay", clustertest.File(t, "b", "rest")), "obay")
	assert.Contains(t, c.CLI("status").OK(t), "Warning: no job was made of 2 refused messages")
	kept := decode[[]struct{ ID string }](t, c.CLI("refused", "list", "--json").OK(t))
	require.Len(t, kept, 2)
	assert.Equal(t, "<a>\xfc", c.CLI("refused", "show", kept[0].ID, "--payload").OK(t))
	assert.Contains(t, c.CLI("refused", "show", kept[1].ID).OK(t), "no job type")
	assert.Regexp(t, `PUMP-100 +created`, c.CLI("refused", "submit", kept[0].ID, "../../examples/idoc/material.xml").OK(t))
	assert.Regexp(t, `PUMP-100 +duplicate`, c.CLI("refused", "submit", kept[0].ID, "../../examples/idoc/material.xml").OK(t))
	assert.Equal(t, "Discarded 1 message.\n", c.CLI("refused", "discard", kept[1].ID).OK(t))
	requireFailure(t, c.CLI("refused", "discard", kept[1].ID), "not among")
}
