// Package agent has the command that runs a remote site's agent.
package agent

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"path/filepath"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/jobtypes"
	"github.com/jobledger/jobledger/cmd/cli/internal/otlp"
	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/infra/agent"
)

func Command(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use: "agent", Short: "Run a remote site's agent, which needs no database", Args: command.Arguments(),
		Long: `Run a remote site's agent. It dials out to any node, and keeps working while the link is down.

It runs the exec job types that are bound to it. With --listen, or sources in its
configuration, it also takes submissions into its spool and forwards them.`,
		Example: `  jobledger agent --url https://jobs.example.com --name plant-7 --data /var/lib/jobledger --listen 127.0.0.1:8080`,
	}
	var opts agent.Options
	flags := cmd.Flags()
	flags.StringVar(&opts.URL, "url", "", "the `URL` of any node")
	flags.StringVar(&opts.Token, "token", "", "a `TOKEN` with the role agent")
	flags.StringVar(&opts.Name, "name", "", "the agent's `NAME`, as job types give it")
	flags.StringVar(&opts.Dir, "data", "", "the `DIR` for its spool")
	file := flags.String("config", "", "the agent's own configuration `FILE`")
	address := flags.String("listen", "", "the `ADDR` at which to take submissions; none by default")
	caFile := flags.String("ca-file", "", "a PEM `FILE` with the authority of the node's certificate")
	command.WithVariables(flags, "url", "token", "name", "data", "config", "listen", "ca-file")
	newLogger := env.LogFlags(flags, slog.LevelInfo)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		cfg, err := config.Load(*file)
		if err != nil {
			return err
		}
		opts.Dir = cmp.Or(opts.Dir, string(cfg.Data))
		if opts.URL == "" || opts.Name == "" || opts.Dir == "" {
			return command.Misuse("agent needs --url, --name and --data")
		}
		if opts.Logger, err = newLogger(); err != nil {
			return err
		}
		if opts.Transport, err = web.TransportTrusting(*caFile); err != nil {
			return err
		}
		if opts.Types, err = jobtypes.Build(cfg, env.Types); err != nil {
			return err
		}
		cfg.Listen = cmp.Or(*address, cfg.Listen)
		if *file != "" {
			opts.WorkDir = filepath.Dir(*file)
		}
		opts.Trust, opts.SpoolLimit = cfg.Agent.Trust, int64(cfg.Agent.SpoolLimit)
		opts.Concurrency, opts.MaxPayload = cfg.Concurrency, int64(cfg.MaxPayload)
		ctx, release := env.UntilSignal(cmd.Context())
		defer release()
		stopTracing, err := otlp.Start(opts.Logger, opts.Name, env.Version)
		if err != nil {
			return err
		}
		defer stopTracing()
		return runAgent(ctx, env, cfg, opts)
	}
	return cmd
}

// runAgent returns once all of the agent's parts have ended.
func runAgent(ctx context.Context, env *command.Env, cfg *config.Config, opts agent.Options) error {
	site, err := agent.Open(opts)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	parts, ctx := errgroup.WithContext(ctx)
	err = pollSources(ctx, parts, cfg, site, opts)
	if err == nil && cfg.Listen != "" {
		err = takeSubmissions(ctx, env, parts, cfg, site, opts.Logger)
	}
	if err == nil {
		opts.Logger.Info("started", "agent", opts.Name, "version", env.Version)
		parts.Go(func() error { return site.Run(ctx) })
	} else {
		stop() // ends the parts that have started
	}
	return errors.Join(err, parts.Wait(), site.Close())
}

// pollSources starts a part for each of the configuration's folders.
func pollSources(ctx context.Context, parts *errgroup.Group, cfg *config.Config, site *agent.Agent, opts agent.Options) error {
	for name, entry := range cfg.Sources {
		if !entry.IsFiles() {
			return entry.Place.Errorf("sources.%s: an agent takes only files", name)
		}
		source, err := setup.FileSource(name, opts.Name, entry, opts.MaxPayload)
		if err != nil {
			return err
		}
		observer, err := site.Observe(channels.Info{Name: name, Kind: entry.Scheme(), Address: entry.URL, JobType: entry.Type})
		if err != nil {
			return entry.Place.Errorf("sources.%s: %w", name, err)
		}
		parts.Go(func() error {
			source.Run(ctx, site.Intake(), observer)
			return nil
		})
	}
	return nil
}
