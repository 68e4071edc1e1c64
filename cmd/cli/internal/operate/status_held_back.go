package operate

import (
	"cmp"
	"fmt"
	"io"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

const heldBackQuery = `{ heldBackTypes { type checked jobCount jobs { id queue queueToday } } }`

type heldBackStatus struct {
	HeldBackTypes []struct {
		Type     string
		Checked  bool
		JobCount int64
		Jobs     []struct{ ID, Queue, QueueToday string }
	}
}

func printHeldBack(w io.Writer, data heldBackStatus) error {
	for _, t := range data.HeldBackTypes {
		if !t.Checked {
			fmt.Fprintf(w, "It is not known yet whether the job type %q is held back. Ask again.\n", t.Type)
			continue
		}
		fmt.Fprintf(w, "Warning: the job type %q is held back, because its queue rule has changed. "+
			"It takes no new work until %s, and any behind, have succeeded or been archived.\n", t.Type, terminal.Counted(t.JobCount, "job"))
		table := terminal.NewTable(w, "JOB", "QUEUE", "QUEUE TODAY")
		for _, job := range t.Jobs {
			table.Row(job.ID, job.Queue, cmp.Or(job.QueueToday, "(unreadable)"))
		}
		if err := table.Flush(); err != nil {
			return err
		}
	}
	return nil
}
