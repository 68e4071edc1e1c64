package jobs

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

// repair is a command for jobs that are chosen by id or by filter.
type repair struct {
	mutation    string // such as restartJobs
	done        string // such as Restarted
	needsReason bool
	previews    bool             // a dry run also lists the jobs that it would release
	lists       bool             // a dry run lists its jobs
	switches    map[string]*bool // further flags, by the names of the mutation's arguments
}

func repairCommand(env *command.Env, cmd *cobra.Command, verb repair) *cobra.Command {
	var filter jobFilter
	filter.addFlags(cmd.Flags())
	reason := command.ReasonFlag(cmd)
	dryRun := cmd.Flags().Bool("dry-run", false, "say what would happen, and change nothing")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, ids []string) error {
		variables := apiclient.Variables{"reason": *reason, "dryRun": *dryRun}
		switch {
		case len(ids) == 0 && filter.empty() && !remote.OrZero(verb.switches["changed"]):
			return command.Misuse("%s needs job ids, or a filter such as --state or --queue", cmd.Name())
		case len(ids) > 0 && !filter.empty():
			return command.Misuse("%s takes job ids or filters, not both", cmd.Name())
		case verb.needsReason && !*dryRun && strings.TrimSpace(*reason) == "":
			return command.Misuse("%s needs --reason, which auditors will read", cmd.Name())
		case len(ids) > 0:
			variables["ids"] = ids
		default:
			variables["filter"] = filter
		}
		var further string
		for _, name := range slices.Sorted(maps.Keys(verb.switches)) {
			further += fmt.Sprintf(", %s: %t", name, *verb.switches[name])
		}
		fields := remote.OutcomeFields
		if verb.lists && *dryRun {
			fields += " jobs { id type queue later }"
		}
		o, err := r.Change(ctx, `mutation($ids: [ID!], $filter: JobFilter, $reason: String!, $dryRun: Boolean) {
			outcome: `+verb.mutation+`(ids: $ids, filter: $filter, reason: $reason, dryRun: $dryRun`+further+`) { `+fields+` } }`, variables)
		if err != nil {
			return err
		}
		jobs := terminal.Counted(o.Changed, "job")
		if *dryRun && verb.previews && o.Changed > 0 {
			return reportPreview(ctx, r, o, variables)
		}
		if *dryRun {
			listResubmitted(r, o)
			return r.Report(o, fmt.Sprintf("Would %s %s.", cmd.Name(), jobs))
		}
		return r.Report(o, fmt.Sprintf("%s %s.", verb.done, jobs))
	})
}

func Restart(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restart [ID...]",
		Short: "Run failed, retrying or delayed jobs now",
		Long: `Run FAILED, BLACKLISTED, RETRYING or delayed jobs now, with fresh attempts.
Choose them by id or by filter.

A job that was taken back from an agent, which has since reported its success,
is left alone unless you give --again. While that agent is silent, nobody knows
whether it has run the job. If another spool or a node then starts the job before
the report comes, it runs twice.`,
		Example: `  jobledger restart 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60
  jobledger restart --state failed --type to-mes --reason "the MES is back" --dry-run`,
	}
	return repairCommand(env, cmd, repair{mutation: "restartJobs", done: "Restarted", switches: map[string]*bool{
		"again": cmd.Flags().Bool("again", false, "also run jobs that an agent has reported as done"),
	}})
}

func Cancel(env *command.Env) *cobra.Command {
	return repairCommand(env, &cobra.Command{
		Use:   "cancel [ID...]",
		Short: "End running attempts",
		Long: `End running attempts. Choose the jobs by id or by filter.

A cancelled job is FAILED, and blocks its queue until it is restarted or archived.`,
		Example: `  jobledger cancel 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60
  jobledger cancel --type report --reason "wrong month"`,
	}, repair{mutation: "cancelJobs", done: "Asked to cancel"})
}

func Archive(env *command.Env) *cobra.Command {
	return repairCommand(env, &cobra.Command{
		Use:   "archive [ID...]",
		Short: "Give jobs up, which releases their queues",
		Long: `Give unfinished jobs up, which releases their queues. Choose them by id or by filter.

A job that is running, or not yet at the head of its queue, is only flagged. It is
archived when its attempt fails or its turn comes, so nothing jumps ahead.`,
		Example: `  jobledger archive 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60 --reason "sent by mistake"
  jobledger archive --queue A000123 --state failed --reason "replaced by a later message"`,
	}, repair{mutation: "archiveJobs", done: "Archived or flagged", needsReason: true, previews: true})
}

func Resubmit(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resubmit [ID...]",
		Short: "Run finished jobs again, as copies at the end of their queues",
		Long: `Append copies of SUCCEEDED or ARCHIVED jobs to their queues, in the originals' order.

A copy runs after the messages that came later, and would undo them. So a job is
refused if a later one of its type and queue has run or will run. Jobs that are
selected together do not supersede each other.

After a change of conditions, mappings or tables, --changed picks the jobs that would now
go differently. It needs no filter, and a second run finds nothing.`,
		Example: `  jobledger resubmit 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60 --reason "the MES lost it" --with-later
  jobledger resubmit --type to-mes --created-from 2026-03-01 --reason "the MES was restored" --dry-run
  jobledger resubmit --changed --with-later --reason "the unit table was wrong"`,
	}
	return repairCommand(env, cmd, repair{mutation: "resubmitJobs", done: "Resubmitted", needsReason: true, lists: true, switches: map[string]*bool{
		"withLater":  cmd.Flags().Bool("with-later", false, "also copy the later jobs of each job's type and queue"),
		"changed":    cmd.Flags().Bool("changed", false, "only jobs that the running configuration would route or map differently"),
		"allowStale": cmd.Flags().Bool("allow-stale", false, "copy a superseded job all the same"),
	}})
}

func listResubmitted(r *remote.Client, o remote.Outcome) {
	for _, job := range o.Jobs {
		line := fmt.Sprintf("%s  %s in %s", job.ID, job.Type, job.Queue)
		if job.Later {
			line += ", as a later job"
		}
		if !r.JSON {
			fmt.Fprintln(r.Stdout, terminal.Line(line))
		}
	}
}

// reportPreview completes the dry run of an archive.
func reportPreview(ctx context.Context, r *remote.Client, o remote.Outcome, selection apiclient.Variables) error {
	data, err := remote.Query[struct{ ArchivePreview remote.ArchivePreview }](ctx, r, `query($ids: [ID!], $filter: JobFilter) {
		archivePreview(ids: $ids, filter: $filter) { archived flagged releasedCount released { id type queues } complete } }`,
		apiclient.Variables{"ids": selection["ids"], "filter": selection["filter"]})
	if err != nil {
		return err
	}
	p := &data.ArchivePreview
	o.Preview = p
	summary := "Would archive " + terminal.Counted(o.Changed, "job")
	switch {
	case !p.Complete:
		summary += ". That is too much to follow through; it releases at least "
	case p.Flagged > 0:
		summary += fmt.Sprintf(", of which %s would only be flagged for now. That releases ", terminal.Count(p.Flagged))
	default:
		summary += ". That releases "
	}
	err = r.Report(o, summary+terminal.Counted(p.ReleasedCount, "job")+".")
	for _, job := range p.Released {
		if !r.JSON {
			fmt.Fprintln(r.Stdout, " ", terminal.Line(fmt.Sprintf("%s (%s) in %s", job.ID, job.Type, strings.Join(job.Queues, ", "))))
		}
	}
	return err
}
