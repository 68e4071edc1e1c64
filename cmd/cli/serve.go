package cli

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
)

type serveFlags struct {
	listen, node     string
	roles, origins   []string
	noAuth, lifeline bool
}

func serveCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run one node",
		Long: `Run one node. Nodes on the same database form a cluster.

SIGTERM, SIGHUP or Ctrl-C lets running jobs finish, for at most shutdown_grace.
A second SIGTERM or Ctrl-C ends the node at once.`,
		Example: `  jobledger serve --no-auth
  jobledger serve --config jobledger.yaml --database postgres://db/jobs --listen :8080 --node plant-1`,
		Args: arguments(),
	}
	var f serveFlags
	f.declare(cmd.Flags())
	return a.onSystem(cmd, slog.LevelInfo, func(ctx context.Context, in *installation, _ []string) error {
		if f.lifeline {
			go a.exitWithInput()
		}
		s, err := newServer(in, f)
		if err != nil {
			return err
		}
		s.node.Exit = func(cause error) {
			in.logger.Error("ending at once", "error", cause)
			os.Exit(exitFailure)
		}
		err = s.prepare(ctx)
		if ctx.Err() != nil {
			in.logger.Info("stopped while starting")
			return nil
		}
		if err != nil {
			return err
		}
		return s.run(ctx)
	})
}

func (f *serveFlags) declare(flags *pflag.FlagSet) {
	flags.StringVar(&f.listen, "listen", "", "the `ADDR` of the API; port 0 picks a free one (default \""+defaultAddress+"\")")
	flags.StringVar(&f.node, "node", "", "this node's `NAME` (default: the host's name, with the port unless that is 8080)")
	flags.StringSliceVar(&f.roles, "roles", nil, "a `LIST` of orchestrator, executor and api (default: all)")
	flags.StringSliceVar(&f.origins, "allow-origin", nil, allowOriginUsage)
	flags.BoolVar(&f.noAuth, "no-auth", false, "ask for no tokens; only on a loopback address")
	withVariables(flags, "listen", "node", "roles", "allow-origin", "no-auth")
	flags.BoolVar(&f.lifeline, "lifeline", false, "end at once when standard input does")
	flags.Lookup("lifeline").Hidden = true
}

// exitWithInput ties the process to its parent, which holds the other end of the pipe.
func (a *commandLine) exitWithInput() {
	_, _ = io.Copy(io.Discard, a.stdin)
	os.Exit(exitFailure)
}

// newServer settles what needs no database, so that a mistake shows at once.
func newServer(in *installation, f serveFlags) (s *server, err error) {
	in.serves = true
	cfg := in.config
	s = &server{installation: in, flags: f, node: app.NodeOptions{
		Concurrency: cfg.Concurrency, Lease: cfg.Lease, ShutdownGrace: cfg.ShutdownGrace,
		JobMemory: int64(cfg.JobMemory),
	}}
	if len(f.roles) > 0 {
		cfg.Roles = f.roles
	}
	if s.node.Roles, err = app.ParseRoles(cfg.Roles); err != nil {
		return nil, misuseError{err}
	}
	cfg.Listen = cmp.Or(f.listen, cfg.Listen, defaultAddress)
	listener, err := listen(cfg.Listen, f.noAuth, "serve without --no-auth")
	if err != nil {
		return nil, err
	}
	s.listener = listener
	in.onClose(func() error { listener.Close(); return nil })
	cfg.Node = cmp.Or(f.node, cfg.Node, defaultNodeName(listener))
	if err := domain.CheckName("node name", cfg.Node); err != nil {
		return nil, misuseError{err}
	}
	s.node.Name = cfg.Node
	return s, nil
}

// defaultNodeName stays the same over restarts, as pauses by name need, and tells a host's nodes apart.
func defaultNodeName(listener net.Listener) string {
	host, _ := os.Hostname() // without one, the fallback serves
	host = cmp.Or(host, "node")
	if _, port, _ := net.SplitHostPort(listener.Addr().String()); !strings.HasSuffix(defaultAddress, ":"+port) {
		return host + "-" + port
	}
	return host
}
