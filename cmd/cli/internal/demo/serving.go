package demo

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
)

// serve goes on until the context ends. It lets messages trickle in, and restarts the nodes when their configuration changes.
func (d *demoRun) serve(ctx context.Context, in *setup.Installation, f demoFlags) error {
	f.listen = strings.TrimPrefix(d.nodes[0].url, "http://") // the port stays
	deployed, err := os.ReadFile(d.configuration)
	if err != nil {
		return err
	}
	seen := deployed
	d.printNextSteps(f)
	ticks := time.NewTicker(trickleEvery)
	defer ticks.Stop()
	revisions := map[int]int{}
	for began := time.Now(); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks.C:
		}
		if !f.noTrickle && time.Since(began) < trickleFor {
			d.trickle(ctx, revisions)
		}
		// An editor may still be writing, so the file has to stay the same for a tick.
		text, err := os.ReadFile(d.configuration)
		settled := err == nil && bytes.Equal(text, seen)
		seen = text
		if !settled || bytes.Equal(text, deployed) {
			continue
		}
		deployed = text
		if err := d.deploy(ctx, in, f); err != nil && ctx.Err() == nil {
			return err
		}
	}
}

// deploy restarts the nodes, unless they would refuse the configuration.
func (d *demoRun) deploy(ctx context.Context, in *setup.Installation, f demoFlags) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	check := exec.CommandContext(ctx, self, "config", "check")
	check.Env = nodeEnvironment(d.variables)
	if fault, err := check.CombinedOutput(); err != nil {
		d.say("The nodes keep their configuration, since the changed one has a fault:\n%s", bytes.TrimSpace(fault))
		return nil
	}
	d.stopNodes()
	if err := d.startNodes(ctx, in, f, d.variables); err != nil {
		return err
	}
	d.say("The nodes have restarted with the changed configuration.")
	return nil
}
