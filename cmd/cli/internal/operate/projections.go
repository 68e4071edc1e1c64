package operate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

func Projections(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "projections",
		Short:   "List and rebuild the read models",
		Example: "  jobledger projections list\n  jobledger projections rebuild --all",
	}
	list := projectionList.command(env, &cobra.Command{
		Use:     "list",
		Short:   "Show each read model's position, lag and error",
		Example: "  jobledger projections list --json",
	})
	cmd.AddCommand(list, projectionsRebuildCommand(env))
	return cmd
}

// rebuildTimeout is how long a rebuild may stand still while its projection shows an error.
const rebuildTimeout = 10 * time.Second

type projectionView struct {
	Name            string  `json:"name"`
	Position        *string `json:"position"`
	LagSeconds      float64 `json:"lagSeconds"`
	Rebuilding      bool    `json:"rebuilding"`
	RebuildProgress float64 `json:"rebuildProgress"`
	Generation      int     `json:"generation"`
	Stopped         bool    `json:"stopped"`
	Error           *string `json:"error"`
}

var projectionList = listing[projectionView]{
	plural: "projections", field: "projections",
	selection: "name position lagSeconds rebuilding rebuildProgress generation stopped error",
	header:    []string{"PROJECTION", "POSITION", "LAG", "STATUS"},
	row:       projectionView.row,
}

func (p projectionView) row() []string {
	status := "live"
	if p.Rebuilding {
		status = fmt.Sprintf("rebuilding, %.0f%%", 100*p.RebuildProgress)
	}
	if p.Error != nil {
		status = "failing: " + *p.Error
		if !p.Stopped {
			status = "live, but its rebuild is " + status
		}
	}
	return []string{p.Name, remote.OrZero(p.Position), fmt.Sprintf("%.1f s", p.LagSeconds), status}
}

func projectionsRebuildCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rebuild NAME|--all",
		Short: "Build a read model again from the log, and wait for it",
		Long: `Build a read model again from the log, beside the live one, and wait until they are swapped.
Jobs and queries carry on. The rebuild runs on the cluster, and goes on if this command is ended.`,
		Example: "  jobledger projections rebuild jobs\n  jobledger projections rebuild --all",
	}
	all := cmd.Flags().Bool("all", false, "rebuild every read model, one after another")
	reason := command.ReasonFlag(cmd)
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		if len(args) > 1 || *all == (len(args) == 1) {
			return command.Misuse("rebuild needs one name, or --all")
		}
		listed, err := projectionList.fetch(ctx, r)
		if err != nil {
			return err
		}
		var names []string
		var rebuilt []projectionView
		for _, p := range listed {
			names = append(names, p.Name)
			if *all || p.Name == args[0] {
				if p, err = rebuild(ctx, r, p, *reason); err != nil {
					return err
				}
				rebuilt = append(rebuilt, p)
			}
		}
		if len(rebuilt) == 0 && !*all {
			return fmt.Errorf("there is no projection %q; there are: %s", args[0], strings.Join(names, ", "))
		}
		return projectionList.write(env.Stdout, r.JSON, rebuilt)
	})
}

func projection(ctx context.Context, r *remote.Client, name string) (projectionView, error) {
	listed, err := projectionList.fetch(ctx, r)
	if err != nil {
		return projectionView{}, err
	}
	i := slices.IndexFunc(listed, func(p projectionView) bool { return p.Name == name })
	if i < 0 {
		return projectionView{}, fmt.Errorf("the projection %s no longer exists", name)
	}
	return listed[i], nil
}

// rebuild returns once the projection has a later generation than before. Projections
// that share their tables get theirs together, and are rebuilt only once.
func rebuild(ctx context.Context, r *remote.Client, before projectionView, reason string) (now projectionView, err error) {
	if now, err = projection(ctx, r, before.Name); err != nil || now.Generation > before.Generation {
		return now, err
	}
	_, err = remote.Mutate[struct{}](ctx, r, `mutation($name: String!, $reason: String) { rebuildProjection(name: $name, reason: $reason) { name } }`,
		apiclient.Variables{"name": before.Name, "reason": reason})
	if err != nil {
		return now, err
	}
	progress := terminal.NewProgress(r.Stderr, "Rebuilding "+before.Name)
	defer progress.Close()
	share, movedAt := 0.0, time.Now()
	err = remote.Poll(ctx, func() (_ bool, err error) {
		if now, err = projection(ctx, r, before.Name); err != nil {
			return false, err
		}
		if now.Generation > before.Generation && !now.Rebuilding {
			progress.SetShare(1)
			return true, nil
		}
		if now.RebuildProgress > share {
			share, movedAt = now.RebuildProgress, time.Now()
		}
		// The error may be that of the live tables, which the rebuild is to replace.
		if now.Error != nil && time.Since(movedAt) > rebuildTimeout {
			return false, fmt.Errorf("the rebuild of %s has stopped: %s", now.Name, *now.Error)
		}
		progress.SetShare(share)
		return false, nil
	})
	return now, err
}
