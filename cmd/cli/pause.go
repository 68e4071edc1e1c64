package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

const switchUsage = "orchestrator|poller|executor [--node NODE] | queue QUEUE | type TYPE | resource RESOURCE"

func pauseCommand(a *commandLine) *cobra.Command {
	return a.switchCommand("Paused", &cobra.Command{
		Use:   "pause " + switchUsage,
		Short: "Hold work until it is resumed",
		Long: `Hold work until it is resumed. Running jobs finish, and submissions are still taken.

With the orchestrator paused, new jobs stay CREATED. With the poller or the executor
paused, they stay DISPATCHED. A node paused by name hands its queues to the others.`,
		Example: `  jobledger pause executor --node plant-2 --reason "kernel update"
  jobledger pause queue A000123
  jobledger pause type to-mes`,
	})
}

// switchCommand completes pause or resume, whose name is also that of its mutation.
func (a *commandLine) switchCommand(done string, cmd *cobra.Command) *cobra.Command {
	var node nonEmpty
	cmd.Flags().Var(&node, "node", "only on this `NODE`")
	reason := cmd.Flags().String("reason", "", "why, in a `TEXT` that stays in the history")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, args []string) error {
		s, err := parseSwitch(args, string(node))
		if err != nil {
			return err
		}
		o, err := r.throw(ctx, cmd.Name(), s, *reason)
		if err != nil {
			return err
		}
		return r.report(o, fmt.Sprintf("%s %s.", done, s))
	})
}

func (r *remote) throw(ctx context.Context, mutation string, s domain.Switch, reason string) (outcome, error) {
	return r.command(ctx, `mutation($what: Pausable!, $name: String, $reason: String) {
		outcome: `+mutation+`(what: $what, name: $name, reason: $reason) { `+outcomeFields+` } }`,
		apicall.Variables{"what": s.What, "name": orNull(s.Name), "reason": orNull(reason)})
}

func parseSwitch(args []string, node string) (domain.Switch, error) {
	if len(args) > 0 {
		switch what := domain.Pausable(strings.ToUpper(args[0])); what {
		case domain.Orchestrator, domain.Poller, domain.Executor:
			if len(args) > 1 {
				return domain.Switch{}, misuse("%s takes no name; for one node, write --node %s", args[0], args[1])
			}
			return domain.Switch{What: what, Name: node}, nil
		case domain.PausedQueue, domain.PausedType, domain.PausedResource:
			if len(args) != 2 || node != "" {
				return domain.Switch{}, misuse("%s takes one name, and no --node", args[0])
			}
			return domain.Switch{What: what, Name: args[1]}, nil
		}
	}
	return domain.Switch{}, misuse("name one of: %s", switchUsage)
}

func resumeCommand(a *commandLine) *cobra.Command {
	return a.switchCommand("Resumed", &cobra.Command{
		Use:   "resume " + switchUsage,
		Short: "End a pause",
		Long:  "End a pause. 'jobledger status' lists the pauses in force.",
		Example: `  jobledger resume executor --node plant-2
  jobledger resume queue A000123`,
	})
}
