package operate

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

type channelView struct {
	Name, Kind, Node, Health, LastError string
	LastErrorAt, LastActivityAt         time.Time
}

var channelList = listing[channelView]{
	field: "channels", selection: "name kind node address jobType health lastError lastErrorAt lastActivityAt",
	header: []string{"CHANNEL", "KIND", "NODE", "HEALTH", "LAST ACTIVITY", "LAST ERROR"},
	row:    channelView.row,
}

func (c channelView) row() []string {
	lastError := ""
	if c.LastError != "" {
		lastError = terminal.Time(c.LastErrorAt) + " " + terminal.Shorten(c.LastError, 2*remote.CellLimit)
	}
	return []string{c.Name, c.Kind, c.Node, strings.ToLower(c.Health), terminal.Time(c.LastActivityAt), lastError}
}

const refusedStatusQuery = `{ refusedMessages(first: 0) { totalCount droppedCount senders { name waiting acknowledged since } } }`

type refusedStatus struct {
	RefusedMessages struct {
		TotalCount, DroppedCount int64
		Senders                  []struct {
			Name                  string
			Waiting, Acknowledged int64
			Since                 time.Time
		}
	}
}

func printRefusedStatus(w io.Writer, data refusedStatus) error {
	list := data.RefusedMessages
	if list.DroppedCount > 0 {
		fmt.Fprintf(w, "The list of refused messages has dropped %s for lack of room. Their senders had been told of the refusal.\n",
			terminal.Count(list.DroppedCount))
	}
	if list.TotalCount == 0 {
		return nil
	}
	fmt.Fprintf(w, "Warning: no job was made of %s. 'jobledger refused list' says why.\n", terminal.Counted(list.TotalCount, "refused message"))
	table := terminal.NewTable(w, "SENDER", "REFUSED", "TAKEN FOR DELIVERED", "SINCE")
	for _, s := range list.Senders {
		table.Row(s.Name, terminal.Count(s.Waiting), terminal.Count(s.Acknowledged), terminal.Time(s.Since))
	}
	return table.Flush()
}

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
