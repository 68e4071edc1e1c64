// Package demo has the command that starts a cluster in a temporary folder and shows it at work.
package demo

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
)

const (
	maxJobs  = 1_000_000
	maxNodes = 9
)

type demoFlags struct {
	jobs, nodes int
	listen      string
	origins     []string
	exit        bool
	noTrickle   bool
	worker      bool
}

func Command(env *command.Env) *cobra.Command {
	var f demoFlags
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch a cluster run IDocs through a whole interface, with nothing to set up",
		Long: `Start PostgreSQL and several node processes in a temporary folder. Submit MATMAS IDocs
with everything paused, let them run, check the materials and print the measured rate.
Run an example flow against stand-ins for an MES, a warehouse, an order system and SAP,
first with the MES down and then with it back.
Then serve the console, without authentication, until Ctrl-C: new messages trickle in,
and one material is blocked for you to mend. When you change the example's configuration,
the nodes restart with it. Nothing is kept.`,
		Example: `  jobledger demo
  jobledger demo --jobs 1000 --listen 127.0.0.1:0 --exit`,
		Args: command.Arguments(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.worker {
				return bookOrders(env.Stdin, env.Stdout)
			}
			ctx, release := env.UntilSignal(cmd.Context())
			defer release()
			return demo(ctx, env, f)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&f.jobs, "jobs", 10_000, "submit `N` IDocs")
	flags.IntVar(&f.nodes, "nodes", 3, "start `N` nodes")
	flags.StringVar(&f.listen, "listen", command.DefaultAddress, "the first node's loopback `ADDR`; port 0 picks a free one")
	flags.StringSliceVar(&f.origins, "allow-origin", nil, web.AllowOriginUsage)
	flags.BoolVar(&f.exit, "exit", false, "end once the materials and the flow are checked")
	flags.BoolVar(&f.noTrickle, "no-trickle", false, "send no further messages while serving")
	flags.BoolVar(&f.worker, workerFlag, false, "be a worker of the example flow")
	flags.Lookup(workerFlag).Hidden = true
	command.WithVariables(flags, "listen", "allow-origin")
	return cmd
}

func demo(ctx context.Context, env *command.Env, f demoFlags) (err error) {
	switch {
	case f.jobs < 1 || f.jobs > maxJobs:
		return command.Misuse("--jobs is %d; it must be from 1 to %d", f.jobs, maxJobs)
	case f.nodes < 1 || f.nodes > maxNodes:
		return command.Misuse("--nodes is %d; it must be from 1 to %d", f.nodes, maxNodes)
	}
	probe, err := web.Listen(f.listen, true, "run 'jobledger serve', which asks for tokens")
	if err != nil {
		return err
	}
	probe.Close()
	folder, err := os.MkdirTemp("", "jobledger-demo-")
	if err != nil {
		return err
	}
	in := &setup.Installation{Env: env, Config: &config.Config{}, Logger: slog.New(slog.NewTextHandler(env.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))}
	in.Config.Data = config.Path(folder)
	in.OnClose(func() error { return os.RemoveAll(folder) })
	defer func() { err = errors.Join(err, in.Close()) }()

	run := &demoRun{Client: &remote.Client{Env: env}, jobs: f.jobs}
	if err = run.start(ctx, in, f); err == nil {
		err = run.play(ctx)
	}
	if err == nil {
		err = run.playFlow(ctx, in, f)
	}
	if err == nil && !f.exit {
		err = run.blockMaterial(ctx)
	}
	if err == nil && !f.exit {
		err = run.serve(ctx, in, f)
		env.Note("Stopping, and removing the demo's data.")
	}
	switch {
	case err != nil && ctx.Err() != nil && f.exit:
		return errors.New("interrupted before everything was checked")
	case ctx.Err() != nil:
		return nil
	case err != nil:
		for _, node := range run.nodes {
			err = errors.Join(err, node.logTail())
		}
	}
	return err
}

func (d *demoRun) start(ctx context.Context, in *setup.Installation, f demoFlags) error {
	d.Note("Starting PostgreSQL in %s", in.Config.Data)
	database, err := in.DatabaseURL(ctx)
	if err != nil {
		return err
	}
	d.database = database
	return d.startNodes(ctx, in, f, nil)
}

// startNodes gives the nodes further variables, as NAME=value.
func (d *demoRun) startNodes(ctx context.Context, in *setup.Installation, f demoFlags, variables []string) error {
	variables = append(variables, "JOBLEDGER_DATABASE="+d.database)
	for i := range f.nodes {
		flags := []string{"--listen", "127.0.0.1:0"}
		if i == 0 {
			flags = []string{"--listen", f.listen, "--allow-origin", strings.Join(f.origins, ",")}
		}
		node, err := startDemoNode(fmt.Sprint("node-", i+1), string(in.Config.Data), flags, variables)
		if err != nil {
			return err
		}
		in.OnClose(func() error { node.stop(); return nil })
		d.nodes = append(d.nodes, node)
	}
	for _, node := range d.nodes {
		if err := node.connect(ctx); err != nil {
			return err
		}
	}
	d.API = d.nodes[0].client
	return nil
}

func (d *demoRun) stopNodes() {
	var stopping sync.WaitGroup
	for _, node := range d.nodes {
		stopping.Go(node.stop)
	}
	stopping.Wait()
	d.nodes = nil
}

func (d *demoRun) printNextSteps(f demoFlags) {
	url := d.nodes[0].url
	if !f.noTrickle {
		d.say("\nNew messages now trickle through the flow.")
	}
	d.say("\nA bad message blocks the material %s.", blockedMaterial)
	d.say("Open the console, correct its base unit from PCS to PCE, and watch the %d messages behind it run.", blockedMessages-badMessage)
	d.say("\nServing at %s until Ctrl-C. In another terminal, try:\n", url)
	if url != "http://"+command.DefaultAddress {
		d.say("  export JOBLEDGER_URL=%s", url)
	}
	d.say("  cd %s    # for docs/walkthrough.md", filepath.Dir(d.configuration))
	program := "jobledger"
	if strings.Contains(os.Args[0], "go-build") {
		program = os.Args[0] // that of go run is not on the PATH, but lasts as long as the demo
	}
	d.say("  %[1]s status\n  %[1]s jobs --limit 5\n  %[1]s history %s", program, materialNumber(0))
	if last := d.nodes[len(d.nodes)-1]; len(d.nodes) > 1 {
		d.say("  kill -9 %d    # %s dies; status shows the others take over", last.process.Pid, last.name)
	}
}
