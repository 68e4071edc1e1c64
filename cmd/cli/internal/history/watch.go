package history

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/internal/retry"
)

const reconnectAfter = time.Second

// watch is a subscription that outlasts its connections.
type watch struct {
	queue, jobType, after command.NonEmpty
	events                []string
	where                 command.Where
	limit, shown          int
}

func Watch(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch",
		Short: "Show events as they are written",
		Long: `Show events as they are written, until Ctrl-C. With --json, each is a line of JSON.

If the connection breaks, it connects again and misses nothing.`,
		Example: `  jobledger watch --queue A000123
  jobledger watch --type SAP-I-01 --event JobFailed,JobBlacklisted --json`,
		Args: command.Arguments(),
	}
	var w watch
	flags := cmd.Flags()
	flags.Var(&w.queue, "queue", "only events of this `QUEUE`")
	flags.Var(&w.jobType, "type", "only events of jobs of this `TYPE`")
	w.where.AddFlag(flags)
	flags.StringSliceVar(&w.events, "event", nil, "only this `LIST` of event types, such as JobFailed")
	flags.Var(&w.after, "after", "begin after this `POSITION`; 0 is the ledger's start")
	flags.IntVar(&w.limit, "limit", 0, "end after `N` events; 0 means never")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, _ []string) error {
		if w.limit < 0 {
			return command.Misuse("--limit cannot be negative")
		}
		ctx, release := env.UntilSignal(ctx)
		defer release()
		if err := w.run(ctx, r); ctx.Err() == nil {
			return err
		}
		return nil
	})
}

// watchEnd is an end that connecting again would not mend. It holds nil once the limit is reached.
type watchEnd struct{ cause error }

func (watchEnd) Error() string { return "the watch has ended" }

func (w *watch) run(ctx context.Context, r *remote.Client) error {
	// This also shows a wrong address or token at once, while later failures are waited out.
	now, err := remote.Query[struct{ Cluster struct{ Position string } }](ctx, r, `{ cluster { position } }`, nil)
	if err != nil {
		return err
	}
	if len(w.where) > 0 {
		if err := r.WarnOfFilter(ctx, apiclient.Variables{"attributes": w.where, "type": w.jobType, "queue": w.queue}); err != nil {
			return err
		}
	}
	w.after = cmp.Or(w.after, command.NonEmpty(now.Cluster.Position), "0")
	r.Note("Watching after position %s. Ctrl-C ends it.", w.after)
	for told := ""; ; {
		err := r.API.Subscribe(ctx, apiclient.Request{
			Document: `subscription($queue: String, $type: String, $events: [String!], $where: [AttributeMatch!], $after: Position) {
				events(queue: $queue, jobType: $type, eventTypes: $events, attributes: $where, after: $after) { ` + remote.EventFields(!r.JSON) + ` } }`,
			Variables: apiclient.Variables{"queue": w.queue, "type": w.jobType, "events": w.events, "where": w.where, "after": w.after},
		}, func(data json.RawMessage) error {
			told = ""
			return w.show(r, data)
		})
		if end, ended := errors.AsType[watchEnd](err); ended {
			return end.cause
		}
		if refusal, refused := errors.AsType[*apiclient.Error](err); err == nil || ctx.Err() != nil || refused && !isTemporary(refusal) {
			return err
		}
		if told != err.Error() {
			told = err.Error()
			r.Note("Connecting again after position %s: %v", w.after, err)
		}
		if err := retry.Sleep(ctx, reconnectAfter); err != nil {
			return err
		}
	}
}

func isTemporary(refusal *apiclient.Error) bool {
	return refusal.Status > http.StatusInternalServerError || refusal.Code == apiclient.SlowClient || refusal.Code == apiclient.Unavailable || refusal.Code == apiclient.Timeout
}

func (w *watch) show(r *remote.Client, data json.RawMessage) error {
	var answer struct{ Events remote.Event }
	err := json.Unmarshal(data, &answer)
	e := answer.Events
	switch {
	case err != nil:
	case r.JSON:
		err = terminal.JSONLine(r.Stdout, e)
	default:
		line := fmt.Sprintf("%s  %-14s  %-36s  %s  %s  %s", e.Time(), e.Type, cmp.Or(remote.OrZero(e.JobID), "-"), cmp.Or(remote.OrZero(e.Queue), "-"), e.Actor, e.Details())
		_, err = fmt.Fprintln(r.Stdout, terminal.Line(strings.TrimSpace(line)))
	}
	w.after = command.NonEmpty(e.Position)
	w.shown++
	if err != nil || w.shown == w.limit {
		return watchEnd{err}
	}
	return nil
}
