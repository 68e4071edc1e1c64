// Package graphql serves the API of schema.graphql as GraphQL over HTTP, over
// WebSocket (graphql-transport-ws) and over server-sent events (graphql-sse).
//
// The caller is the principal in the request's context; without one, every field
// is forbidden. Every error has a stable extensions.code. A request is refused
// before it runs if its size, depth, cost or page length is over a limit, and is
// stopped when its time is up.
package graphql

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"

	"github.com/jobledger/jobledger/graphql/internal/api"
	"github.com/jobledger/jobledger/graphql/internal/transport"
)

// Options is what the API stands on: Dependencies, Leases, Waiting, Pool, and a Logger if the default will not do.
type Options = api.Options

// New returns the handler for /graphql.
func New(opts Options) (http.Handler, error) {
	if opts.Dependencies == nil || opts.Leases == nil || opts.Waiting == nil || opts.Pool == nil {
		return nil, errors.New("graphql.Options needs Dependencies, Leases, Waiting and Pool")
	}
	opts.Logger = cmp.Or(opts.Logger, slog.Default())
	schema, err := api.Build(opts)
	if err != nil {
		return nil, err
	}
	return transport.New(transport.Options{
		Schema: schema, Begin: api.Begin, Stopping: opts.Stopping, Memory: opts.Dependencies.Memory,
		// Room for the largest payload in base64, and a query around it.
		MaxBody: opts.Dependencies.MaxPayload/3*4 + 2<<20,
		Wait:    opts.Dependencies.Reads.Wait,
	}), nil
}
