//go:build unix

package clustertest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/apiclient"
)

// Node is one 'jobledger serve'. A restart gives it a new Process, URL and Client.
type Node struct {
	*Process
	Name   string
	URL    string
	Client *apiclient.Client

	cluster *Cluster
	flags   []string
	frozen  bool
}

// AddNode starts one more node, with further flags that beat the cluster's, and waits until it is ready.
func (c *Cluster) AddNode(flags ...string) *Node {
	c.t.Helper()
	node := c.add(flags)
	node.launch()
	node.awaitReady()
	return node
}

func (c *Cluster) add(flags []string) *Node {
	node := &Node{Name: fmt.Sprintf("node-%d", len(c.Nodes)+1), cluster: c, flags: flags}
	c.Nodes = append(c.Nodes, node)
	return node
}

// Live is the first node that is running and not frozen.
func (c *Cluster) Live() *Node {
	c.t.Helper()
	i := slices.IndexFunc(c.Nodes, func(n *Node) bool { return n.Running() && !n.frozen })
	require.GreaterOrEqual(c.t, i, 0, "no node is running")
	return c.Nodes[i]
}

func (n *Node) launch() {
	c := n.cluster
	args := []string{"serve", "--node", n.Name, "--listen", "127.0.0.1:0", "--lifeline"}
	if !c.opts.Auth {
		args = append(args, "--no-auth")
	}
	if c.config != "" {
		args = append(args, "--config", c.config)
	}
	if c.opts.Ledger != "" {
		args = append(args, "--ledger", c.opts.Ledger)
	}
	n.frozen = false
	n.Process = Spawn(c.t, Command{
		Args: slices.Concat(args, c.opts.Flags, n.flags),
		Env:  slices.Concat([]string{"JOBLEDGER_DATABASE=" + c.Database}, c.opts.Env),
	})
}

func (n *Node) awaitReady() {
	n.t.Helper()
	n.URL = n.AwaitURL()
	var err error
	n.Client, err = apiclient.New(apiclient.Options{URL: n.URL, Token: n.cluster.Token})
	require.NoError(n.t, err)
	n.t.Cleanup(n.Client.Close)
}

// AwaitURL waits until a 'serve' is ready, and gives the address that it printed.
func (p *Process) AwaitURL() string {
	p.t.Helper()
	const prefix = "Listening on "
	p.AwaitOutput(prefix)
	_, rest, _ := strings.Cut(p.Stdout(), prefix)
	url, _, _ := strings.Cut(rest, "\n")
	Await(p.t, url+" to be ready", func() bool {
		require.True(p.t, p.Running(), "the node ended")
		response, err := http.Get(url + "/readyz")
		if err != nil {
			return false
		}
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK
	})
	return url
}

// Restart starts the node again under its name, killing it first if it still runs.
func (n *Node) Restart() {
	n.t.Helper()
	if n.Running() {
		n.Kill()
	}
	n.launch()
	n.awaitReady()
}

// Freeze stops the node with SIGSTOP.
func (n *Node) Freeze() {
	n.Signal(syscall.SIGSTOP)
	n.frozen = true
	// A thread runs on until the signal reaches it. Only Linux shows when that is.
	Await(n.t, "the node's threads to stop", func() bool {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", n.cmd.Process.Pid))
		return !slices.ContainsFunc(threads, func(path string) bool {
			status, _ := os.ReadFile(path)
			return awake.Match(status)
		})
	})
}

var awake = regexp.MustCompile(`(?m)^State:\s+[RSD]`)

// Thaw lets a frozen node go on.
func (n *Node) Thaw() {
	n.Signal(syscall.SIGCONT)
	n.frozen = false
}

// CLI runs a command that talks to this node.
func (n *Node) CLI(args ...string) Result {
	n.t.Helper()
	return Run(n.t, Command{Args: args, Env: []string{"JOBLEDGER_URL=" + n.URL, "JOBLEDGER_TOKEN=" + n.cluster.Token}})
}
