package cli

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

const (
	pageSize       = 100
	pollEvery      = 100 * time.Millisecond
	catchUpTimeout = 15 * time.Second
	// cellLimit keeps an error or a reason from swamping a table. JSON has all of it.
	cellLimit = 120
)

// remote is what a command has when it talks to a node.
type remote struct {
	*commandLine
	client *apiclient.Client
	json   bool
	// position is that of this command's latest write, which its queries are to see.
	position string
}

// talkToNode gives a command the flags --url, --token, --ca-file and --json, and its work.
func (a *commandLine) talkToNode(cmd *cobra.Command, work func(ctx context.Context, r *remote, args []string) error) *cobra.Command {
	r := &remote{commandLine: a}
	var opts apiclient.Options
	flags := cmd.Flags()
	flags.StringVar(&opts.URL, "url", "http://"+defaultAddress, "the `URL` of any node")
	flags.StringVar(&opts.Token, "token", "", "the `TOKEN` to show it")
	flags.BoolVar(&r.json, "json", false, "print JSON")
	flags.StringVar(&opts.CAFile, "ca-file", "", "a PEM `FILE` with the authority of the node's certificate")
	withVariables(flags, "url", "token", "ca-file")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if r.client, err = apiclient.New(opts); err != nil {
			return misuseError{err}
		}
		defer r.client.Close()
		return work(cmd.Context(), r, args)
	}
	return cmd
}

func query[T any](ctx context.Context, r *remote, document string, variables apicall.Variables) (data T, err error) {
	err = r.client.Query(ctx, apicall.Request{Document: document, Variables: variables, MinPosition: r.position}, &data)
	return data, err
}

func mutate[T any](ctx context.Context, r *remote, document string, variables apicall.Variables) (data T, err error) {
	err = r.client.Mutate(ctx, apicall.Request{Document: document, Variables: variables}, &data)
	return data, err
}

// catchUp waits until the read models show this command's writes, so that the next command sees them.
// The writes are durable either way, so a read model that lags is no failure.
func (r *remote) catchUp(ctx context.Context) {
	if r.position == "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	_, err := query[struct{}](ctx, r, `{ cluster { orchestrator } }`, nil)
	if refusal, ok := errors.AsType[*apicall.Error](err); ok && (refusal.Status == http.StatusForbidden || refusal.Code == "FORBIDDEN") {
		return // this token cannot look, so it misses nothing
	}
	if err != nil {
		r.note("The change is recorded, but lists may not show it yet: %v", err)
	}
}

// connection is one page of a GraphQL list.
type connection[T any] struct {
	Nodes      []T   `json:"nodes"`
	TotalCount int64 `json:"totalCount"`
	PageInfo   struct {
		HasNextPage bool   `json:"hasNextPage"`
		EndCursor   string `json:"endCursor"`
	} `json:"pageInfo"`
}

const pageInfoFields = `pageInfo { hasNextPage endCursor }`

// copyPages writes up to limit items, or all if it is 0, to list and closes it. Fetch
// gets the variables first and after. It gives how many items there were.
func copyPages[T any](list terminal.List[T], limit int, fetch func(apicall.Variables) (connection[T], error)) (n int, more bool, err error) {
	variables := apicall.Variables{"first": pageSize}
	for more = true; more && (limit == 0 || n < limit); {
		if limit > 0 {
			variables["first"] = min(pageSize, limit-n)
		}
		page, err := fetch(variables)
		if err != nil {
			return n, more, err
		}
		if err := list.Add(page.Nodes); err != nil {
			return n, more, err
		}
		n, more, variables["after"] = n+len(page.Nodes), page.PageInfo.HasNextPage, page.PageInfo.EndCursor
	}
	return n, more, list.Close()
}

// newList is a table, or a JSON array.
func newList[T any](w io.Writer, json bool, header []string, row func(T) []string) terminal.List[T] {
	if json {
		return terminal.JSONList[T](w)
	}
	return terminal.TableList(w, header, row)
}

func writeAll[T any](list terminal.List[T], items []T) error {
	if err := list.Add(items); err != nil {
		return err
	}
	return list.Close()
}

// noteLength says so when a list is empty or was cut short.
func (a *commandLine) noteLength(plural string, n int, more bool) {
	switch {
	case n == 0:
		a.note("No %s.", plural)
	case more:
		a.note("There are more than these %s %s; --limit 0 lists all.", terminal.Count(n), plural)
	}
}

// poll calls check until it reports that the wait is over.
func poll(ctx context.Context, check func() (over bool, err error)) error {
	for delay := pollEvery / 10; ; delay = min(2*delay, pollEvery) {
		over, err := check()
		if over || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(delay):
		}
	}
}

// orZero reads a value that GraphQL may leave null.
func orZero[T any](value *T) (zero T) {
	if value == nil {
		return zero
	}
	return *value
}

// orNull sends an empty text as null.
func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// explainAfter is how long a job may wait before the user is told why, and how often at most.
const explainAfter = 2 * time.Second
