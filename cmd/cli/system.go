package cli

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/infra/coldstore"
	"github.com/jobledger/jobledger/infra/esdb"
)

// An adapter changes what is about to be opened: its ledger, job types or projections.
type adapter func(ctx context.Context, in *installation, opts *app.Options) error

// adapters turn the configuration into the options of every command that opens the system.
var adapters = []adapter{
	addAudit,
	addBridges,
	addExportType,
	addResources,
	addColdStore,
	addLedger,
	addSchedules,
	addConfiguredTypes,
}

// onSystem is onInstallation for a command that needs the ledger too.
func (a *commandLine) onSystem(cmd *cobra.Command, level slog.Level, work installationWork) *cobra.Command {
	return a.onLedger(cmd, level, allKeys, work)
}

// onLedger is onSystem for a command that uses only some keys of the configuration.
func (a *commandLine) onLedger(cmd *cobra.Command, level slog.Level, keys func() []string, work installationWork) *cobra.Command {
	ledger := cmd.Flags().String("ledger", "", "the `URL` of an EventStoreDB for the log, esdb://…; without one, the log lies in PostgreSQL")
	withVariables(cmd.Flags(), "ledger")
	return a.onInstallation(cmd, level, keys, func(ctx context.Context, in *installation, args []string) error {
		in.config.Ledger = cmp.Or(*ledger, in.config.Ledger)
		return work(ctx, in, args)
	})
}

// systemOptions says what there is to open, but for the database. It connects to nothing.
func (in *installation) systemOptions(ctx context.Context) (app.Options, error) {
	opts := app.Options{Projections: in.projections, MaxPayload: int64(in.config.MaxPayload), OneOff: !in.serves, Logger: in.logger}
	opts.TaskCrons = map[string]string{}
	for _, adapt := range adapters {
		if err := adapt(ctx, in, &opts); err != nil {
			return opts, err
		}
	}
	return opts, nil
}

// openSystem migrates the system too. It is closed with the installation.
func (in *installation) openSystem(ctx context.Context) (*app.System, error) {
	opts, err := in.systemOptions(ctx)
	if err != nil {
		return nil, err
	}
	if opts.URL, err = in.databaseURL(ctx); err != nil {
		return nil, err
	}
	system, err := app.Open(ctx, opts)
	if err == nil {
		in.onClose(func() error { system.Close(); return nil })
	}
	return system, err
}

func addLedger(_ context.Context, in *installation, opts *app.Options) (err error) {
	if in.config.Ledger != "" {
		opts.Ledger, err = esdb.New(esdb.Options{URL: in.config.Ledger})
	}
	return err
}

func addColdStore(_ context.Context, in *installation, opts *app.Options) (err error) {
	tasks := in.config.Housekeeping
	if tasks.Storage == "" {
		return nil
	}
	if opts.ColdStore, err = coldstore.Open(coldstore.Options{URL: tasks.Storage, Create: !in.onlyLooks}); err != nil {
		return tasks.Place.Errorf("housekeeping.storage: %w", err)
	}
	return nil
}

func addResources(_ context.Context, in *installation, opts *app.Options) (err error) {
	opts.Resources, err = in.config.ResourceLimits()
	return err
}
