// Package remote is what the commands that talk to a node share: the connection, paging, and jobs, events and
// outcomes as the API shows them.
package remote

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/internal/tracing"
)

const (
	PageSize       = 100
	PollEvery      = 100 * time.Millisecond
	catchUpTimeout = 15 * time.Second
	// CellLimit keeps an error or a reason from swamping a table. JSON has all of it.
	CellLimit = 120
)

// Client is what a command has when it talks to a node.
type Client struct {
	*command.Env
	API *apiclient.Client
	// Position is that of this command's latest write, which its queries are to see.
	Position string
}

// Command gives a command the flags --url, --token, --ca-file and --json, and its work.
func Command(env *command.Env, cmd *cobra.Command, work func(ctx context.Context, r *Client, args []string) error) *cobra.Command {
	r := &Client{Env: env}
	var opts apiclient.Options
	flags := cmd.Flags()
	flags.StringVar(&opts.URL, "url", "http://"+command.DefaultAddress, "the `URL` of any node")
	flags.StringVar(&opts.Token, "token", "", "the `TOKEN` to show it")
	flags.StringVar(&opts.CAFile, "ca-file", "", "a PEM `FILE` with the authority of the node's certificate")
	command.WithVariables(flags, "url", "token", "ca-file")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if r.API, err = apiclient.New(opts); err != nil {
			return command.Misuse("%w", err)
		}
		defer r.API.Close()
		return work(tracing.Extract(cmd.Context(), env.Getenv("TRACEPARENT"), env.Getenv("TRACESTATE")), r, args)
	}
	return env.JSONFlag(cmd)
}

func Query[T any](ctx context.Context, r *Client, document string, variables apiclient.Variables) (data T, err error) {
	err = r.API.Query(ctx, apiclient.Request{Document: document, Variables: variables, MinPosition: r.Position}, &data)
	return data, err
}

func Mutate[T any](ctx context.Context, r *Client, document string, variables apiclient.Variables) (data T, err error) {
	err = r.API.Mutate(ctx, apiclient.Request{Document: document, Variables: variables}, &data)
	return data, err
}

// CatchUp waits until the read models show this command's writes, so that the next command sees them.
// The writes are durable either way, so a read model that lags is no failure.
func (r *Client) CatchUp(ctx context.Context) {
	if r.Position == "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	_, err := Query[struct{}](ctx, r, `{ cluster { orchestrator } }`, nil)
	if refusal, ok := errors.AsType[*apiclient.Error](err); ok && (refusal.Status == http.StatusForbidden || refusal.Code == apiclient.Forbidden) {
		return // this token cannot look, so it misses nothing
	}
	if err != nil {
		r.Note("The change is recorded, but lists may not show it yet: %v", err)
	}
}

// Page is one page of a GraphQL list.
type Page[T any] struct {
	Nodes      []T   `json:"nodes"`
	TotalCount int64 `json:"totalCount"`
	PageInfo   struct {
		HasNextPage bool   `json:"hasNextPage"`
		EndCursor   string `json:"endCursor"`
	} `json:"pageInfo"`
}

const PageInfoFields = `pageInfo { hasNextPage endCursor }`

// Fetch returns the page that the variables first and after name.
type Fetch[T any] func(apiclient.Variables) (Page[T], error)

// CopyPages writes up to limit items, or all if it is 0, to list and closes it. It returns how many it wrote.
func CopyPages[T any](list terminal.List[T], limit int, fetch Fetch[T]) (n int, more bool, err error) {
	variables := apiclient.Variables{"first": PageSize}
	for more = true; more && (limit == 0 || n < limit); {
		if limit > 0 {
			variables["first"] = min(PageSize, limit-n)
		}
		page, err := fetch(variables)
		if err != nil {
			return n, more, err
		}
		if err := list.Add(page.Nodes); err != nil {
			return n, more, err
		}
		n += len(page.Nodes)
		more = page.PageInfo.HasNextPage
		variables["after"] = page.PageInfo.EndCursor
	}
	return n, more, list.Close()
}

// ListPages is CopyPages for a command with --limit. It tells the user if the list is empty or was cut short.
func ListPages[T any](r *Client, plural string, list terminal.List[T], limit int, fetch Fetch[T]) error {
	n, more, err := CopyPages(list, limit, fetch)
	if err == nil {
		r.NoteLength(plural, n, more)
	}
	return err
}

// Poll calls check until it reports that the wait is over.
func Poll(ctx context.Context, check func() (over bool, err error)) error {
	for delay := PollEvery / 10; ; delay = min(2*delay, PollEvery) {
		over, err := check()
		if over || err != nil {
			return err
		}
		if retry.Sleep(ctx, delay) != nil {
			return context.Cause(ctx)
		}
	}
}

// OrZero reads a value that GraphQL may leave null.
func OrZero[T any](value *T) (zero T) {
	if value == nil {
		return zero
	}
	return *value
}

// OrNull sends an empty text as null.
func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// ExplainAfter is how long a job may wait before the user is told why, and how often at most.
const ExplainAfter = 2 * time.Second
