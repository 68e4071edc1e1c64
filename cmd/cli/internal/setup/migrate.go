package setup

import (
	"context"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
)

func MigrateCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate",
		Short: "Bring the database up to date",
		Long: `Bring the database up to date, with the tables of the configured job types.
'serve' does the same when it starts. It refuses, and names them, while nodes
are running that could not work with the new tables.`,
		Example: "  jobledger migrate --config jobledger.yaml --database postgres://db/jobs",
		Args:    command.Arguments(),
	}
	return OnSystem(env, env.JSONFlag(cmd), slog.LevelWarn, func(ctx context.Context, in *Installation, _ []string) error {
		if _, err := in.OpenSystem(ctx); err != nil {
			return err
		}
		return env.Done(map[string]bool{"upToDate": true}, "The database is up to date.")
	})
}
