package operate

import (
	"fmt"
	"io"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

const expectationsQuery = `{ expectations { type cron zone everySeconds lastArrival nextDeadline missed missedSince checkedAt refusedCount } }`

type expectationView struct {
	Type                                              string
	Missed                                            bool
	LastArrival, NextDeadline, MissedSince, CheckedAt time.Time
	RefusedCount                                      int64
}

func printExpectations(w io.Writer, data struct{ Expectations []expectationView }) error {
	if len(data.Expectations) == 0 {
		return nil
	}
	table := terminal.NewTable(w, "EXPECTED TYPE", "STATE", "LAST ARRIVAL", "NEXT DEADLINE", "CHECKED")
	for _, e := range data.Expectations {
		state := "on time"
		switch {
		case e.Missed:
			state = "missed"
		case e.CheckedAt.IsZero() || time.Since(e.NextDeadline) > time.Second:
			state = "not known yet"
		}
		table.Row(e.Type, state, terminal.Time(e.LastArrival), terminal.Time(e.NextDeadline), terminal.Time(e.CheckedAt))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, e := range data.Expectations {
		if !e.Missed {
			continue
		}
		fmt.Fprintf(w, "Warning: a job of the type %q was expected by %s, and none has come.", e.Type, terminal.Time(e.MissedSince))
		if e.RefusedCount > 0 {
			fmt.Fprintf(w, " The type has %s; see 'jobledger refused list'.", terminal.Counted(e.RefusedCount, "refused message"))
		}
		fmt.Fprintln(w)
	}
	return nil
}
