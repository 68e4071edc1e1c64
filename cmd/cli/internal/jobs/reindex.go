package jobs

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

// maxListed bounds the unreadable jobs in the JSON. Standard error names them all.
const maxListed = 1000

type unreadableJob struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// reindexed adds up the calls of a reindexing.
type reindexed struct {
	Examined        int64           `json:"examined"`
	Changed         int64           `json:"changed"`
	UnreadableCount int64           `json:"unreadableCount"`
	Unreadable      []unreadableJob `json:"unreadable"`
}

func Reindex(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reindex TYPE",
		Short: "Apply today's attributes to stored jobs",
		Long: `Give the stored jobs of a type, and all that followed from them, the attributes that
they would get today. Jobs in cold storage are read from there.

Nothing is written for a job whose attributes stay the same, so it can be repeated.
If it is interrupted, it names the position with which --after goes on.`,
		Example: `  jobledger reindex SAP-I-01 --reason "find materials by plant"`,
		Args:    command.Arguments("TYPE"),
	}
	var after command.NonEmpty
	cmd.Flags().Var(&after, "after", "go on after this `POSITION`")
	reason := command.ReasonFlag(cmd)
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		ctx, release := env.UntilSignal(ctx)
		defer release()
		total := reindexed{Unreadable: []unreadableJob{}}
		if err := total.run(ctx, r, args[0], *reason, string(after)); err != nil {
			return err
		}
		err := r.Print(total, fmt.Sprintf("Examined %s and changed the attributes of %s.", terminal.Counted(total.Examined, "job"), terminal.Count(total.Changed)))
		if err == nil && total.UnreadableCount > 0 {
			err = fmt.Errorf("%s could not be read. Mend the cause, and run it again", terminal.Counted(total.UnreadableCount, "job"))
		}
		return err
	})
}

func (total *reindexed) run(ctx context.Context, r *remote.Client, jobType, reason, after string) error {
	progress := terminal.NewProgress(r.Stderr, "Reindexing")
	defer progress.Close()
	for {
		data, err := remote.Mutate[struct {
			Step struct {
				Examined, Changed int64
				Refused           []unreadableJob
				Next              string
				Share             float64
			}
		}](ctx, r, `mutation($type: String!, $after: Position, $reason: String) {
			step: reindexJobs(type: $type, after: $after, reason: $reason) { examined changed refused { id reason } next share } }`,
			apiclient.Variables{"type": jobType, "after": remote.OrNull(after), "reason": reason})
		if err != nil && after != "" && (total.Examined > 0 || ctx.Err() != nil) {
			return fmt.Errorf("%w\nAll jobs up to the position %s are done. Add --after %[2]s to go on from there", err, after)
		}
		if err != nil {
			return err
		}
		step := data.Step
		total.Examined += step.Examined
		total.Changed += step.Changed
		for _, job := range step.Refused {
			progress.Close()
			r.Note("%s", job.Reason)
			total.UnreadableCount++
			if total.UnreadableCount <= maxListed {
				total.Unreadable = append(total.Unreadable, job)
			}
		}
		progress.SetShare(step.Share)
		after = step.Next
		if after == "" {
			return nil
		}
	}
}
