package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/processors/export/tabular"
)

// cancelGrace is how long the node has, after a signal, to cancel the export.
const cancelGrace = 5 * time.Second

type exportView struct {
	ID       string
	State    domain.State
	Error    string
	Progress *struct{ Done, Total int64 }
}

func Export(env *command.Env) *cobra.Command {
	var filter jobFilter
	var format, out string
	cmd := &cobra.Command{
		Use:   "export jobs|materials",
		Short: "Write a list of jobs or materials as xlsx or CSV",
		Long:  "Starts an export on the cluster, shows its progress and downloads the file. Ctrl-C cancels it.",
		Example: `  jobledger export jobs --state failed --out failed.xlsx
  jobledger export materials > materials.csv`,
		Args: command.Arguments("jobs|materials"),
	}
	filter.addFlags(cmd.Flags())
	cmd.Flags().StringVar(&out, "out", "-", "the `FILE` to write; - is standard output")
	cmd.Flags().StringVar(&format, "format", "", "the `FORMAT`, xlsx or csv; by default the file's ending says, or else csv")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		byEnding, _ := tabular.ParseFormat(strings.TrimPrefix(filepath.Ext(out), ".")) // any other ending says nothing
		chosen, err := tabular.ParseFormat(cmp.Or(format, string(byEnding), string(tabular.CSV)))
		document := `mutation($format: ExportFormat!) { export: exportMaterials(format: $format) { id } }`
		variables := apiclient.Variables{"format": strings.ToUpper(string(chosen))}
		switch {
		case err != nil:
			return command.Misuse("%w", err)
		case out == "-" && r.JSON:
			return command.Misuse("--json needs --out, since the file would go to standard output too")
		case out == "-" && chosen == tabular.XLSX && terminal.IsTerminal(env.Stdout):
			return command.Misuse("a workbook cannot be shown in a terminal. Name a file with --out")
		case args[0] == "jobs":
			document = `mutation($filter: JobFilter, $format: ExportFormat!) { export: exportJobs(filter: $filter, format: $format) { id } }`
			variables["filter"] = filter
		case args[0] != "materials":
			return command.Misuse("%q cannot be exported; name jobs or materials", args[0])
		case !filter.empty():
			return command.Misuse("the filters are for jobs; materials are exported whole")
		}
		if err := filter.warn(ctx, r); err != nil {
			return err
		}
		ctx, release := env.UntilSignal(ctx)
		defer release()
		var id string
		err = writeExport(env, out, func(w io.Writer) (err error) {
			if id, err = runExport(ctx, r, document, variables); err != nil {
				return err
			}
			return r.API.DownloadExport(ctx, w, id)
		})
		if err != nil || out == "-" {
			return err
		}
		return env.Done(map[string]string{"id": id, "file": out}, "Wrote %s.", out)
	})
}

// writeExport gives a file its name only once it is whole.
func writeExport(env *command.Env, out string, write func(io.Writer) error) error {
	if out == "-" {
		shown := terminal.SafeFor(env.Stdout)
		return errors.Join(write(shown), shown.Close())
	}
	if info, err := os.Lstat(out); err == nil && !info.Mode().IsRegular() { // such as a pipe or a link, which must not be replaced
		file, err := os.Create(out)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	}
	file, err := os.CreateTemp(filepath.Dir(out), "."+filepath.Base(out)+".*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", out, err)
	}
	defer os.Remove(file.Name())
	if err := errors.Join(write(file), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), out)
}

// runExport starts an export and waits for its end. If ctx ends first, it cancels the export.
func runExport(ctx context.Context, r *remote.Client, document string, variables apiclient.Variables) (id string, _ error) {
	// The start outlasts ctx too: without its answer, there would be no id to cancel.
	outlasting, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(cancelGrace, end) })()
	data, err := remote.Mutate[struct{ Export exportView }](outlasting, r, document, variables)
	if err != nil {
		return "", err
	}
	id = data.Export.ID
	if err := awaitExport(ctx, r, id); ctx.Err() == nil {
		return id, err
	}
	if _, err := remote.Mutate[struct{}](outlasting, r, `mutation($id: ID!) { cancelExport(id: $id) { id } }`, apiclient.Variables{"id": id}); err != nil {
		return id, fmt.Errorf("export %s could not be cancelled: %w", id, err)
	}
	return id, fmt.Errorf("export %s was cancelled", id)
}

func awaitExport(ctx context.Context, r *remote.Client, id string) error {
	progress := terminal.NewProgress(r.Stderr, "Exporting")
	defer progress.Close()
	explainAt := time.Now().Add(remote.ExplainAfter)
	return remote.Poll(ctx, func() (bool, error) {
		data, err := remote.Query[struct{ Export exportView }](ctx, r, `query($id: ID!) { export(id: $id) { id state error progress { done total } } }`,
			apiclient.Variables{"id": id})
		switch e := data.Export; {
		case err != nil:
			return false, err
		case e.ID == "":
			return false, fmt.Errorf("export %s is gone, as after exports.retention. Start it again", id)
		case e.State == domain.Archived:
			return false, fmt.Errorf("export %s was cancelled", id)
		case e.State == domain.Failed || e.State == domain.Blacklisted:
			return false, fmt.Errorf("export %s is %s: %s", id, e.State, e.Error)
		case e.Progress != nil:
			progress.Set(e.Progress.Done, e.Progress.Total)
		case e.State != domain.Running && e.State != domain.Succeeded && time.Now().After(explainAt):
			r.Note("Export %s is waiting to run. 'jobledger job %[1]s' says why.", id)
			explainAt = time.Now().Add(time.Minute)
		}
		return data.Export.State == domain.Succeeded, nil
	})
}
