package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

func auditCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Take checkpoints, export histories with proofs, and verify them",
		Example: `  jobledger audit checkpoint > today.checkpoint
  jobledger audit verify --checkpoint today.checkpoint --database postgres://db/jobs`,
	}
	cmd.AddCommand(auditCheckpointCommand(a), auditKeyCommand(a), auditRotateCommand(a), auditExportCommand(a), auditVerifyCommand(a))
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

func (r *remote) checkpoint(ctx context.Context) (checkpointView, error) {
	data, err := query[struct{ AuditCheckpoint checkpointView }](ctx, r, `{ auditCheckpoint { text position commits at } }`, nil)
	return data.AuditCheckpoint, err
}

func auditCheckpointCommand(a *commandLine) *cobra.Command {
	return a.talkToNode(&cobra.Command{
		Use:   "checkpoint",
		Short: "Print a signed checkpoint of all up to now",
		Long: `Print a signed checkpoint of all up to now. Keep it where the operators cannot change it:
with it, 'audit verify' later proves that nothing before it has changed.`,
		Example: "  jobledger audit checkpoint > today.checkpoint",
		Args:    arguments(),
	}, func(ctx context.Context, r *remote, _ []string) error {
		checkpoint, err := r.checkpoint(ctx)
		if err != nil {
			return err
		}
		if r.json {
			return terminal.JSON(a.stdout, checkpoint)
		}
		_, err = fmt.Fprintln(a.stdout, terminal.Lines(checkpoint.Text))
		return err
	})
}

func (r *remote) printKey(view auditView) error {
	if r.json {
		return terminal.JSON(r.stdout, view)
	}
	_, err := fmt.Fprintln(r.stdout, terminal.Line(view.PublicKey))
	return err
}

func auditKeyCommand(a *commandLine) *cobra.Command {
	return a.talkToNode(&cobra.Command{
		Use:     "key",
		Short:   "Print the public key that signs the history",
		Example: "  jobledger audit key > audit.pub",
		Args:    arguments(),
	}, func(ctx context.Context, r *remote, _ []string) error {
		const document = `{ audit { publicKey formerKeys } }`
		data, err := query[struct{ Audit auditView }](ctx, r, document, nil)
		if err == nil && data.Audit.PublicKey == "" { // the first seal settles whose key it is
			if _, err = r.checkpoint(ctx); err == nil {
				data, err = query[struct{ Audit auditView }](ctx, r, document, nil)
			}
		}
		if err != nil {
			return err
		}
		if data.Audit.PublicKey == "" {
			return errors.New("the seals name no key. 'jobledger audit verify' says more")
		}
		return r.printKey(data.Audit)
	})
}

func auditRotateCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rotate",
		Short: "Hand over to a new audit key, and print its public key",
		Long: `Hand over to a new audit key, and print its public key. The node adds the key to its
key file; copy that to the nodes that do not share it. Both keys sign the handover, so
earlier checkpoints and public keys stay good.`,
		Example: "  jobledger audit rotate",
		Args:    arguments(),
	}
	lost := cmd.Flags().Bool("lost", false, "the present key is gone: let this node's key take over without its signature")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, _ []string) error {
		data, err := mutate[struct{ RotateAuditKey auditView }](ctx, r,
			`mutation($lost: Boolean) { rotateAuditKey(lost: $lost) { publicKey formerKeys } }`, apicall.Variables{"lost": *lost})
		if err != nil {
			return err
		}
		a.note("Back up this node's key file, and copy it to the nodes that do not share it.")
		if *lost {
			a.note("Give auditors this public key: the earlier one does not vouch for it.")
		}
		return r.printKey(data.RotateAuditKey)
	})
}
