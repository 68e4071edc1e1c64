package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

type holdView struct {
	Queue      string    `json:"queue"`
	Actor      string    `json:"actor"`
	Reason     string    `json:"reason"`
	Since      time.Time `json:"since"`
	HasHistory bool      `json:"hasHistory"`
}

func (h holdView) row() []string {
	remark := ""
	if !h.HasHistory {
		remark = "the queue has no history"
	}
	return []string{h.Queue, terminal.Time(h.Since), h.Actor, terminal.Shorten(h.Reason, cellLimit), remark}
}

func holdsCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{Use: "holds", Short: "List the legal holds in force", GroupID: groupLook, Example: "  jobledger holds", Args: arguments()}
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, _ []string) error {
		data, err := query[struct{ Holds []holdView }](ctx, r, `{ holds { queue actor reason since hasHistory } }`, nil)
		if err != nil {
			return err
		}
		a.noteLength("legal holds", len(data.Holds), false)
		return writeAll(newList(a.stdout, r.json, []string{"QUEUE", "SINCE", "ACTOR", "REASON", "REMARK"}, holdView.row), data.Holds)
	})
}
