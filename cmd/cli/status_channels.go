package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

func init() {
	addStatusSection(40, `{ channels { name kind node address jobType health lastError lastErrorAt lastActivityAt } }`, printChannels)
	addStatusSection(41, `{ refusedMessages(first: 0) { totalCount droppedCount } }`, printRefusedTotals)
}

type channelsData struct {
	Channels []struct {
		Name, Kind, Node, Health, LastError string
		LastErrorAt, LastActivityAt         time.Time
	}
}

func printChannels(w io.Writer, data channelsData) error {
	if len(data.Channels) == 0 {
		return nil
	}
	table := terminal.NewTable(w, "CHANNEL", "KIND", "NODE", "HEALTH", "LAST ACTIVITY", "LAST ERROR")
	for _, c := range data.Channels {
		lastError := ""
		if c.LastError != "" {
			lastError = terminal.Time(c.LastErrorAt) + " " + terminal.Shorten(c.LastError, 2*cellLimit)
		}
		table.Row(c.Name, c.Kind, c.Node, strings.ToLower(c.Health), terminal.Time(c.LastActivityAt), lastError)
	}
	return table.Flush()
}

type refusedTotals struct {
	RefusedMessages struct{ TotalCount, DroppedCount int64 }
}

func printRefusedTotals(w io.Writer, data refusedTotals) (err error) {
	if t := data.RefusedMessages; t.TotalCount+t.DroppedCount > 0 {
		_, err = fmt.Fprintf(w, "Refused messages: %s waiting, %s dropped for lack of room. 'jobledger refused list' shows them.\n",
			terminal.Count(t.TotalCount), terminal.Count(t.DroppedCount))
	}
	return err
}
