package operate

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
)

const switchUsage = "orchestrator|poller|executor [--node NODE] | queue QUEUE | type TYPE | resource RESOURCE"

func Pause(env *command.Env) *cobra.Command {
	return switchCommand(env, "Paused", &cobra.Command{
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
func switchCommand(env *command.Env, done string, cmd *cobra.Command) *cobra.Command {
	var node command.NonEmpty
	cmd.Flags().Var(&node, "node", "only on this `NODE`")
	reason := command.ReasonFlag(cmd)
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		s, err := parseSwitch(args, string(node))
		if err != nil {
			return err
		}
		o, err := SetSwitch(ctx, r, cmd.Name(), s, *reason)
		if err != nil {
			return err
		}
		return r.Report(o, fmt.Sprintf("%s %s.", done, s))
	})
}

func SetSwitch(ctx context.Context, r *remote.Client, mutation string, s domain.Switch, reason string) (remote.Outcome, error) {
	return r.Change(ctx, `mutation($what: Pausable!, $name: String, $reason: String) {
		outcome: `+mutation+`(what: $what, name: $name, reason: $reason) { `+remote.OutcomeFields+` } }`,
		apiclient.Variables{"what": s.What, "name": remote.OrNull(s.Name), "reason": remote.OrNull(reason)})
}

func parseSwitch(args []string, node string) (domain.Switch, error) {
	if len(args) > 0 {
		switch what := domain.Pausable(strings.ToUpper(args[0])); what {
		case domain.Orchestrator, domain.Poller, domain.Executor:
			if len(args) > 1 {
				return domain.Switch{}, command.Misuse("%s takes no name; for one node, write --node %s", args[0], args[1])
			}
			return domain.Switch{What: what, Name: node}, nil
		case domain.PausedQueue, domain.PausedType, domain.PausedResource:
			if len(args) != 2 || node != "" {
				return domain.Switch{}, command.Misuse("%s takes one name, and no --node", args[0])
			}
			return domain.Switch{What: what, Name: args[1]}, nil
		}
	}
	return domain.Switch{}, command.Misuse("name one of: %s", switchUsage)
}

func Resume(env *command.Env) *cobra.Command {
	return switchCommand(env, "Resumed", &cobra.Command{
		Use:   "resume " + switchUsage,
		Short: "End a pause",
		Long:  "End a pause. 'jobledger status' lists the pauses in force.",
		Example: `  jobledger resume executor --node plant-2
  jobledger resume queue A000123`,
	})
}
