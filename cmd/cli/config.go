package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/processors/export"
)

func init() {
	addCommand(func(*commandLine) *cobra.Command {
		return &cobra.Command{Use: "config", Short: "Check a configuration file", GroupID: groupRun, Example: "  jobledger config check jobledger.yaml"}
	})
	addSubcommand("config", configCheckCommand)
}

func configCheckCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check [FILE]",
		Short:   "Read a configuration as serve would, without a database",
		Example: "  jobledger config check jobledger.yaml",
		Args:    cobra.MaximumNArgs(1),
	}
	file := cmd.Flags().String("config", "", "the configuration `FILE`")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	withVariables(cmd.Flags(), "config")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			*file = args[0]
		}
		names, err := a.checkConfig(cmd.Context(), *file)
		if *asJSON {
			verdict := configVerdict{File: *file, Valid: true, JobTypes: append([]string{}, names...)}
			if err != nil {
				verdict = configVerdict{File: *file, JobTypes: []string{}, Error: err.Error()}
			}
			return errors.Join(err, terminal.JSON(a.stdout, verdict))
		}
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(a.stdout, terminal.Line(fmt.Sprintf("%s is valid. Job types: %s.",
			cmp.Or(*file, "No file is named; the default configuration"), strings.Join(names, ", "))))
		return err
	}
	return cmd
}

// configVerdict is what 'config check --json' prints.
type configVerdict struct {
	File     string   `json:"file"`
	Valid    bool     `json:"valid"`
	JobTypes []string `json:"jobTypes"`
	Error    string   `json:"error,omitempty"`
}

func (a *commandLine) checkConfig(ctx context.Context, file string) (types []string, _ error) {
	cfg, err := config.Load(file)
	if err != nil {
		return nil, err
	}
	in := &installation{commandLine: a, config: cfg, file: file, logger: slog.New(slog.DiscardHandler), onlyLooks: true}
	types, err = in.check(ctx)
	return types, errors.Join(err, in.close())
}

// check finds, without a database, what would keep a node from starting. It gives the job types that can be submitted.
func (in *installation) check(ctx context.Context) (types []string, _ error) {
	opts, err := in.systemOptions(ctx)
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
		checkSchedules(in.config, opts.Types), checkFileSources(in.config, types), checkBrokerSources(in.config, types),
		in.checkAccess(), in.checkAuditKey(), app.Check(opts),
	)
}
