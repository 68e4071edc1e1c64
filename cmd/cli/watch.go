package cli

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

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
	"github.com/jobledger/jobledger/internal/retry"
)

const reconnectAfter = time.Second

// watch is a subscription that outlasts its connections.
type watch struct {
	queue, jobType, after nonEmpty
	events                []string
	limit, shown          int
}

func watchCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch",
		Short: "Show events as they are written",
		Long: `Show events as they are written, until Ctrl-C. With --json, each is a line of JSON.

If the connection breaks, it connects again and misses nothing.`,
		Example: `  jobledger watch --queue A000123
  jobledger watch --type SAP-I-01 --event JobFailed,JobBlacklisted --json`,
		Args: arguments(),
	}
	var w watch
	flags := cmd.Flags()
	flags.Var(&w.queue, "queue", "only events of this `QUEUE`")
	flags.Var(&w.jobType, "type", "only events of jobs of this `TYPE`")
	flags.StringSliceVar(&w.events, "event", nil, "only this `LIST` of event types, such as JobFailed")
	flags.Var(&w.after, "after", "begin after this `POSITION`; 0 is the ledger's start")
	flags.IntVar(&w.limit, "limit", 0, "end after `N` events; 0 means never")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, _ []string) error {
		if w.limit < 0 {
			return misuse("--limit cannot be negative")
		}
		ctx, release := a.untilSignal(ctx)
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

func (w *watch) run(ctx context.Context, r *remote) error {
	// This also shows a wrong address or token at once, while later failures are waited out.
	now, err := query[struct{ Cluster struct{ Position string } }](ctx, r, `{ cluster { position } }`, nil)
	if err != nil {
		return err
	}
	w.after = cmp.Or(w.after, nonEmpty(now.Cluster.Position), "0")
	r.note("Watching after position %s. Ctrl-C ends it.", w.after)
	for told := ""; ; {
		err := r.client.Subscribe(ctx, apicall.Request{
			Document: `subscription($queue: String, $type: String, $events: [String!], $after: Position) {
				events(queue: $queue, jobType: $type, eventTypes: $events, after: $after) { ` + eventFields + ` } }`,
			Variables: apicall.Variables{"queue": w.queue, "type": w.jobType, "events": w.events, "after": w.after},
		}, func(data json.RawMessage) error {
			told = ""
			return w.show(r, data)
		})
		if end, ended := errors.AsType[watchEnd](err); ended {
			return end.cause
		}
		if refusal, refused := errors.AsType[*apicall.Error](err); err == nil || ctx.Err() != nil || refused && !passes(refusal) {
			return err
		}
		if told != err.Error() {
			told = err.Error()
			r.note("Connecting again after position %s: %v", w.after, err)
		}
		if err := retry.Sleep(ctx, reconnectAfter); err != nil {
			return err
		}
	}
}

func passes(refusal *apicall.Error) bool {
	return refusal.Status > http.StatusInternalServerError || refusal.Code == "SLOW_CLIENT" || refusal.Code == "UNAVAILABLE" || refusal.Code == "TIMEOUT"
}

func (w *watch) show(r *remote, data json.RawMessage) error {
	var answer struct{ Events eventView }
	err := json.Unmarshal(data, &answer)
	e := answer.Events
	switch {
	case err != nil:
	case r.json:
		err = terminal.JSONLine(r.stdout, e)
	default:
		line := fmt.Sprintf("%s  %-14s  %-36s  %s  %s  %s", e.time(), e.Type, cmp.Or(orZero(e.JobID), "-"), cmp.Or(orZero(e.Queue), "-"), e.Actor, e.details())
		_, err = fmt.Fprintln(r.stdout, terminal.Line(strings.TrimSpace(line)))
	}
	if w.after, w.shown = nonEmpty(e.Position), w.shown+1; err != nil || w.shown == w.limit {
		return watchEnd{err}
	}
	return nil
}
