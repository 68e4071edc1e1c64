package cli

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

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/apicall"
	"github.com/jobledger/jobledger/internal/tabular"
)

func init() { addCommand(exportCommand) }

type exportView struct {
	ID       string
	State    domain.State
	Error    string
	Progress *struct{ Done, Total int64 }
}

func exportCommand(a *app) *cobra.Command {
	var filter jobFilter
	var format, out string
	cmd := &cobra.Command{
		Use:     "export jobs|materials",
		Short:   "Write a list of jobs or materials as xlsx or CSV",
		Long:    "Starts an export on the cluster, shows its progress and downloads the file. Ctrl-C cancels it.",
		GroupID: groupLook,
		Example: `  jobledger export jobs --state failed --out failed.xlsx
  jobledger export materials > materials.csv`,
		Args: arguments("jobs|materials"),
	}
	filter.addFlags(cmd.Flags())
	cmd.Flags().StringVar(&out, "out", "-", "the `FILE` to write; - is standard output")
	cmd.Flags().StringVar(&format, "format", "", "the `FORMAT`, xlsx or csv; by default the file's ending says, or else csv")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, args []string) error {
		byEnding, _ := tabular.ParseFormat(strings.TrimPrefix(filepath.Ext(out), ".")) // any other ending says nothing
		chosen, err := tabular.ParseFormat(cmp.Or(format, string(byEnding), string(tabular.CSV)))
		document := `mutation($format: ExportFormat!) { export: exportMaterials(format: $format) { id } }`
		variables := apicall.Variables{"format": strings.ToUpper(string(chosen))}
		switch {
		case err != nil:
			return misuseError{err}
		case out == "-" && r.json:
			return misuse("--json needs --out, since the file would go to standard output too")
		case out == "-" && chosen == tabular.XLSX && terminal.IsTerminal(a.stdout):
			return misuse("a workbook cannot be shown in a terminal. Name a file with --out")
		case args[0] == "jobs":
			document = `mutation($filter: JobFilter, $format: ExportFormat!) { export: exportJobs(filter: $filter, format: $format) { id } }`
			variables["filter"] = filter
		case args[0] != "materials":
			return misuse("%q cannot be exported; name jobs or materials", args[0])
		case !filter.empty():
			return misuse("the filters are for jobs; materials are exported whole")
		}
		var id string
		err = a.writeExport(out, func(w io.Writer) error {
			data, err := mutate[struct{ Export exportView }](ctx, r, document, variables)
			if id = data.Export.ID; err == nil {
				err = r.awaitExport(ctx, id)
			}
			if err != nil {
				return err
			}
			return r.client.DownloadExport(ctx, w, id)
		})
		switch {
		case err != nil || out == "-":
		case r.json:
			err = terminal.JSON(a.stdout, map[string]string{"id": id, "file": out})
		default:
			r.note("Wrote %s.", out)
		}
		return err
	})
}

// writeExport gives a file its name only once it is whole.
func (a *app) writeExport(out string, write func(io.Writer) error) error {
	switch {
	case out == "-" && terminal.IsTerminal(a.stdout):
		return write(withoutControls{a.stdout})
	case out == "-":
		return write(a.stdout)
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

// withoutControls keeps users' text from steering a terminal.
type withoutControls struct{ w io.Writer }

func (c withoutControls) Write(p []byte) (int, error) {
	lines := strings.Split(strings.ReplaceAll(string(p), "\r", ""), "\n")
	for i, line := range lines {
		lines[i] = terminal.Line(line)
	}
	_, err := io.WriteString(c.w, strings.Join(lines, "\n"))
	return len(p), err
}

func (r *remote) awaitExport(ctx context.Context, id string) error {
	progress := terminal.NewProgress(r.stderr, "Exporting")
	defer progress.Close()
	explainAt := time.Now().Add(explainAfter)
	err := poll(ctx, func() (bool, error) {
		data, err := query[struct{ Export exportView }](ctx, r, `query($id: ID!) { export(id: $id) { id state error progress { done total } } }`,
			apicall.Variables{"id": id})
		switch e := data.Export; {
		case err != nil:
			return false, err
		case e.State == domain.Archived:
			return false, fmt.Errorf("export %s was cancelled", id)
		case e.State == domain.Failed || e.State == domain.Blacklisted:
			return false, fmt.Errorf("export %s is %s: %s", id, e.State, e.Error)
		case e.Progress != nil:
			progress.Set(e.Progress.Done, e.Progress.Total)
		case e.State != domain.Running && e.State != domain.Succeeded && time.Now().After(explainAt):
			r.note("Export %s is waiting to run. 'jobledger job %[1]s' says why.", id)
			explainAt = time.Now().Add(time.Minute)
		}
		return data.Export.State == domain.Succeeded, nil
	})
	if ctx.Err() != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		if _, err := mutate[struct{}](ctx, r, `mutation($id: ID!) { cancelExport(id: $id) { id } }`, apicall.Variables{"id": id}); err != nil {
			r.note("Export %s could not be cancelled: %v", id, err)
		}
	}
	return err
}
