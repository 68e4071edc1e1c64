package demo

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/infra/apiclient"
)

const (
	killAfter    = 5 * time.Second
	logTailBytes = 2 << 10
)

// demoNode is a child process that runs 'serve'. It ends when its lifeline
// closes, which the system sees to even if the demo is killed.
type demoNode struct {
	name, log string
	process   *os.Process
	lifeline  io.Closer
	address   chan string
	ended     chan struct{}

	url    string
	client *apiclient.Client
}

func startDemoNode(name, folder string, flags, variables []string) (*demoNode, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	n := &demoNode{name: name, log: filepath.Join(folder, name+".log"), address: make(chan string, 1), ended: make(chan struct{})}
	log, err := os.Create(n.log)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd := exec.Command(self, slices.Concat([]string{"serve", "--node", name, "--data", folder, "--no-auth", "--lifeline"}, flags)...)
	cmd.Env = nodeEnvironment(variables)
	cmd.Stderr = log
	if n.lifeline, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", name, err)
	}
	n.process = cmd.Process
	go func() {
		defer close(n.ended)
		for lines := bufio.NewScanner(stdout); lines.Scan(); {
			if url, found := strings.CutPrefix(lines.Text(), web.ListeningPrefix); found {
				n.address <- url
				break
			}
		}
		_, _ = io.Copy(io.Discard, stdout)
		_ = cmd.Wait() // its log says why it ended
	}()
	return n, nil
}

// nodeEnvironment leaves out the user's own settings, which could lead the demo's jobs into a real system.
func nodeEnvironment(variables []string) []string {
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "JOBLEDGER_") })
	return append(inherited, variables...)
}

// connect waits until the node listens.
func (n *demoNode) connect(ctx context.Context) (err error) {
	select {
	case n.url = <-n.address:
		n.client, err = apiclient.New(apiclient.Options{URL: n.url})
		return err
	case <-n.ended:
		return fmt.Errorf("%s did not start", n.name)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// stop may be called more than once.
func (n *demoNode) stop() {
	if n.client != nil {
		n.client.Close()
	}
	n.lifeline.Close()
	select {
	case <-n.ended:
	case <-time.After(killAfter):
		_ = n.process.Kill() // fails only if it has just ended
		<-n.ended
	}
}

// logTail is the end of the node's log, which is about to be removed.
func (n *demoNode) logTail() error {
	log, err := os.ReadFile(n.log)
	if err != nil || len(log) == 0 {
		return err
	}
	return fmt.Errorf("the log of %s ends:\n%s", n.name, log[max(0, len(log)-logTailBytes):])
}
