// Package audit has the commands that take checkpoints, export bundles and verify the history.
package audit

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

func Command(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Take checkpoints, export histories with proofs, and verify them",
		Example: `  jobledger audit checkpoint > today.checkpoint
  jobledger audit verify --checkpoint today.checkpoint --database postgres://db/jobs`,
	}
	cmd.AddCommand(auditCheckpointCommand(env), auditKeyCommand(env), auditRotateCommand(env), auditExportCommand(env), auditVerifyCommand(env))
	return cmd
}

type auditView struct {
	PublicKey  string   `json:"publicKey"`
	FormerKeys []string `json:"formerKeys"`
}

type checkpointView struct {
	Text     string    `json:"text"`
	Position string    `json:"position"`
	Commits  int64     `json:"commits"`
	At       time.Time `json:"at"`
}

func checkpoint(ctx context.Context, r *remote.Client) (checkpointView, error) {
	data, err := remote.Query[struct{ AuditCheckpoint checkpointView }](ctx, r, `{ auditCheckpoint { text position commits at } }`, nil)
	return data.AuditCheckpoint, err
}

func auditCheckpointCommand(env *command.Env) *cobra.Command {
	return remote.Command(env, &cobra.Command{
		Use:   "checkpoint",
		Short: "Print a signed checkpoint of all up to now",
		Long: `Print a signed checkpoint of all up to now. Keep it where the operators cannot change it:
with it, 'audit verify' later proves that nothing before it has changed.`,
		Example: "  jobledger audit checkpoint > today.checkpoint",
		Args:    command.Arguments(),
	}, func(ctx context.Context, r *remote.Client, _ []string) error {
		checkpoint, err := checkpoint(ctx, r)
		if err != nil {
			return err
		}
		return r.Print(checkpoint, terminal.Lines(checkpoint.Text))
	})
}

func auditKeyCommand(env *command.Env) *cobra.Command {
	return remote.Command(env, &cobra.Command{
		Use:     "key",
		Short:   "Print the public key that signs the history",
		Example: "  jobledger audit key > audit.pub",
		Args:    command.Arguments(),
	}, func(ctx context.Context, r *remote.Client, _ []string) error {
		const document = `{ audit { publicKey formerKeys } }`
		data, err := remote.Query[struct{ Audit auditView }](ctx, r, document, nil)
		if err == nil && data.Audit.PublicKey == "" { // the first seal settles whose key it is
			if _, err = checkpoint(ctx, r); err == nil {
				data, err = remote.Query[struct{ Audit auditView }](ctx, r, document, nil)
			}
		}
		if err != nil {
			return err
		}
		if data.Audit.PublicKey == "" {
			return errors.New("the seals name no key. 'jobledger audit verify' says more")
		}
		return r.Print(data.Audit, terminal.Line(data.Audit.PublicKey))
	})
}

func auditRotateCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rotate",
		Short: "Hand over to a new audit key, and print its public key",
		Long: `Hand over to a new audit key, and print its public key. The node adds the key to its
key file; copy that to the nodes that do not share it. Both keys sign the handover, so
earlier checkpoints and public keys stay good.`,
		Example: "  jobledger audit rotate",
		Args:    command.Arguments(),
	}
	lost := cmd.Flags().Bool("lost", false, "the present key is gone: let this node's key take over without its signature")
	reason := command.ReasonFlag(cmd)
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, _ []string) error {
		data, err := remote.Mutate[struct{ RotateAuditKey auditView }](ctx, r,
			`mutation($lost: Boolean, $reason: String) { rotateAuditKey(lost: $lost, reason: $reason) { publicKey formerKeys } }`,
			apiclient.Variables{"lost": *lost, "reason": *reason})
		if err != nil {
			return err
		}
		env.Note("Back up this node's key file, and copy it to the nodes that do not share it.")
		if *lost {
			env.Note("Give auditors this public key: the earlier one does not vouch for it.")
		}
		return r.Print(data.RotateAuditKey, terminal.Line(data.RotateAuditKey.PublicKey))
	})
}
