package setup

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/auth"
)

func TokenCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "token",
		Short:   "Create, list and revoke tokens",
		Example: "  jobledger token create sap --role submitter\n  jobledger token list",
	}
	cmd.AddCommand(tokenCreateCommand(env), tokenListCommand(env), tokenRevokeCommand(env))
	return cmd
}

func tokenCreateCommand(env *command.Env) *cobra.Command {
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
		Args: command.Arguments("NAME"),
	}
	roleName := cmd.Flags().String("role", "", "the token's `ROLE`")
	types := cmd.Flags().StringSlice("types", nil, "limit it to this `LIST` of job types")
	agent := cmd.Flags().String("agent", "", "the `AGENT` that a token with the role agent speaks for; by default its NAME")
	reason := command.ReasonFlag(cmd)
	_ = cmd.MarkFlagRequired("role") // the flag exists
	return onDatabase(env, cmd, func(ctx context.Context, in *Installation, args []string) error {
		role, err := auth.ParseRole(*roleName)
		if err != nil {
			return command.Misuse("%w", err)
		}
		if cmd.Flags().Changed("types") && len(*types) == 0 {
			return command.Misuse("--types is empty. Leave it out for a token that covers all job types")
		}
		holder := auth.Principal{Name: args[0], Role: role, Types: *types}
		if cmd.Flags().Changed("agent") {
			if role != auth.Agent {
				return command.Misuse("--agent goes only with --role agent")
			}
			holder.Agents = []string{*agent}
		}
		if in.HasNoData() {
			env.Note("Setting up a new database under %s. The token is for nodes with that --data.", in.Config.Data)
		}
		tokens, err := in.openTokens(ctx)
		if err != nil {
			return err
		}
		secret, err := tokens.Create(ctx, holder, domain.Request{Actor: auth.LocalActor(), Reason: *reason})
		if err != nil {
			return err
		}
		return env.Print(map[string]string{"name": holder.Name, "token": secret}, secret)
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

func tokenListCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the tokens, revoked ones too",
		Example: "  jobledger token list --data /var/lib/jobledger",
		Args:    command.Arguments(),
	}
	return onDatabase(env, cmd, func(ctx context.Context, in *Installation, _ []string) error {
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
		env.NoteLength("tokens", len(views), false)
		return terminal.WriteAll(terminal.NewList(env.Stdout, env.JSON, []string{"NAME", "ROLE", "TYPES", "CREATED", "REVOKED"}, func(t tokenView) []string {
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

func tokenRevokeCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "revoke NAME",
		Short:   "End a token, within a second on every node",
		Example: "  jobledger token revoke sap",
		Args:    command.Arguments("NAME"),
	}
	reason := command.ReasonFlag(cmd)
	return onDatabase(env, cmd, func(ctx context.Context, in *Installation, args []string) error {
		tokens, err := in.openExistingTokens(ctx)
		if err != nil {
			return err
		}
		if err := tokens.Revoke(ctx, args[0], domain.Request{Actor: auth.LocalActor(), Reason: *reason}); err != nil {
			return err
		}
		return env.Done(map[string]string{"revoked": args[0]}, "Revoked %s.", args[0])
	})
}

func (in *Installation) openExistingTokens(ctx context.Context) (*auth.Tokens, error) {
	if in.HasNoData() {
		return nil, fmt.Errorf("there is no database under %s. Give the same --data, --database or --config as to serve", in.Config.Data)
	}
	return in.openTokens(ctx)
}

// openTokens needs no ledger, so tokens can be managed while that is away. Nodes carry what was done into it.
func (in *Installation) openTokens(ctx context.Context) (*auth.Tokens, error) {
	url, err := in.DatabaseURL(ctx)
	if err != nil {
		return nil, err
	}
	db, err := postgres.Open(ctx, postgres.Options{URL: url, Migrations: app.Migrations(), Logger: in.Logger})
	if err != nil {
		return nil, err
	}
	in.OnClose(func() error { db.Close(); return nil })
	return auth.NewTokens(db.Pool()), nil
}
