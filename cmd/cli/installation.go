package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/infra/pgserver"
)

const defaultData = "jobledger-data"

// installation is what a command has when it works on the database itself, and not through a node.
type installation struct {
	*commandLine
	// config has flags and variables laid over the file.
	config *config.Config
	file   string // the configuration's, if there is one
	logger *slog.Logger
	// onlyLooks keeps the adapters from making folders that are missing.
	onlyLooks bool
	serves    bool // it is a node, and no one-off command

	closers []func() error
}

type installationWork func(ctx context.Context, in *installation, args []string) error

func allKeys() []string { return nil }

// keysOfFlags returns the keys that have flags of the same name, without those whose flag is given.
// A command that reads only these needs none of the secrets that the rest of the file names.
func keysOfFlags(cmd *cobra.Command, names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return cmd.Flags().Lookup(name).Value.String() != "" })
}

// onDatabase is onInstallation for a command that needs only to find the database.
func (a *commandLine) onDatabase(cmd *cobra.Command, level slog.Level, work installationWork) *cobra.Command {
	return a.onInstallation(cmd, level, func() []string { return keysOfFlags(cmd, "database", "data") }, work)
}

// onInstallation gives a command the flags that find the configuration and the
// database, and its work. A signal ends ctx, so that clean-up can follow.
// Keys returns those of the configuration that the command uses, or nil for all.
func (a *commandLine) onInstallation(cmd *cobra.Command, level slog.Level, keys func() []string, work installationWork) *cobra.Command {
	flags := cmd.Flags()
	file := flags.String("config", "", "the configuration `FILE`")
	database := flags.String("database", "", "the `URL` of a PostgreSQL database; without one, PostgreSQL runs under --data")
	data := flags.String("data", "", "the `DIR` for this node's own files (default \""+defaultData+"\")")
	withVariables(flags, "config", "database", "data")
	newLogger := a.logFlags(flags, level)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		in := &installation{commandLine: a, file: *file}
		if in.logger, err = newLogger(); err != nil {
			return err
		}
		if in.config, err = config.LoadOnly(*file, keys()); err != nil {
			return err
		}
		in.config.Database = cmp.Or(*database, in.config.Database)
		in.config.Data = cmp.Or(config.Path(*data), in.config.Data, defaultData)
		ctx, release := a.untilSignal(cmd.Context())
		defer release()
		defer func() { err = errors.Join(err, in.close()) }()
		return work(ctx, in, args)
	}
	return cmd
}

// onClose adds a step to the clean-up. The last one added runs first.
func (in *installation) onClose(step func() error) { in.closers = append(in.closers, step) }

func (in *installation) close() (err error) {
	for _, step := range slices.Backward(in.closers) {
		err = errors.Join(err, step())
	}
	return err
}

func (in *installation) postgresDir() string {
	return filepath.Join(string(in.config.Data), "postgres")
}

// databaseURL starts the embedded PostgreSQL, or joins it, unless a database is named.
func (in *installation) databaseURL(ctx context.Context) (string, error) {
	if in.config.Database != "" {
		return in.config.Database, nil
	}
	server, err := pgserver.Start(ctx, pgserver.Options{Dir: in.postgresDir(), Logger: in.logger})
	if err != nil {
		return "", fmt.Errorf("cannot run PostgreSQL under %s: %w", in.config.Data, err)
	}
	in.onClose(server.Stop)
	return server.URL(), nil
}

func (in *installation) hasNoData() bool {
	_, err := os.Stat(in.postgresDir())
	return in.config.Database == "" && errors.Is(err, fs.ErrNotExist)
}
