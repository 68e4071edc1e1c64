package jobs

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

// account is GraphQL's Account.
type account struct {
	Types   []typeAccount `json:"types"`
	Refused int64         `json:"refused"`
	AsOf    remote.AsOf   `json:"asOf"`
}

type typeAccount struct {
	Type     string `json:"type"`
	Received int64  `json:"received"`
	outcomeCounts
	Retrying int64 `json:"retrying"`
	Copies   int64 `json:"copies"`
	Refused  int64 `json:"refused"`
	Forgets  bool  `json:"forgets"`
	PassedOn []struct {
		Type       string `json:"type"`
		Count      int64  `json:"count"`
		Configured bool   `json:"configured"`
	} `json:"passedOn"`
}

func Flows(env *command.Env) *cobra.Command {
	var from, to command.TimeFlag
	cmd := &cobra.Command{
		Use:   "flows",
		Short: "Account for every job of a period, by job type",
		Long: `Show what has become of the jobs that were created in a period, by default in all time,
and what each job type passed on. For every type,

  received = succeeded + ignored + given up + failed + open

'jobs' lists the jobs behind a count, with --type and --outcome, --parent-type or --copies.`,
		Example: `  jobledger flows --created-from -24h
  jobledger jobs --created-from -24h --type to-mes --outcome failed`,
		Args: command.Arguments(),
	}
	cmd.Flags().Var(&from, "created-from", "only jobs created at or after this time")
	cmd.Flags().Var(&to, "created-to", "only jobs created before this time")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, _ []string) error {
		variables := apiclient.Variables{}
		if !from.IsZero() {
			variables["from"] = from.Time
		}
		if !to.IsZero() {
			variables["to"] = to.Time
		}
		data, err := remote.Query[struct{ Flows account }](ctx, r, `query($from: Time, $to: Time) { flows(createdFrom: $from, createdTo: $to) {
			types { type received succeeded ignored givenUp failed open retrying copies refused forgets passedOn { type count configured } }
			refused `+remote.AsOfFields+` } }`, variables)
		switch {
		case err != nil:
			return err
		case r.JSON:
			return terminal.JSON(r.Stdout, data.Flows)
		}
		return data.Flows.print(r.Stdout)
	})
}

func (a account) print(w io.Writer) error {
	table := terminal.NewTable(w, "TYPE", "RECEIVED", "SUCCEEDED", "IGNORED", "GIVEN UP", "FAILED", "OPEN", "PASSED ON", "REMARK")
	for _, t := range a.Types {
		row := []string{t.Type}
		for _, n := range []int64{t.Received, t.Succeeded, t.Ignored, t.GivenUp, t.Failed, t.Open} {
			row = append(row, terminal.Count(n))
		}
		var routes []string
		for _, next := range t.PassedOn {
			routes = append(routes, terminal.Count(next.Count)+" to "+next.Type)
		}
		table.Row(append(row, strings.Join(routes, ", "), t.remark())...)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	var notes string
	if a.Refused > 0 {
		notes += fmt.Sprintf("Beside these, %s made no job. 'jobledger refused list' says why.\n", terminal.Counted(a.Refused, "refused message"))
	}
	if warning := a.AsOf.Warning(); warning != "" {
		notes += terminal.Line(warning) + "\n"
	}
	_, err := io.WriteString(w, notes)
	return err
}

func (t typeAccount) remark() string {
	var parts []string
	for i, n := range []int64{t.Retrying, t.Copies, t.Refused} {
		if n > 0 {
			parts = append(parts, terminal.Count(n)+" "+[]string{"retrying", "resubmitted", "refused"}[i])
		}
	}
	if t.Forgets {
		parts = append(parts, "forgotten jobs are not counted")
	}
	return strings.Join(parts, ", ")
}
