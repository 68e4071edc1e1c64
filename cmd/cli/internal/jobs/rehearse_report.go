package jobs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

// rehearsalReport writes a rehearsal as its pages come, so that it holds only one of them.
type rehearsalReport struct {
	*remote.Client
	pages                                         int
	jobs, changed, failing, stillFailing, unknown int64
	notes                                         []string
	// spool keeps the unknown jobs of a JSON report until its list of changes has ended.
	spool *os.File
}

func (r *rehearsalReport) release() {
	if r.spool != nil {
		r.spool.Close()
		os.Remove(r.spool.Name())
	}
}

func (r *rehearsalReport) add(page rehearsalPage) error {
	if r.pages == 0 && r.JSON {
		fmt.Fprint(r.Stdout, "{\"changed\": [\n")
	}
	r.pages++
	r.jobs += page.Jobs
	r.stillFailing += page.StillFailing
	r.notes = page.Notes
	for _, job := range page.Changed {
		if err := r.addChanged(job); err != nil {
			return err
		}
	}
	for _, job := range page.Unknown {
		if err := r.addUnknown(job); err != nil {
			return err
		}
	}
	return nil
}

func writeItem(w io.Writer, earlier int64, item any) error {
	if earlier > 0 {
		fmt.Fprint(w, ",")
	}
	return terminal.JSONLine(w, item)
}

func (r *rehearsalReport) addChanged(job rehearsedJob) error {
	earlier := r.changed
	r.changed++
	if job.Fails {
		r.failing++
	}
	if r.JSON {
		return writeItem(r.Stdout, earlier, job)
	}
	heading := terminal.Line(fmt.Sprintf("%s  %s in %s, %s", job.ID, job.Type, job.Queue, job.State))
	_, err := fmt.Fprintf(r.Stdout, "%s\n%s\n\n", heading, terminal.Lines(differences(job.Before, job.After)))
	return err
}

func (r *rehearsalReport) addUnknown(job unknownJob) (err error) {
	earlier := r.unknown
	r.unknown++
	if !r.JSON {
		_, err := fmt.Fprintln(r.Stdout, terminal.Line(fmt.Sprintf("%s  %s in %s is unknown: %s", job.ID, job.Type, job.Queue, job.Reason)))
		return err
	}
	if r.spool == nil {
		if r.spool, err = os.CreateTemp("", "jobledger-rehearsal-"); err != nil {
			return err
		}
	}
	return writeItem(r.spool, earlier, job)
}

func (r *rehearsalReport) finish() error {
	if r.JSON {
		return r.finishJSON()
	}
	for _, note := range r.notes {
		r.Note("Note: %s.", note)
	}
	summary := fmt.Sprintf("Rehearsed %s: %s would change", terminal.Counted(r.jobs, "job"), terminal.Count(r.changed))
	if r.failing > 0 {
		summary += fmt.Sprintf(" (%s would fail)", terminal.Count(r.failing))
	}
	if r.stillFailing > 0 {
		summary += fmt.Sprintf(", %s that failed would fail again", terminal.Count(r.stillFailing))
	}
	_, err := fmt.Fprintf(r.Stdout, "%s, %s unknown.\n", summary, terminal.Count(r.unknown))
	return err
}

func (r *rehearsalReport) finishJSON() error {
	fmt.Fprint(r.Stdout, "], \"unknown\": [\n")
	if r.spool != nil {
		if _, err := r.spool.Seek(0, io.SeekStart); err != nil {
			return err
		}
		if _, err := io.Copy(r.Stdout, r.spool); err != nil {
			return err
		}
	}
	fmt.Fprintf(r.Stdout, "], \"jobs\": %d, \"stillFailing\": %d, \"notes\": ", r.jobs, r.stillFailing)
	if err := terminal.JSONLine(r.Stdout, append([]string{}, r.notes...)); err != nil {
		return err
	}
	_, err := fmt.Fprintln(r.Stdout, "}")
	return err
}

// differences returns the lines that differ, with - and + before them and a few others around them.
func differences(before, after string) string {
	old, now := indentJSON(before), indentJSON(after)
	if bytes.Equal(old, now) { // they differ only in what indentJSON has tidied
		old, now = []byte(before+"\n"), []byte(after+"\n")
	}
	const headerLines = 4 // those that name the two sides, and the first range
	lines := strings.Split(strings.TrimSuffix(string(diff.Diff("before", old, "after", now)), "\n"), "\n")
	lines = lines[min(headerLines, len(lines)):]
	for i, line := range lines {
		if strings.HasPrefix(line, "@@") {
			line = " …"
		}
		lines[i] = "  " + line[:1] + " " + line[1:]
	}
	return strings.Join(lines, "\n")
}

// indentJSON gives each value of a line of JSON a line of its own.
func indentJSON(text string) []byte {
	var out bytes.Buffer
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if json.Indent(&out, []byte(line), "", "  ") != nil {
			out.WriteString(line)
		}
		out.WriteByte('\n')
	}
	return out.Bytes()
}
