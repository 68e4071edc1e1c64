// Package submit has the commands that submit files, and those that mend and submit refused messages.
package submit

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

type submittedView struct {
	apiclient.Submitted
	File string `json:"file"`
}

func Command(env *command.Env) *cobra.Command {
	var model apiclient.Submission
	var runAt command.TimeFlag
	var wait bool
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:   "submit TYPE FILE...",
		Short: "Submit files as jobs, in order",
		Long: `Submit files as jobs, in the order given. "-" is standard input. A folder means
its files by name (9.xml before 10.xml), without hidden files and subfolders.

A file that is refused stops the rest, so that no message overtakes it.
With --key, the same command can be run again: what got through is not doubled.`,
		Example: `  jobledger submit SAP-I-01 material.xml --wait
  jobledger submit SAP-I-01 inbox/ --key migration-7
  echo '{"order": 42}' | jobledger submit to-mes - --queue order-42 --run-at +10m`,
		Args: command.Arguments("TYPE", "FILE..."),
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&model.Queues, "queue", nil, "a `QUEUE` for the jobs, beside the one that their type works out; repeatable")
	flags.StringSliceVar(&model.DependsOn, "depends-on", nil, "run only after the job with this `ID` has finished; repeatable")
	flags.Var((*command.NonEmpty)(&model.Key), "key", "an idempotency `KEY`; with a folder or several files, each gets KEY/its-name")
	flags.Var(&runAt, "run-at", "run no earlier than this")
	flags.Func("priority", "the jobs' `PRIORITY`: high, normal or low; by default their type's", func(text string) error {
		return model.Priority.UnmarshalText([]byte(text))
	})
	flags.StringVar(&model.ContentType, "content-type", "", "the payloads' media `TYPE`; by default it follows the file's extension")
	flags.BoolVar(&wait, "wait", false, "wait until the jobs have succeeded; fail if one fails, or is stuck behind one that has")
	flags.DurationVar(&timeout, "timeout", 0, "with --wait, give up after this `DURATION`")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		if timeout != 0 && !wait {
			return command.Misuse("--timeout needs --wait")
		}
		model.Type, model.RunAt = args[0], runAt.Time
		inputs, err := listInputs(args[1:], model.Key)
		if err != nil {
			return err
		}
		for i, id := range model.DependsOn {
			if model.DependsOn[i], err = r.WholeID(ctx, id); err != nil {
				return fmt.Errorf("--depends-on: %w", err)
			}
		}
		jobs, err := submitAll(ctx, r, model, inputs)
		r.CatchUp(ctx)
		if err != nil || !wait {
			return err
		}
		if timeout != 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf("gave up waiting after %s; the jobs stay submitted", timeout))
			defer cancel()
		}
		return awaitJobs(ctx, r, jobs, model.DependsOn)
	})
}

// submitAll prints every job that was made, also when a later file is refused.
func submitAll(ctx context.Context, r *remote.Client, model apiclient.Submission, inputs []input) (jobs []submittedView, err error) {
	table := terminal.NewTable(r.Stdout, "ID", "QUEUE", "FILE", "REMARK")
	flushed := time.Now()
	for i, in := range inputs {
		receipt, refusal := submitOne(ctx, r, model, in)
		if refusal != nil {
			err = fmt.Errorf("%s: %w", in, refusal)
			if rest := len(inputs) - i - 1; rest > 0 {
				err = fmt.Errorf("%w\nTo keep the order, %s after it went unsent, starting with %s", err, terminal.Counted(rest, "file"), inputs[i+1])
			}
			break
		}
		r.Position = receipt.Position
		for _, job := range receipt.Jobs {
			jobs = append(jobs, submittedView{job, in.path})
			if r.JSON {
				continue
			}
			remark := "new"
			if job.Duplicate {
				remark = "duplicate"
			}
			table.Row(job.ID, job.Queue, in.path, remark)
		}
		// Rows that are written together line up.
		if time.Since(flushed) > remote.PollEvery {
			if err := table.Flush(); err != nil {
				return jobs, err
			}
			flushed = time.Now()
		}
	}
	err = errors.Join(err, table.Flush())
	if r.JSON && len(jobs) > 0 {
		err = errors.Join(err, terminal.JSON(r.Stdout, struct {
			Jobs     []submittedView `json:"jobs"`
			Position string          `json:"position"`
		}{jobs, r.Position}))
	}
	return jobs, err
}

func submitOne(ctx context.Context, r *remote.Client, s apiclient.Submission, in input) (apiclient.Receipt, error) {
	payload, done, err := in.open(r.Stdin)
	if err != nil {
		return apiclient.Receipt{}, err
	}
	defer done()
	s.Payload, s.Key = payload, in.key
	if in.path != standardInput {
		s.FileName = filepath.Base(in.path)
	}
	if s.ContentType == "" {
		s.ContentType = in.contentType(payload)
	}
	return r.API.Submit(ctx, s)
}
