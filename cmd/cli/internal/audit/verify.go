package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

func auditVerifyCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check the whole history, or one bundle, against its seals",
		Long: `Check the whole history against its seals, trusting no node: this reads the database,
the ledger and the cold storage itself, and changes nothing. With --bundle it reads that file alone,
and needs --public-key or --checkpoint.

It exits 1 and names the place of whatever differs, and says what it could not prove.`,
		Example: `  jobledger audit verify --checkpoint january.checkpoint --config jobledger.yaml --database postgres://db/jobs
  jobledger audit verify --bundle A000123.bundle.jsonl --public-key audit.pub`,
		Args: command.Arguments(),
	}
	flags := cmd.Flags()
	checkpoint := flags.String("checkpoint", "", "a `FILE` with a checkpoint that was taken earlier")
	publicKey := flags.String("public-key", "", "the public `KEY` to trust, or a file that holds it")
	bundle := flags.String("bundle", "", "check this `FILE` from 'audit export', offline; - is standard input")
	keys := func() []string {
		switch {
		case *bundle != "":
			return []string{}
		case *checkpoint == "" && *publicKey == "":
			return append(setup.KeysOfFlags(cmd, "database", "data", "ledger"), "audit.key_file")
		}
		return setup.KeysOfFlags(cmd, "database", "data", "ledger")
	}
	return setup.OnLedger(env, env.JSONFlag(cmd), slog.LevelError, keys, func(ctx context.Context, in *setup.Installation, _ []string) error {
		// An unset variable in a script must not make for a weaker check.
		for _, name := range []string{"checkpoint", "public-key", "bundle"} {
			if flag := flags.Lookup(name); flag.Changed && strings.TrimSpace(flag.Value.String()) == "" {
				return command.Misuse("--%s is empty", name)
			}
		}
		trust, err := readTrust(*checkpoint, *publicKey)
		if err != nil {
			return err
		}
		var report *audit.Report
		if *bundle != "" {
			report, err = verifyBundle(env, *bundle, trust)
		} else {
			report, err = verify(ctx, in, trust)
		}
		if err != nil {
			return err
		}
		err = env.Print(report, describeReport(report))
		if err == nil && report.DifferenceCount > 0 {
			err = fmt.Errorf("verification failed with %s. The first: %s", terminal.Counted(report.DifferenceCount, "difference"), report.Differences[0])
		}
		return err
	})
}

func readSmallFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, audit.MaxCheckpointBytes))
}

func readTrust(checkpoint, publicKey string) (trust audit.Trust, _ error) {
	if checkpoint != "" {
		data, err := readSmallFile(checkpoint)
		if err == nil {
			trust.Checkpoint, err = audit.ReadCheckpoint(data)
		}
		if err != nil {
			return trust, fmt.Errorf("--checkpoint %s: %w", checkpoint, err)
		}
	}
	trust.PublicKey = strings.TrimSpace(publicKey)
	if publicKey == "" || audit.CheckPublicKey(trust.PublicKey) == nil {
		return trust, nil
	}
	// The messages leave the value out, since it may be a private key.
	data, err := readSmallFile(publicKey)
	if err != nil {
		return trust, command.Misuse("--public-key is neither a public key as 'jobledger audit key' prints it, nor a file that can be read")
	}
	text, err := charset.Decode(data, "")
	trust.PublicKey = strings.TrimSpace(text)
	if err == nil {
		err = audit.CheckPublicKey(trust.PublicKey)
	}
	if err != nil {
		return trust, fmt.Errorf("--public-key %s: %w", publicKey, err)
	}
	return trust, nil
}

func verifyBundle(env *command.Env, path string, trust audit.Trust) (*audit.Report, error) {
	if path == "-" {
		return audit.VerifyBundle(env.Stdin, trust)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return audit.VerifyBundle(file, trust)
}

func verify(ctx context.Context, in *setup.Installation, trust audit.Trust) (_ *audit.Report, err error) {
	if in.HasNoData() {
		return nil, fmt.Errorf("there is no database under %s. Name one with --database or --data, or a file with --bundle", in.Config.Data)
	}
	// A key under --data may be any node's, unless the database is there too.
	if trust.Checkpoint == nil && trust.PublicKey == "" && (in.Config.Audit.KeyFile != "" || in.Config.Database == "") {
		if trust.OwnKeys, err = audit.PublicKeys(in.AuditKeyFile()); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return nil, err
		}
	}
	opts := app.Options{Logger: in.Logger}
	if err := setup.AddLedger(in, &opts); err != nil {
		return nil, err
	}
	storeFault := addColdStoreToRead(in, &opts)
	if opts.URL, err = in.DatabaseURL(ctx); err != nil {
		return nil, err
	}
	report, err := app.Verify(ctx, opts, trust)
	if errors.Is(err, history.ErrNoStore) {
		fault := cmp.Or(storeFault, errors.New("none is configured. Give --config a file with the nodes' housekeeping.storage"))
		err = fmt.Errorf("part of the history lies in cold storage, and %w", fault)
	}
	return report, err
}

// addColdStoreToRead returns why the configured store cannot be used, which matters only if something lies there.
func addColdStoreToRead(in *setup.Installation, opts *app.Options) error {
	stored, err := config.LoadOnly(in.File, []string{"housekeeping.storage"})
	if err == nil {
		in.Config.Housekeeping, in.OnlyLooks = stored.Housekeeping, true
		err = setup.AddColdStore(in, opts)
	}
	if err != nil {
		return fmt.Errorf("that cannot be opened: %w", err)
	}
	return nil
}
