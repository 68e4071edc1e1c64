package submit

import (
	"context"
	"encoding/base64"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
)

const submitRefusedMutation = `
	mutation($id: ID!, $payload: PayloadInput, $type: String, $queues: [String!], $dependsOn: [ID!], $runAt: Time,
		$priority: Priority, $key: String, $allowStale: Boolean, $reason: String) {
		submitRefusedMessage(id: $id, payload: $payload, type: $type, queues: $queues, dependsOn: $dependsOn, runAt: $runAt,
			priority: $priority, idempotencyKey: $key, allowStale: $allowStale, reason: $reason) { jobs { id queue duplicate } position } }`

// startFlag is a time, or "now". That is the zero time, so that the same command again is the same submission.
type startFlag struct{ command.TimeFlag }

func (s *startFlag) Set(text string) error {
	if text == "now" {
		s.Time = time.Time{}
		return nil
	}
	return s.TimeFlag.Set(text)
}

func refusedSubmitCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use: "submit ID [FILE]", Short: "Submit a refused message, as it is or with a mended payload",
		Long: `Submit a refused message, as it is or with a mended payload; - is standard input.
Its jobs join the ends of their queues. The same command again makes no second job.

A message is refused again if a later one of its type and queue has become a job, since
it would undo that one. Submit the messages of one queue from the oldest to the newest.`,
		Example: `  jobledger refused submit ID mended.xml --reason "added the material number"
  jobledger refused submit ID --type SAP-I-01`,
		Args: cobra.RangeArgs(1, 2),
	}
	flags := cmd.Flags()
	jobType := flags.String("type", "", "the job `TYPE`, instead of the message's")
	queues := flags.StringArray("queue", nil, "a `QUEUE`, instead of the message's; repeatable")
	dependsOn := flags.StringArray("depends-on", nil, "a job's `ID` to wait for, or none, instead of the message's; repeatable")
	var runAt startFlag
	flags.Var(&runAt, "run-at", "the `TIME` to wait for, or now, instead of the message's")
	var priority domain.Priority
	flags.Func("priority", "the `PRIORITY`, instead of the message's: high, normal or low", func(text string) error {
		return priority.UnmarshalText([]byte(text))
	})
	key := flags.String("key", "", "the idempotency `KEY`, instead of the message's")
	contentType := flags.String("content-type", "", "the media `TYPE` of FILE, instead of the message's")
	allowStale := flags.Bool("allow-stale", false, "submit a superseded message all the same")
	reason := command.ReasonFlag(cmd)
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		variables := apiclient.Variables{
			"id": args[0], "type": remote.OrNull(*jobType), "queues": *queues, "key": remote.OrNull(*key), "allowStale": *allowStale, "reason": remote.OrNull(*reason),
		}
		variables["priority"] = remote.OrNull(strings.ToUpper(priority.String()))
		if flags.Changed("run-at") {
			variables["runAt"] = runAt.Time
		}
		if flags.Changed("depends-on") {
			variables["dependsOn"] = slices.DeleteFunc(*dependsOn, func(id string) bool { return id == "none" })
		}
		if len(args) > 1 {
			data, err := ReadInput(args[1], env.Stdin)
			if err != nil {
				return err
			}
			variables["payload"] = map[string]string{"base64": base64.StdEncoding.EncodeToString(data), "contentType": *contentType}
		} else if *contentType != "" {
			return command.Misuse("--content-type goes with a FILE")
		}
		data, err := remote.Mutate[struct{ SubmitRefusedMessage apiclient.Receipt }](ctx, r, submitRefusedMutation, variables)
		if err != nil {
			return err
		}
		return printSubmitted(ctx, r, data.SubmitRefusedMessage)
	})
}

func printSubmitted(ctx context.Context, r *remote.Client, receipt apiclient.Receipt) error {
	r.Position = receipt.Position
	r.CatchUp(ctx)
	if r.JSON {
		return terminal.JSON(r.Stdout, receipt)
	}
	table := terminal.NewTable(r.Stdout, "JOB", "QUEUE", "OUTCOME")
	for _, job := range receipt.Jobs {
		outcome := "created"
		if job.Duplicate {
			outcome = "duplicate"
		}
		table.Row(job.ID, job.Queue, outcome)
	}
	return table.Flush()
}
