package setup

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/infra/coldstore"
	"github.com/jobledger/jobledger/infra/esdb"
)

// An adapter changes what is about to be opened: its ledger, job types or projections.
type adapter func(in *Installation, opts *app.Options) error

// adapters turn the configuration into the options of every command that opens the system.
var adapters = []adapter{
	addAudit,
	addBridges,
	addExportType,
	AddColdStore,
	AddLedger,
	addSchedules,
	addConfiguredTypes,
}

// OnSystem is onInstallation for a command that needs the ledger too.
func OnSystem(env *command.Env, cmd *cobra.Command, level slog.Level, work Work) *cobra.Command {
	return OnLedger(env, cmd, level, func() []string { return nil }, work)
}

// OnLedger is OnSystem for a command that uses only some keys of the configuration.
func OnLedger(env *command.Env, cmd *cobra.Command, level slog.Level, keys func() []string, work Work) *cobra.Command {
	ledger := cmd.Flags().String("ledger", "", "the `URL` of an EventStoreDB for the log, esdb://…; without one, the log lies in PostgreSQL")
	command.WithVariables(cmd.Flags(), "ledger")
	return onInstallation(env, cmd, level, keys, func(ctx context.Context, in *Installation, args []string) error {
		in.Config.Ledger = cmp.Or(*ledger, in.Config.Ledger)
		return work(ctx, in, args)
	})
}

// systemOptions says what there is to open, but for the database. It connects to nothing.
func (in *Installation) systemOptions() (app.Options, error) {
	opts := app.Options{Projections: in.Projections, MaxPayload: int64(in.Config.MaxPayload), OneOff: !in.Serves, Logger: in.Logger}
	opts.TaskCrons = map[string]string{}
	for _, adapt := range adapters {
		if err := adapt(in, &opts); err != nil {
			return opts, err
		}
	}
	return opts, nil
}

// OpenSystem migrates the system too. It is closed with the installation.
func (in *Installation) OpenSystem(ctx context.Context) (*app.System, error) {
	opts, err := in.systemOptions()
	if err != nil {
		return nil, err
	}
	if opts.URL, err = in.DatabaseURL(ctx); err != nil {
		return nil, err
	}
	system, err := app.Open(ctx, opts)
	if err == nil {
		in.OnClose(func() error { system.Close(); return nil })
	}
	return system, err
}

func AddLedger(in *Installation, opts *app.Options) (err error) {
	if in.Config.Ledger != "" {
		opts.Ledger, err = esdb.New(esdb.Options{URL: in.Config.Ledger})
	}
	return err
}

func AddColdStore(in *Installation, opts *app.Options) (err error) {
	tasks := in.Config.Housekeeping
	if tasks.Storage == "" {
		return nil
	}
	if opts.ColdStore, err = coldstore.Open(coldstore.Options{URL: tasks.Storage, Create: !in.OnlyLooks}); err != nil {
		return tasks.Place.Errorf("housekeeping.storage: %w", err)
	}
	return nil
}
