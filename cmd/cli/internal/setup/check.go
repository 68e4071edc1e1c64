package setup

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/engine/aleaud"
	"github.com/jobledger/jobledger/internal/certs"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/export"
)

func ConfigCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{Use: "config", Short: "Check a configuration file, or list the recorded versions"}
	cmd.Example = "  jobledger config check jobledger.yaml\n  jobledger config history"
	cmd.AddCommand(configCheckCommand(env), configHistoryCommand(env))
	return cmd
}

func configCheckCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check [FILE]",
		Short:   "Read a configuration as serve would, without a database",
		Example: "  jobledger config check jobledger.yaml",
		Args:    cobra.MaximumNArgs(1),
	}
	file := cmd.Flags().String("config", "", "the configuration `FILE`")
	command.WithVariables(cmd.Flags(), "config")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			*file = args[0]
		}
		names, err := checkConfig(env, *file)
		if err != nil && env.JSON {
			return errors.Join(err, terminal.JSON(env.Stdout, configVerdict{File: *file, JobTypes: []string{}, Error: err.Error()}))
		}
		if err != nil {
			return err
		}
		text := fmt.Sprintf("%s is valid. Job types: %s.", cmp.Or(*file, "No file is named; the default configuration"), strings.Join(names, ", "))
		return env.Print(configVerdict{File: *file, Valid: true, JobTypes: names}, terminal.Line(text))
	}
	return env.JSONFlag(cmd)
}

// configVerdict is what 'config check --json' prints.
type configVerdict struct {
	File     string   `json:"file"`
	Valid    bool     `json:"valid"`
	JobTypes []string `json:"jobTypes"`
	Error    string   `json:"error,omitempty"`
}

func checkConfig(env *command.Env, file string) (types []string, _ error) {
	cfg, err := config.Load(file)
	if err != nil {
		return nil, err
	}
	in := &Installation{Env: env, Config: cfg, File: file, Logger: slog.New(slog.DiscardHandler), OnlyLooks: true}
	types, err = in.check()
	return types, errors.Join(err, in.Close())
}

// check finds, without a database, what would keep a node from starting. It returns the job types that can be submitted.
func (in *Installation) check() (types []string, _ error) {
	opts, err := in.systemOptions()
	if err != nil {
		return nil, err
	}
	for _, t := range opts.Types {
		if t.Name != export.TypeName {
			types = append(types, t.Name)
		}
	}
	// Those that can name the line come first.
	return types, cmp.Or(
		checkSchedules(in.Config, opts.Types), checkFileSources(in.Config, types), checkBrokerSources(in.Config, types),
		checkAcknowledge(in.Config, opts.Types), in.checkAccess(), in.checkAuditKey(), app.Check(opts), checkRetention(in.Config, opts),
	)
}

// checkAccess reads the certificates that serve would.
func (in *Installation) checkAccess() error {
	cfg := in.Config
	if files := cfg.TLS; files != nil {
		if _, err := certs.Server(string(files.CertFile), string(files.KeyFile), in.Logger); err != nil {
			return err
		}
	}
	_, oidcErr := web.ClientTrusting("auth.oidc.ca_file", remote.OrZero(cfg.Auth.OIDC).CAFile)
	_, alertsErr := web.ClientTrusting("alerts.ca_file", remote.OrZero(cfg.Alerts).CAFile)
	return cmp.Or(oidcErr, alertsErr)
}

// checkRetention finds a retention that cannot take effect. A node starts with one, and logs it as an error.
func checkRetention(cfg *config.Config, opts app.Options) error {
	for _, t := range opts.Types {
		if err := app.CheckRetention(t, opts); err != nil {
			return cfg.JobTypes[t.Name].Place.Errorf("%w", err)
		}
	}
	return nil
}

// checkAcknowledge finds what app.Check would, with the line.
func checkAcknowledge(cfg *config.Config, types []processors.Type) error {
	for _, t := range types {
		key := cfg.JobTypes[t.Name].Acknowledge
		if err := aleaud.Check(t, types); err != nil && key != nil {
			return key.Place.Errorf("job_types.%s.acknowledge: %w", t.Name, err)
		}
	}
	return nil
}
