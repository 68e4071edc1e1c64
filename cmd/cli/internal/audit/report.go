package audit

import (
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/engine/audit"
)

func describeReport(r *audit.Report) string {
	var lines []string
	line := func(format string, args ...any) { lines = append(lines, terminal.Line(fmt.Sprintf(format, args...))) }
	line("Ledger:   %s", r.Ledger)
	if r.Queue != "" {
		line("Queue:    %s", r.Queue)
	}
	for _, related := range describeRelated(r) {
		line("%s", related)
	}
	if r.PublicKey != "" {
		line("Key:      %s", r.PublicKey)
		line("Sealed:   through position %d, at %s", r.SealedThrough, terminal.Time(r.SealedAt))
	}
	checked := terminal.Counted(r.Commits, "commit") + ", " + terminal.Counted(r.Jobs, "job") + ", " + terminal.Count(r.Contents) + " payloads, results and logs"
	if r.Queue == "" {
		checked += ", " + terminal.Counted(r.ColdFiles, "cold file") + ", " + terminal.Counted(r.Purges, "purge")
	}
	line("Checked:  %s", checked)
	if len(r.Unproved) > 0 {
		lines = append(lines, "", "Could not prove:")
	}
	for _, unproved := range r.Unproved {
		line("  %s", unproved)
	}
	line("")
	switch {
	case r.DifferenceCount > 0:
		line("FAILED. What differs:")
	case len(r.LeftOut)+len(r.Absent) > 0:
		line("OK: the history of %s is genuine and complete. Its flows also reach %s that the bundle names and does not hold.",
			terminal.Counted(1+len(r.Related), "queue"), terminal.Counted(len(r.LeftOut)+len(r.Absent), "queue"))
	case len(r.Related) > 0:
		line("OK: the history of %s is genuine and complete, and its flows reach no other.", terminal.Counted(1+len(r.Related), "queue"))
	case r.Queue != "":
		line("OK: the queue's history is genuine and complete.")
	default:
		line("OK: the history is as it was sealed.")
	}
	for _, difference := range r.Differences {
		line("  %s", difference)
	}
	if rest := r.DifferenceCount - int64(len(r.Differences)); rest > 0 {
		line("  and %s more", terminal.Count(rest))
	}
	return strings.Join(lines, "\n")
}

// describeRelated names the other queues that a bundle holds, and those that it does not.
func describeRelated(r *audit.Report) (lines []string) {
	add := func(label string, queues []string, why string) {
		if len(queues) > 0 {
			lines = append(lines, label+strings.Join(queues, ", ")+why)
		}
	}
	add("Related:  ", r.Related, "")
	add("Left out: ", r.LeftOut, " (shared with other objects)")
	add("Absent:   ", r.Absent, " (the flows' jobs there are forgotten, or did not exist yet)")
	return lines
}
