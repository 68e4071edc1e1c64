//go:build unix

package clustertest_test

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
)

func TestHangingUpDrainsANodeHoweverOften(t *testing.T) {
	// Under nohup the node would inherit that the signal is ignored. A handler is not inherited.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	defer signal.Stop(hangUps)
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: "shutdown_grace: 1h"})
	node, gate := c.Nodes[0], filepath.Join(t.TempDir(), "gate")
	id, _ := submit(t, c, "q", "await "+gate)
	c.AwaitState(id, domain.Running)
	node.Signal(syscall.SIGHUP)
	node.AwaitOutput("stopping")
	node.Signal(syscall.SIGHUP)
	require.NoError(t, os.WriteFile(gate, nil, 0o600))
	node.Wait().OK(t)

	node.Restart()
	c.AwaitState(id, domain.Succeeded)
	assert.NotContains(t, fmt.Sprint(c.History("q")), "JobInterrupted")
}

func TestAStoppingNodeEndsItsProcessBeforeTheQueueOfADeafProcessorMoves(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: "shutdown_grace: 1ms"})
	node := c.Nodes[0]
	called := filepath.Join(t.TempDir(), "called")
	id, _ := submit(t, c, "q", "ignore "+called)
	clustertest.Await(t, "the processor to be called", func() bool {
		_, err := os.Stat(called)
		return err == nil
	})
	requireFailure(t, node.Terminate(), "ignores its context")

	node.Restart()
	c.AwaitState(id, domain.Succeeded)
}
