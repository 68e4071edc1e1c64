// Package serve has the command that runs a node. serveParts lists what a node consists of.
package serve

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/otlp"
	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/domain"
)

type serveFlags struct {
	listen, node     string
	roles, origins   []string
	noAuth, lifeline bool

	changedBy, changeReason string
}

func Command(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run one node",
		Long: `Run one node. Nodes on the same database form a cluster.

SIGTERM, SIGHUP or Ctrl-C lets running jobs finish, for at most shutdown_grace.
A second SIGTERM or Ctrl-C ends the node at once.`,
		Example: `  jobledger serve --no-auth
  jobledger serve --config jobledger.yaml --database postgres://db/jobs --listen :8080 --node plant-1`,
		Args: command.Arguments(),
	}
	var f serveFlags
	f.declare(cmd.Flags())
	return setup.OnSystem(env, cmd, slog.LevelInfo, func(ctx context.Context, in *setup.Installation, _ []string) error {
		if f.lifeline {
			go exitWithInput(env)
		}
		s, err := newServer(in, f)
		if err != nil {
			return err
		}
		stopTracing, err := otlp.Start(in.Logger, s.node.Name, env.Version)
		if err != nil {
			return err
		}
		defer stopTracing()
		s.node.Exit = func(cause error) {
			in.Logger.Error("ending at once", "error", cause)
			os.Exit(command.ExitFailure)
		}
		err = s.prepare(ctx)
		if ctx.Err() != nil {
			in.Logger.Info("stopped while starting")
			return nil
		}
		if err != nil {
			return err
		}
		return s.run(ctx)
	})
}

func (f *serveFlags) declare(flags *pflag.FlagSet) {
	flags.StringVar(&f.listen, "listen", "", "the `ADDR` of the API; port 0 picks a free one (default \""+command.DefaultAddress+"\")")
	flags.StringVar(&f.node, "node", "", "this node's `NAME` (default: the host's name, with the port unless that is 8080)")
	flags.StringSliceVar(&f.roles, "roles", nil, "a `LIST` of orchestrator, executor and api (default: all)")
	flags.StringSliceVar(&f.origins, "allow-origin", nil, web.AllowOriginUsage)
	flags.BoolVar(&f.noAuth, "no-auth", false, "ask for no tokens; only on a loopback address")
	flags.StringVar(&f.changedBy, "changed-by", "", "the `NAME` to record as the author, if the configuration has changed")
	flags.StringVar(&f.changeReason, "change-reason", "", "the `TEXT` to record as the reason, if the configuration has changed")
	command.WithVariables(flags, "listen", "node", "roles", "allow-origin", "no-auth", "changed-by", "change-reason")
	flags.BoolVar(&f.lifeline, "lifeline", false, "end at once when standard input does")
	flags.Lookup("lifeline").Hidden = true
}

// exitWithInput ties the process to its parent, which holds the other end of the pipe.
func exitWithInput(env *command.Env) {
	_, _ = io.Copy(io.Discard, env.Stdin)
	os.Exit(command.ExitFailure)
}

// newServer settles what needs no database, so that a mistake shows at once.
func newServer(in *setup.Installation, f serveFlags) (s *server, err error) {
	in.Serves = true
	cfg := in.Config
	s = &server{Installation: in, flags: f, node: app.NodeOptions{
		Concurrency: cfg.Concurrency, Lease: cfg.Lease, ShutdownGrace: cfg.ShutdownGrace,
		JobMemory: int64(cfg.JobMemory), Describe: in.Describe, ChangedBy: f.changedBy, ChangeReason: f.changeReason,
	}}
	if len(f.roles) > 0 {
		cfg.Roles = f.roles
	}
	if s.node.Roles, err = app.ParseRoles(cfg.Roles); err != nil {
		return nil, command.Misuse("%w", err)
	}
	cfg.Listen = cmp.Or(f.listen, cfg.Listen, command.DefaultAddress)
	listener, err := web.Listen(cfg.Listen, f.noAuth, "serve without --no-auth")
	if err != nil {
		return nil, err
	}
	s.listener = listener
	in.OnClose(func() error { listener.Close(); return nil })
	cfg.Node = cmp.Or(f.node, cfg.Node, defaultNodeName(listener))
	if err := domain.CheckName("node name", cfg.Node); err != nil {
		return nil, command.Misuse("%w", err)
	}
	s.node.Name = cfg.Node
	return s, nil
}

// defaultNodeName stays the same over restarts, as pauses by name need, and tells a host's nodes apart.
func defaultNodeName(listener net.Listener) string {
	host, _ := os.Hostname() // without one, the fallback serves
	host = cmp.Or(host, "node")
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	_, defaultPort, _ := net.SplitHostPort(command.DefaultAddress)
	if port != defaultPort {
		return host + "-" + port
	}
	return host
}
