// Package setup opens the system that a configuration describes. It has the commands that need nothing more,
// and no node: config check, migrate and token. It also has config history, which asks a node.
package setup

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

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/infra/pgserver"
)

const defaultData = "jobledger-data"

// Installation is what a command has when it works on the database itself, and not through a node.
type Installation struct {
	*command.Env
	// Config has flags and variables laid over the file.
	Config *config.Config
	File   string // the configuration's, if there is one
	Logger *slog.Logger
	// OnlyLooks keeps the adapters from making folders that are missing.
	OnlyLooks bool
	Serves    bool // it is a node, and no one-off command

	closers []func() error
}

type Work func(ctx context.Context, in *Installation, args []string) error

// KeysOfFlags returns the keys that have flags of the same name, without those whose flag is given.
// A command that reads only these needs none of the secrets that the rest of the file names.
func KeysOfFlags(cmd *cobra.Command, names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return cmd.Flags().Lookup(name).Value.String() != "" })
}

// onDatabase is onInstallation for a command that needs only to find the database. It adds --json.
func onDatabase(env *command.Env, cmd *cobra.Command, work Work) *cobra.Command {
	return onInstallation(env, env.JSONFlag(cmd), slog.LevelWarn, func() []string { return KeysOfFlags(cmd, "database", "data") }, work)
}

// onInstallation gives a command the flags that find the configuration and the
// database, and its work. A signal ends ctx, so that clean-up can follow.
// Keys returns those of the configuration that the command uses, or nil for all.
func onInstallation(env *command.Env, cmd *cobra.Command, level slog.Level, keys func() []string, work Work) *cobra.Command {
	flags := cmd.Flags()
	file := flags.String("config", "", "the configuration `FILE`")
	database := flags.String("database", "", "the `URL` of a PostgreSQL database; without one, PostgreSQL runs under --data")
	data := flags.String("data", "", "the `DIR` for this node's own files (default \""+defaultData+"\")")
	command.WithVariables(flags, "config", "database", "data")
	newLogger := env.LogFlags(flags, level)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		in := &Installation{Env: env, File: *file}
		if in.Logger, err = newLogger(); err != nil {
			return err
		}
		if in.Config, err = config.LoadOnly(*file, keys()); err != nil {
			return err
		}
		in.Config.Database = cmp.Or(*database, in.Config.Database)
		in.Config.Data = cmp.Or(config.Path(*data), in.Config.Data, defaultData)
		ctx, release := env.UntilSignal(cmd.Context())
		defer release()
		defer func() { err = errors.Join(err, in.Close()) }()
		return work(ctx, in, args)
	}
	return cmd
}

// OnClose adds a step to the clean-up. The last one added runs first.
func (in *Installation) OnClose(step func() error) { in.closers = append(in.closers, step) }

func (in *Installation) Close() (err error) {
	for _, step := range slices.Backward(in.closers) {
		err = errors.Join(err, step())
	}
	return err
}

func (in *Installation) postgresDir() string {
	return filepath.Join(string(in.Config.Data), "postgres")
}

// DatabaseURL starts the embedded PostgreSQL, or joins it, unless a database is named.
func (in *Installation) DatabaseURL(ctx context.Context) (string, error) {
	if in.Config.Database != "" {
		return in.Config.Database, nil
	}
	server, err := pgserver.Start(ctx, pgserver.Options{Dir: in.postgresDir(), Logger: in.Logger})
	if err != nil {
		return "", fmt.Errorf("cannot run PostgreSQL under %s: %w", in.Config.Data, err)
	}
	in.OnClose(server.Stop)
	return server.URL(), nil
}

func (in *Installation) HasNoData() bool {
	_, err := os.Stat(in.postgresDir())
	return in.Config.Database == "" && errors.Is(err, fs.ErrNotExist)
}
