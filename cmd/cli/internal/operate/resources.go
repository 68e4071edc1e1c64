package operate

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

type resourceView struct {
	Name            string   `json:"name"`
	Concurrency     *int     `json:"concurrency"`
	Rate            *string  `json:"rate"`
	Overridden      bool     `json:"overridden"`
	Paused          bool     `json:"paused"`
	Outage          *string  `json:"outage"`
	InUse           int      `json:"inUse"`
	HeldByDeadNodes int      `json:"heldByDeadNodes"`
	Contended       bool     `json:"contended"`
	JobTypes        []string `json:"jobTypes"`
}

var resourceList = listing[resourceView]{
	plural: "resources", field: "resources",
	selection: "name concurrency rate overridden paused outage inUse heldByDeadNodes contended jobTypes",
	header:    []string{"RESOURCE", "IN USE", "RATE", "JOB TYPES", "NOTES"},
	row:       resourceView.row,
}

func (r resourceView) row() []string {
	inUse := strconv.Itoa(r.InUse)
	if r.Concurrency != nil {
		inUse += " of " + strconv.Itoa(*r.Concurrency)
	}
	var notes []string
	for _, note := range []struct {
		applies bool
		text    string
	}{
		{r.Paused, "paused"}, {r.Outage != nil, "unavailable: " + terminal.Shorten(remote.OrZero(r.Outage), remote.CellLimit)},
		{r.Contended, "jobs wait"}, {r.Overridden, "set by an operator"},
		{r.HeldByDeadNodes > 0, fmt.Sprintf("%d held by dead nodes", r.HeldByDeadNodes)},
	} {
		if note.applies {
			notes = append(notes, note.text)
		}
	}
	return []string{r.Name, inUse, cmp.Or(remote.OrZero(r.Rate), "any"), strings.Join(r.JobTypes, ", "), strings.Join(notes, ", ")}
}

func Resources(env *command.Env) *cobra.Command {
	return resourceList.command(env, &cobra.Command{
		Use: "resources", Short: "List the resources, their limits and their use",
		Example: "  jobledger resources",
	})
}

func Limit(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use: "limit RESOURCE", Short: "Change a resource's limit while the cluster runs", Args: command.Arguments("RESOURCE"),
		Long: `Change a resource's limit while the cluster runs. A part that you do not name stays as it is.
The change outlasts restarts, and the configuration file, until --reset.`,
		Example: `  jobledger limit mes --concurrency 1 --rate 10/s --reason "the MES is struggling"
  jobledger limit mes --rate none
  jobledger limit mes --reset`,
	}
	var concurrency, rate command.NonEmpty
	cmd.Flags().Var(&concurrency, "concurrency", "how many jobs may use it at once: a `NUMBER`, or none")
	cmd.Flags().Var(&rate, "rate", "how many may start: a `RATE` such as 100/s, or none")
	reset := cmd.Flags().Bool("reset", false, "return to the configured limit")
	reason := command.ReasonFlag(cmd)
	cmd.MarkFlagsOneRequired("concurrency", "rate", "reset")
	cmd.MarkFlagsMutuallyExclusive("concurrency", "reset")
	cmd.MarkFlagsMutuallyExclusive("rate", "reset")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		variables := apiclient.Variables{"name": args[0], "reason": remote.OrNull(*reason)}
		document := `mutation($name: String!, $reason: String) { outcome: resetResource(name: $name, reason: $reason)`
		if !*reset {
			document = `mutation($name: String!, $reason: String, $concurrency: Int, $rate: String, $expected: ExpectedLimit) {
				outcome: limitResource(name: $name, reason: $reason, concurrency: $concurrency, rate: $rate, expected: $expected)`
			if err := newLimit(ctx, r, args[0], string(concurrency), string(rate), variables); err != nil {
				return err
			}
		}
		return r.Apply(ctx, fmt.Sprintf("Changed the limit of resource %q.", args[0]), document+` { `+remote.OutcomeFields+` } }`, variables)
	})
}

// newLimit sets the variables to the present limit with the flags' changes. The change is on
// condition that this limit is still in force, so that it undoes nobody else's.
func newLimit(ctx context.Context, r *remote.Client, name, concurrency, rate string, variables apiclient.Variables) error {
	const none = "none"
	number, err := strconv.Atoi(concurrency)
	if err != nil && concurrency != "" && concurrency != none {
		return command.Misuse("--concurrency takes a number or %s, not %q", none, concurrency)
	}
	listed, err := resourceList.fetch(ctx, r)
	for _, present := range listed {
		if present.Name == name {
			variables["concurrency"], variables["rate"] = present.Concurrency, present.Rate
			variables["expected"] = apiclient.Variables{"overridden": present.Overridden, "concurrency": present.Concurrency, "rate": present.Rate}
		}
	}
	if concurrency == none {
		delete(variables, "concurrency")
	} else if concurrency != "" {
		variables["concurrency"] = number
	}
	if rate == none {
		delete(variables, "rate")
	} else if rate != "" {
		variables["rate"] = rate
	}
	return err
}
