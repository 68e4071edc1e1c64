package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
)

const (
	maxDemoJobs  = 1_000_000
	maxDemoNodes = 9
)

type demoFlags struct {
	jobs, nodes int
	listen      string
	origins     []string
	exit        bool
}

func demoCommand(a *commandLine) *cobra.Command {
	var f demoFlags
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch a cluster turn IDocs into materials, with nothing to set up",
		Long: `Start PostgreSQL and several node processes in a temporary folder. Submit MATMAS IDocs
with everything paused, let them run, check the materials and print the measured rate.
Then serve the console, without authentication, until Ctrl-C: new messages trickle in,
and one material is blocked for you to mend. Nothing is kept.`,
		Example: `  jobledger demo
  jobledger demo --jobs 1000 --listen 127.0.0.1:0 --exit`,
		Args: arguments(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, release := a.untilSignal(cmd.Context())
			defer release()
			return a.demo(ctx, f)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&f.jobs, "jobs", 10_000, "submit `N` IDocs")
	flags.IntVar(&f.nodes, "nodes", 3, "start `N` nodes")
	flags.StringVar(&f.listen, "listen", defaultAddress, "the first node's loopback `ADDR`; port 0 picks a free one")
	flags.StringSliceVar(&f.origins, "allow-origin", nil, allowOriginUsage)
	flags.BoolVar(&f.exit, "exit", false, "end once the materials are checked")
	withVariables(flags, "listen", "allow-origin")
	return cmd
}

func (a *commandLine) demo(ctx context.Context, f demoFlags) (err error) {
	switch {
	case f.jobs < 1 || f.jobs > maxDemoJobs:
		return misuse("--jobs is %d; it must be from 1 to %d", f.jobs, maxDemoJobs)
	case f.nodes < 1 || f.nodes > maxDemoNodes:
		return misuse("--nodes is %d; it must be from 1 to %d", f.nodes, maxDemoNodes)
	}
	probe, err := listen(f.listen, true, "run 'jobledger serve', which asks for tokens")
	if err != nil {
		return err
	}
	probe.Close()
	folder, err := os.MkdirTemp("", "jobledger-demo-")
	if err != nil {
		return err
	}
	in := &installation{commandLine: a, config: &config.Config{}, logger: slog.New(slog.NewTextHandler(a.stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))}
	in.config.Data = config.Path(folder)
	in.onClose(func() error { return os.RemoveAll(folder) })
	defer func() { err = errors.Join(err, in.close()) }()

	run := &demoRun{remote: &remote{commandLine: a}, jobs: f.jobs}
	if err = run.start(ctx, in, f); err == nil {
		err = run.play(ctx)
	}
	if err == nil && !f.exit {
		err = run.blockMaterial(ctx)
	}
	switch {
	case err != nil && ctx.Err() != nil && f.exit:
		return errors.New("interrupted before the materials were checked")
	case ctx.Err() != nil:
		return nil
	case err != nil:
		for _, node := range run.nodes {
			err = errors.Join(err, node.lastWords())
		}
		return err
	case f.exit:
		return nil
	}
	run.invite()
	run.trickle(ctx)
	<-ctx.Done()
	a.note("Stopping, and removing the demo's data.")
	return nil
}

func (d *demoRun) start(ctx context.Context, in *installation, f demoFlags) error {
	d.note("Starting PostgreSQL in %s", in.config.Data)
	database, err := in.databaseURL(ctx)
	if err != nil {
		return err
	}
	d.database = database
	for i := range f.nodes {
		flags := []string{"--listen", "127.0.0.1:0"}
		if i == 0 {
			flags = []string{"--listen", f.listen, "--allow-origin", strings.Join(f.origins, ",")}
		}
		node, err := startDemoNode(fmt.Sprint("node-", i+1), string(in.config.Data), database, flags)
		if err != nil {
			return err
		}
		in.onClose(func() error { node.stop(); return nil })
		d.nodes = append(d.nodes, node)
	}
	for _, node := range d.nodes {
		if err := node.connect(ctx); err != nil {
			return err
		}
	}
	d.client = d.nodes[0].client
	return nil
}

func (d *demoRun) invite() {
	url := d.nodes[0].url
	d.say("\nNew messages now trickle in, and a bad one blocks the material %s.", demoBlocked)
	d.say("Open the console, correct its base unit from PCS to PCE, and watch the %d messages behind it run.", demoBlockedMessages-demoBadMessage)
	d.say("\nServing at %s until Ctrl-C. In another terminal, try:\n", url)
	if url != "http://"+defaultAddress {
		d.say("  export JOBLEDGER_URL=%s", url)
	}
	program := "jobledger"
	if strings.Contains(os.Args[0], "go-build") {
		program = "go run ./cmd/jobledger"
	}
	d.say("  %[1]s status\n  %[1]s jobs --limit 5\n  %[1]s history %s", program, demoMaterial(0))
	if last := d.nodes[len(d.nodes)-1]; len(d.nodes) > 1 {
		d.say("  kill -9 %d    # %s dies; status shows the others take over", last.process.Pid, last.name)
	}
}
