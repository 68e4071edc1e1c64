package submit

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

func Refused(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use: "refused", Short: "See, mend and submit the messages that could not become jobs",
		Example: `  jobledger refused list
  jobledger refused show ID --payload > message.xml
  jobledger refused submit ID message.xml`,
	}
	cmd.AddCommand(refusedListCommand(env), refusedShowCommand(env), refusedSubmitCommand(env), refusedDiscardCommand(env))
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

func refusedListCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the refused messages, oldest first", Example: "  jobledger refused list", Args: command.Arguments()}
	limit := cmd.Flags().Uint32("limit", remote.PageSize, "list at most `N`; 0 lists all")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, _ []string) error {
		list := terminal.NewList(env.Stdout, r.JSON, []string{"ID", "REFUSED", "TYPE", "SENDER", "BYTES", "REASON"}, func(m refusedView) []string {
			return []string{m.ID, terminal.Time(m.RefusedAt), terminal.Shorten(m.Type, remote.CellLimit), m.Sender, terminal.Count(m.Size), terminal.Shorten(m.Reason, remote.CellLimit)}
		})
		return remote.ListPages(r, "refused messages", list, int(*limit), func(page apiclient.Variables) (remote.Page[refusedView], error) {
			data, err := remote.Query[struct{ RefusedMessages remote.Page[refusedView] }](ctx, r,
				`query($first: Int, $after: String) { refusedMessages(first: $first, after: $after) { nodes { `+refusedFields+` } `+remote.PageInfoFields+` } }`, page)
			return data.RefusedMessages, err
		})
	})
}

func refusedShowCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use: "show ID", Short: "Show a refused message, or its bytes", Example: "  jobledger refused show ID --payload > message.xml", Args: command.Arguments("ID"),
	}
	payload := cmd.Flags().Bool("payload", false, "print its exact bytes instead")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		data, err := remote.Query[struct{ RefusedMessage *refusedView }](ctx, r,
			`query($id: ID!) { refusedMessage(id: $id) { `+refusedFields+` } }`, apiclient.Variables{"id": args[0]})
		m := data.RefusedMessage
		if err == nil && m != nil && *payload {
			m.Payload, err = refusedPayload(ctx, r, m.ID)
		}
		switch {
		case err != nil:
		case m == nil:
			err = fmt.Errorf("there is no refused message %q", args[0])
		case r.JSON:
			err = terminal.JSON(env.Stdout, m)
		case *payload && terminal.IsTerminal(env.Stdout):
			_, err = fmt.Fprintln(env.Stdout, terminal.Lines(string(m.Payload)))
		case *payload:
			_, err = env.Stdout.Write(m.Payload)
		default:
			err = m.print(env.Stdout)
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
	payload := terminal.Counted(m.Size, "byte") + " " + remote.OrZero(m.ContentType)
	if m.Unread {
		payload = "not in the list"
	}
	for _, line := range [][2]string{
		{"Message", m.ID}, {"State", state}, {"Refused", terminal.Time(m.RefusedAt) + ", " + terminal.Counted(m.Times, "time")},
		{"Sender", m.Sender + ", by " + m.Source}, {"Type", m.Type}, {"Queues", strings.Join(m.Queues, ", ")}, {"Key", remote.OrZero(m.Key)},
		{"Payload", payload}, {"Original", remote.OrZero(m.Original)}, {"Reason", m.Reason},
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

func refusedDiscardCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use: "discard ID...", Short: "Delete refused messages", Example: `  jobledger refused discard ID --reason "a test message"`, Args: command.Arguments("ID..."),
	}
	reason := command.ReasonFlag(cmd)
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, ids []string) error {
		data, err := remote.Mutate[struct{ Gone []string }](ctx, r,
			`mutation($ids: [ID!]!, $reason: String) { gone: discardRefusedMessages(ids: $ids, reason: $reason) }`,
			apiclient.Variables{"ids": ids, "reason": remote.OrNull(*reason)})
		if err != nil {
			return err
		}
		err = r.Print(data.Gone, "Discarded "+terminal.Counted(len(data.Gone), "message")+".")
		missing := slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(data.Gone, strings.ToLower(id)) })
		if err == nil && len(missing) > 0 {
			return fmt.Errorf("these are not among the refused messages: %s", strings.Join(missing, ", "))
		}
		return err
	})
}

// refusedPayload reads a refused message's bytes piece by piece, since it may be too large for one answer.
func refusedPayload(ctx context.Context, r *remote.Client, id string) (payload []byte, _ error) {
	for {
		data, err := remote.Query[struct{ Piece []byte }](ctx, r,
			`query($id: ID!, $start: Count!) { piece: refusedMessagePiece(id: $id, start: $start) }`, apiclient.Variables{"id": id, "start": len(payload)})
		if err != nil || len(data.Piece) == 0 {
			return payload, err
		}
		payload = append(payload, data.Piece...)
	}
}
