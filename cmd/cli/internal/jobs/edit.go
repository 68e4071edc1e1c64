package jobs

import (
	"context"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/submit"
	"github.com/jobledger/jobledger/infra/apiclient"
)

func Edit(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit ID FILE",
		Short: "Replace the payload of a failed or blacklisted job",
		Long: `Replace the payload of a FAILED or BLACKLISTED job with FILE; - is standard input.
Every version is kept. The job runs once it is restarted.`,
		Example: `  jobledger job 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60 --payload > message.xml
  jobledger edit 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60 message.xml --reason "wrong unit"
  jobledger restart 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60`,
		Args: command.Arguments("ID", "FILE"),
	}
	flags := cmd.Flags()
	reason := command.ReasonFlag(cmd)
	contentType := flags.String("content-type", "", "the payload's media `TYPE`; by default the present one")
	version := flags.Int("expected-version", 0, "refuse unless the payload is still at this `VERSION`")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		if strings.TrimSpace(*reason) == "" {
			return command.Misuse("edit needs --reason, which auditors will read")
		}
		data, err := submit.ReadInput(args[1], env.Stdin)
		if err != nil {
			return err
		}
		variables := apiclient.Variables{
			"id": args[0], "reason": *reason, "base64": base64.StdEncoding.EncodeToString(data), "type": remote.OrNull(*contentType),
		}
		if flags.Changed("expected-version") {
			variables["version"] = *version
		}
		return r.Apply(ctx, fmt.Sprintf("Edited job %s. It runs once it is restarted.", args[0]), `mutation($id: ID!, $base64: String!, $type: String, $version: Int, $reason: String!) {
			outcome: editJob(id: $id, payload: {base64: $base64, contentType: $type}, expectedVersion: $version, reason: $reason) { `+remote.OutcomeFields+` } }`, variables)
	})
}
