package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

// repair is a command for jobs that are chosen by id or by filter.
type repair struct {
	mutation    string // such as restartJobs
	done        string // such as Restarted
	needsReason bool
	switches    map[string]*bool // further flags, by the names of the mutation's arguments
}

func (a *commandLine) repairCommand(cmd *cobra.Command, verb repair) *cobra.Command {
	var filter jobFilter
	cmd.GroupID = groupChange
	filter.addFlags(cmd.Flags())
	reason := cmd.Flags().String("reason", "", "why, in a `TEXT` that stays in the history")
	dryRun := cmd.Flags().Bool("dry-run", false, "say what would happen, and change nothing")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, ids []string) error {
		variables := apicall.Variables{"reason": *reason, "dryRun": *dryRun}
		switch {
		case len(ids) == 0 && filter.empty():
			return misuse("%s needs job ids, or a filter such as --state or --queue", cmd.Name())
		case len(ids) > 0 && !filter.empty():
			return misuse("%s takes job ids or filters, not both", cmd.Name())
		case verb.needsReason && !*dryRun && strings.TrimSpace(*reason) == "":
			return misuse("%s needs --reason, which auditors will read", cmd.Name())
		case len(ids) > 0:
			variables["ids"] = ids
		default:
			variables["filter"] = filter
		}
		var further string
		for _, name := range slices.Sorted(maps.Keys(verb.switches)) {
			further += fmt.Sprintf(", %s: %t", name, *verb.switches[name])
		}
		o, err := r.command(ctx, `mutation($ids: [ID!], $filter: JobFilter, $reason: String!, $dryRun: Boolean) {
			outcome: `+verb.mutation+`(ids: $ids, filter: $filter, reason: $reason, dryRun: $dryRun`+further+`) { `+outcomeFields+` } }`, variables)
		if err != nil {
			return err
		}
		jobs := terminal.Counted(o.Changed, "job")
		if *dryRun && verb.mutation == "archiveJobs" && o.Changed > 0 {
			return r.reportPreview(ctx, o, variables)
		}
		if *dryRun {
			return r.report(o, fmt.Sprintf("Would %s %s.", cmd.Name(), jobs))
		}
		return r.report(o, fmt.Sprintf("%s %s.", verb.done, jobs))
	})
}
