package cli

import (
	"fmt"
	"io"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
)

func init() {
	addStatusSection(20, `{ stats { state count } }`, printStats)
	addStatusSection(30, stallsQuery, printStalls)
}

const stallsInStatus = 10

type statsData struct {
	Stats []struct {
		State domain.State
		Count int64
	}
}

func printStats(w io.Writer, data statsData) error {
	table := terminal.NewTable(w, "STATE", "JOBS")
	for _, s := range data.Stats {
		table.Row(string(s.State), terminal.Count(s.Count))
	}
	return table.Flush()
}

func printStalls(w io.Writer, data struct{ Stalls []stallView }) error {
	if len(data.Stalls) == 0 {
		return nil
	}
	fmt.Fprintln(w, "Queues that cannot move:")
	err := writeAll(stallList(w, false), data.Stalls[:min(len(data.Stalls), stallsInStatus)])
	if rest := len(data.Stalls) - stallsInStatus; rest > 0 {
		fmt.Fprintf(w, "and %s; see 'jobledger queues --by-cause'\n", terminal.Counted(rest, "more cause"))
	}
	return err
}
