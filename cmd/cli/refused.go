package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

func refusedCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use: "refused", Short: "See, mend and submit the messages that could not become jobs",
		Example: `  jobledger refused list
  jobledger refused show ID --payload > message.xml
  jobledger refused submit ID message.xml`,
	}
	cmd.AddCommand(refusedListCommand(a), refusedShowCommand(a), refusedSubmitCommand(a), refusedDiscardCommand(a))
	return cmd
}

const refusedFields = `id refusedAt times reason type queues idempotencyKey sender source contentType size submitted acknowledged original unread`

type refusedView struct {
	ID           string    `json:"id"`
	RefusedAt    time.Time `json:"refusedAt"`
	Times        int64     `json:"times"`
	Reason       string    `json:"reason"`
	Type         string    `json:"type"`
	Queues       []string  `json:"queues"`
	Key          *string   `json:"idempotencyKey"`
	Sender       string    `json:"sender"`
	Source       string    `json:"source"`
	ContentType  *string   `json:"contentType"`
	Size         int64     `json:"size"`
	Submitted    bool      `json:"submitted"`
	Acknowledged bool      `json:"acknowledged"`
	Original     *string   `json:"original"`
	Unread       bool      `json:"unread"`
	Payload      []byte    `json:"payloadBase64,omitempty"`
}

func refusedListCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the refused messages, oldest first", Example: "  jobledger refused list", Args: arguments()}
	limit := cmd.Flags().Uint32("limit", pageSize, "list at most `N`; 0 lists all")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, _ []string) error {
		list := newList(a.stdout, r.json, []string{"ID", "REFUSED", "TYPE", "SENDER", "BYTES", "REASON"}, func(m refusedView) []string {
			return []string{m.ID, terminal.Time(m.RefusedAt), terminal.Shorten(m.Type, cellLimit), m.Sender, terminal.Count(m.Size), terminal.Shorten(m.Reason, cellLimit)}
		})
		n, more, err := copyPages(list, int(*limit), func(page apicall.Variables) (connection[refusedView], error) {
			data, err := query[struct{ RefusedMessages connection[refusedView] }](ctx, r,
				`query($first: Int, $after: String) { refusedMessages(first: $first, after: $after) { nodes { `+refusedFields+` } `+pageInfoFields+` } }`, page)
			return data.RefusedMessages, err
		})
		if err == nil {
			a.noteLength("refused messages", n, more)
		}
		return err
	})
}

func refusedShowCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use: "show ID", Short: "Show a refused message, or its bytes", Example: "  jobledger refused show ID --payload > message.xml", Args: arguments("ID"),
	}
	payload := cmd.Flags().Bool("payload", false, "print its exact bytes instead")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, args []string) error {
		data, err := query[struct{ RefusedMessage *refusedView }](ctx, r,
			`query($id: ID!) { refusedMessage(id: $id) { `+refusedFields+` } }`, apicall.Variables{"id": args[0]})
		m := data.RefusedMessage
		if err == nil && m != nil && *payload {
			m.Payload, err = r.refusedPayload(ctx, m.ID)
		}
		switch {
		case err != nil:
		case m == nil:
			err = fmt.Errorf("there is no refused message %q", args[0])
		case r.json:
			err = terminal.JSON(a.stdout, m)
		case *payload && terminal.IsTerminal(a.stdout):
			_, err = fmt.Fprintln(a.stdout, terminal.Lines(string(m.Payload)))
		case *payload:
			_, err = a.stdout.Write(m.Payload)
		default:
			err = m.print(a.stdout)
		}
		return err
	})
}

func (m *refusedView) print(w io.Writer) error {
	state := "waiting"
	if m.Submitted {
		state = "submitted"
	} else if m.Acknowledged {
		state = "waiting; its sender takes it for delivered"
	}
	payload := terminal.Counted(m.Size, "byte") + " " + orZero(m.ContentType)
	if m.Unread {
		payload = "not in the list"
	}
	for _, line := range [][2]string{
		{"Message", m.ID}, {"State", state}, {"Refused", terminal.Time(m.RefusedAt) + ", " + terminal.Counted(m.Times, "time")},
		{"Sender", m.Sender + ", by " + m.Source}, {"Type", m.Type}, {"Queues", strings.Join(m.Queues, ", ")}, {"Key", orZero(m.Key)},
		{"Payload", payload}, {"Original", orZero(m.Original)}, {"Reason", m.Reason},
	} {
		if line[1] == "" {
			continue
		}
		if _, err := fmt.Fprintf(w, "%-8s %s\n", line[0], terminal.Line(strings.TrimSpace(line[1]))); err != nil {
			return err
		}
	}
	return nil
}

func refusedDiscardCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use: "discard ID...", Short: "Delete refused messages", Example: `  jobledger refused discard ID --reason "a test message"`, Args: arguments("ID..."),
	}
	reason := cmd.Flags().String("reason", "", "the `TEXT` for the node's log")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, ids []string) error {
		data, err := mutate[struct{ Gone []string }](ctx, r,
			`mutation($ids: [ID!]!, $reason: String) { gone: discardRefusedMessages(ids: $ids, reason: $reason) }`,
			apicall.Variables{"ids": ids, "reason": orNull(*reason)})
		if err != nil {
			return err
		}
		if r.json {
			err = terminal.JSON(a.stdout, data.Gone)
		} else {
			_, err = fmt.Fprintf(a.stdout, "Discarded %s.\n", terminal.Counted(len(data.Gone), "message"))
		}
		missing := slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(data.Gone, strings.ToLower(id)) })
		if err == nil && len(missing) > 0 {
			return fmt.Errorf("these are not among the refused messages: %s", strings.Join(missing, ", "))
		}
		return err
	})
}

// refusedPayload reads a refused message's bytes piece by piece, since it may be too large for one answer.
func (r *remote) refusedPayload(ctx context.Context, id string) (payload []byte, _ error) {
	for {
		data, err := query[struct{ Piece []byte }](ctx, r,
			`query($id: ID!, $start: Count!) { piece: refusedMessagePiece(id: $id, start: $start) }`, apicall.Variables{"id": id, "start": len(payload)})
		if err != nil || len(data.Piece) == 0 {
			return payload, err
		}
		payload = append(payload, data.Piece...)
	}
}
