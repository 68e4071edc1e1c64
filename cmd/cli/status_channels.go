package cli

import (
	"io"
	"strings"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

func init() {
	addStatusSection(40, `{ channels { name kind node address jobType health lastError lastErrorAt lastActivityAt } }`, printChannels)
	addStatusSection(41, refusedStatusQuery, printRefusedStatus)
	addStatusSection(42, heldBackQuery, printHeldBack)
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
