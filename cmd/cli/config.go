package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/jobtypes"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/internal/config"
)

func init() {
	addCommand(func(*app) *cobra.Command {
		return &cobra.Command{Use: "config", Short: "Check a configuration file", GroupID: groupRun, Example: "  jobledger config check jobledger.yaml"}
	})
	addSubcommand("config", configCheckCommand)
}

func configCheckCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check [FILE]",
		Short:   "Read a configuration as serve would, without a database",
		Example: "  jobledger config check jobledger.yaml",
		Args:    cobra.MaximumNArgs(1),
	}
	file := cmd.Flags().String("config", "", "the configuration `FILE`")
	withVariables(cmd.Flags(), "config")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			*file = args[0]
		}
		cfg, err := config.Load(*file)
		if err != nil {
			return err
		}
		types, err := jobtypes.Build(cfg, a.opts.Types)
		if err != nil {
			return err
		}
		if err := checkSchedules(cfg, types); err != nil {
			return err
		}
		if _, err := openColdStore(cfg.Housekeeping, false); err != nil {
			return err
		}
		var names []string
		for _, t := range types {
			names = append(names, t.Name)
		}
		if _, err := fileSources(cfg, names); err != nil {
			return err
		}
		if err := checkBrokerSources(cfg, names); err != nil {
			return err
		}
		_, err = fmt.Fprintln(a.stdout, terminal.Line(fmt.Sprintf("%s is valid. Job types: %s.",
			cmp.Or(*file, "No file is named; the default configuration"), strings.Join(names, ", "))))
		return err
	}
	return cmd
}
