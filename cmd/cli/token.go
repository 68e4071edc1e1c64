package cli

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/auth"
)

func tokenCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "token",
		Short:   "Create, list and revoke tokens",
		Example: "  jobledger token create sap --role submitter\n  jobledger token list",
	}
	cmd.AddCommand(tokenCreateCommand(a), tokenListCommand(a), tokenRevokeCommand(a))
	return cmd
}

func tokenCreateCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "create NAME --role ROLE",
		Short: "Make a token and print it; it cannot be shown again",
		Long: `Make a token and print it; it cannot be shown again. NAME is the actor on every event
that the token causes.

  submitter  submits
  viewer     reads all but payloads, results, logs and errors' whole texts
  auditor    reads all
  operator   also submits, repairs and pauses
  admin      does everything
  agent      speaks for one agent: that of its own NAME, or the one given with --agent`,
		Example: `  export JOBLEDGER_TOKEN=$(jobledger token create ann --role admin)
  jobledger token create sap --role submitter --types SAP-I-01 --database postgres://db/jobs
  jobledger token create plant-7-renewed --role agent --agent plant-7`,
		Args: arguments("NAME"),
	}
	roleName := cmd.Flags().String("role", "", "the token's `ROLE`")
	types := cmd.Flags().StringSlice("types", nil, "limit it to this `LIST` of job types")
	agent := cmd.Flags().String("agent", "", "the `AGENT` that a token with the role agent speaks for; by default its NAME")
	_ = cmd.MarkFlagRequired("role") // the flag exists
	return a.onDatabase(cmd, slog.LevelWarn, func(ctx context.Context, in *installation, args []string) error {
		role, err := auth.ParseRole(*roleName)
		if err != nil {
			return misuseError{err}
		}
		if cmd.Flags().Changed("types") && len(*types) == 0 {
			return misuse("--types is empty. Leave it out for a token that covers all job types")
		}
		holder := auth.Principal{Name: args[0], Role: role, Types: *types}
		if cmd.Flags().Changed("agent") {
			if role != auth.Agent {
				return misuse("--agent goes only with --role agent")
			}
			holder.Agents = []string{*agent}
		}
		if in.hasNoData() {
			a.note("Setting up a new database under %s. The token is for nodes with that --data.", in.config.Data)
		}
		tokens, err := in.openTokens(ctx)
		if err != nil {
			return err
		}
		secret, err := tokens.Create(ctx, holder)
		if err == nil {
			_, err = fmt.Fprintln(a.stdout, secret)
		}
		return err
	})
}

type tokenView struct {
	Name      string    `json:"name"`
	Role      auth.Role `json:"role"`
	Types     []string  `json:"types,omitempty"`
	Agents    []string  `json:"agents,omitempty"`
	CreatedAt time.Time `json:"createdAt"`
	RevokedAt time.Time `json:"revokedAt,omitzero"`
}

func tokenListCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the tokens, revoked ones too",
		Example: "  jobledger token list --data /var/lib/jobledger",
		Args:    arguments(),
	}
	json := cmd.Flags().Bool("json", false, "print JSON")
	return a.onDatabase(cmd, slog.LevelWarn, func(ctx context.Context, in *installation, _ []string) error {
		tokens, err := in.openExistingTokens(ctx)
		if err != nil {
			return err
		}
		all, err := tokens.List(ctx)
		if err != nil {
			return err
		}
		var views []tokenView
		for _, t := range all {
			views = append(views, tokenView{t.Name, t.Role, t.Types, t.Agents, t.CreatedAt, t.RevokedAt})
		}
		a.noteLength("tokens", len(views), false)
		return writeAll(newList(a.stdout, *json, []string{"NAME", "ROLE", "TYPES", "CREATED", "REVOKED"}, func(t tokenView) []string {
			types := "all"
			if len(t.Types) > 0 {
				types = strings.Join(t.Types, ",")
			}
			role := string(t.Role)
			if len(t.Agents) > 0 {
				role += " for " + strings.Join(t.Agents, ",")
			}
			return []string{t.Name, role, types, terminal.Time(t.CreatedAt), terminal.Time(t.RevokedAt)}
		}), views)
	})
}

func tokenRevokeCommand(a *commandLine) *cobra.Command {
	return a.onDatabase(&cobra.Command{
		Use:     "revoke NAME",
		Short:   "End a token, within a second on every node",
		Example: "  jobledger token revoke sap",
		Args:    arguments("NAME"),
	}, slog.LevelWarn, func(ctx context.Context, in *installation, args []string) error {
		tokens, err := in.openExistingTokens(ctx)
		if err != nil {
			return err
		}
		if err := tokens.Revoke(ctx, args[0]); err != nil {
			return err
		}
		a.note("Revoked %s.", args[0])
		return nil
	})
}

func (in *installation) openExistingTokens(ctx context.Context) (*auth.Tokens, error) {
	if in.hasNoData() {
		return nil, fmt.Errorf("there is no database under %s. Give the same --data, --database or --config as to serve", in.config.Data)
	}
	return in.openTokens(ctx)
}

// openTokens needs no ledger, so tokens can be managed while that is away.
func (in *installation) openTokens(ctx context.Context) (*auth.Tokens, error) {
	url, err := in.databaseURL(ctx)
	if err != nil {
		return nil, err
	}
	db, err := postgres.Open(ctx, postgres.Options{URL: url, Logger: in.logger})
	if err != nil {
		return nil, err
	}
	in.onClose(func() error { db.Close(); return nil })
	return auth.OpenTokens(ctx, db.Pool())
}
