package audit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/engine/audit"
)

func auditExportCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export QUEUE --out FILE",
		Short: "Write a queue's history, with the proof that it is genuine and complete",
		Long: `Write a queue's history with its payloads, results and logs, and the proof that it is
genuine and complete. 'audit verify --bundle' checks it with no node and no database.

With --related the bundle also holds every other queue in which the flows of its jobs have a job.
A queue that other objects share is left out, and named.`,
		Example: "  jobledger audit export A000123 --out A000123.bundle.jsonl",
		Args:    command.Arguments("QUEUE"),
	}
	out := cmd.Flags().String("out", "", "the `FILE` to write; - is standard output")
	related := cmd.Flags().Bool("related", false, "also the other queues in which the flows of its jobs have a job")
	_ = cmd.MarkFlagRequired("out") // the flag exists
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		if *out == "" || *out == "-" && r.JSON {
			return command.Misuse("--out needs the name of a file")
		}
		ctx, release := env.UntilSignal(ctx)
		defer release()
		report, err := exportBundle(ctx, r, args[0], *related, *out)
		if err != nil {
			return err
		}
		for _, line := range describeRelated(report) {
			env.Note("%s", line)
		}
		return env.Done(report, "Exported %s in %s, through position %d.", terminal.Counted(report.Jobs, "job"), terminal.Counted(report.Commits, "commit"), report.SealedThrough)
	})
}

// exportBundle puts the file in its place only once it is whole and has been checked.
func exportBundle(ctx context.Context, r *remote.Client, queue string, related bool, path string) (*audit.Report, error) {
	dir := filepath.Dir(path)
	if path == "-" {
		dir = ""
	}
	draft, err := os.CreateTemp(dir, ".jobledger-bundle-*")
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	broken := r.API.DownloadBundle(ctx, draft, queue, related)
	size, err := draft.Seek(0, io.SeekCurrent)
	if err != nil || broken != nil && (size == 0 || ctx.Err() != nil) {
		return nil, errors.Join(broken, err)
	}
	report, err := audit.CheckDownload(io.NewSectionReader(draft, 0, size))
	switch {
	case err == nil && report.Failure != "":
		return nil, errors.New(report.Failure)
	case broken != nil || err != nil:
		return nil, errors.Join(broken, err)
	case report.DifferenceCount > 0:
		return nil, fmt.Errorf("the node sent a bundle that does not verify: %s", report.Differences[0])
	case path == "-":
		_, err = io.Copy(r.Stdout, io.NewSectionReader(draft, 0, size))
		return report, err
	}
	if err = errors.Join(draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	return report, err
}
