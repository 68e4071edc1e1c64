package operate

import (
	"fmt"
	"io"
	"slices"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
)

const stallsInStatus = 10

type StatsData struct {
	Stats []struct {
		State domain.State
		Count int64
	}
}

func printStats(w io.Writer, data StatsData) error {
	table := terminal.NewTable(w, "STATE", "JOBS")
	for _, s := range data.Stats {
		table.Row(string(s.State), terminal.Count(s.Count))
	}
	return table.Flush()
}

func printStalls(w io.Writer, data struct{ Stalls []stallView }) error {
	return printCauses(w, "Queues that cannot move:", data.Stalls)
}

func printTurns(w io.Writer, data struct{ Waits []stallView }) error {
	return printCauses(w, "Queues whose turn is coming:", slices.DeleteFunc(data.Waits, func(s stallView) bool { return s.Stalled }))
}

func printCauses(w io.Writer, title string, causes []stallView) error {
	if len(causes) == 0 {
		return nil
	}
	fmt.Fprintln(w, title)
	err := stallList.write(w, false, causes[:min(len(causes), stallsInStatus)])
	if rest := len(causes) - stallsInStatus; rest > 0 {
		fmt.Fprintf(w, "and %s; 'jobledger status --json' has them all\n", terminal.Counted(rest, "more cause"))
	}
	return err
}
