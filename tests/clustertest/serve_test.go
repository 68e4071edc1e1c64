//go:build unix

package clustertest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
)

func TestOneSignalLetsRunningJobsFinishAndASecondEndsAtOnce(t *testing.T) {
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: "shutdown_grace: 1h"})
	node, gate := c.Nodes[0], filepath.Join(t.TempDir(), "gate")
	id, _ := submit(t, c, "q", "await "+gate)
	c.AwaitState(id, domain.Running)
	node.Signal(syscall.SIGTERM)
	node.AwaitOutput("stopping")
	require.NoError(t, os.WriteFile(gate, nil, 0o600))
	node.Wait().OK(t)

	node.Restart()
	c.AwaitState(id, domain.Succeeded)
	assert.NotContains(t, fmt.Sprint(c.History("q")), "JobInterrupted")
	id, _ = submit(t, c, "q", "await "+gate+"-never")
	c.AwaitState(id, domain.Running)
	node.Signal(syscall.SIGINT)
	node.AwaitOutput("stopping")
	assert.Equal(t, 1, node.Terminate().Code)
}

func TestANewcomerGetsInAndTheirDataSurvivesARestart(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "data")
	run := func(env []string, args ...string) clustertest.Result {
		return clustertest.Run(t, clustertest.Command{Args: args, Env: env, Stdin: "fine"})
	}
	requireFailure(t, run(nil, "token", "list", "--data", data), "there is no database under")
	serve := clustertest.Command{Args: []string{"serve", "--data", data, "--listen", "127.0.0.1:0", "--lifeline"}}
	node := clustertest.Spawn(t, serve)
	env := []string{"JOBLEDGER_URL=" + node.AwaitURL()}
	node.AwaitOutput("token create admin --role admin --data " + data)
	requireFailure(t, run(env, "status"), "needs a token")

	token := strings.TrimSpace(run(nil, "token", "create", "admin", "--role", "admin", "--data", data).OK(t))
	run(env, "submit", "obey", "-", "--queue", "kept", "--wait", "--token", token).OK(t)
	sender := strings.TrimSpace(run(nil, "token", "create", "sap", "--role", "submitter", "--data", data).OK(t))
	assert.Empty(t, run(env, "submit", "obey", "-", "--token", sender).Stderr)
	node.CtrlC().OK(t)
	requireFailure(t, run(env, "status"), "no node answers")
	run(nil, "token", "revoke", "sap", "--data", data).OK(t)

	node = clustertest.Spawn(t, serve)
	env = []string{"JOBLEDGER_URL=" + node.AwaitURL(), "JOBLEDGER_TOKEN=" + token}
	assert.Contains(t, run(env, "history", "kept").OK(t), "JobSucceeded")
	requireFailure(t, run(env, "submit", "obey", "-", "--token", sender), "revoked")
	result := node.Terminate()
	result.OK(t)
	assert.NotContains(t, result.Stderr, "token create")
}

func TestFlagsBeatVariablesWhichBeatTheFile(t *testing.T) {
	c := clustertest.Start(t, clustertest.Options{})
	file := clustertest.File(t, "jobledger.yaml", "node: file\nconcurrency: 7\nroles: [api]\nlisten: 127.0.0.1:0\ndatabase: "+c.Database)
	node := clustertest.Spawn(t, clustertest.Command{
		Args: []string{"serve", "--node", "flag", "--lifeline"},
		Env:  []string{"JOBLEDGER_CONFIG=" + file, "JOBLEDGER_NODE=variable", "JOBLEDGER_ROLES=api,orchestrator", "JOBLEDGER_NO_AUTH=true"},
	})
	status := clustertest.Command{Args: []string{"status", "--url", node.AwaitURL()}}
	clustertest.Await(t, "the node to lead", func() bool { return strings.Contains(clustertest.Run(t, status).OK(t), "Orchestrator: flag") })
	assert.Contains(t, clustertest.Run(t, status).OK(t), "0/7")
}
