// Package exampletest holds what the Example functions would otherwise each repeat.
// An example has no testing.T, so these functions panic on an error.
package exampletest

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// Node is a running node on an empty database.
type Node struct {
	*jobledger.Client
	DB *pgxpool.Pool
	// Stop ends the node and drops its database.
	Stop func()
}

// Start opens Jobledger with these options and runs a node. The context ends after a minute, so that no example hangs.
func Start(opts jobledger.Options) (context.Context, *Node) {
	url, drop, err := pgtest.NewDatabase()
	Check(err)
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	opts.DatabaseURL, opts.Logger = url, slog.New(slog.DiscardHandler)
	client, err := jobledger.Open(ctx, opts)
	Check(err)
	db, err := pgxpool.New(ctx, url)
	Check(err)
	stopped := make(chan error)
	go func() { stopped <- client.Run(ctx, jobledger.Node{}) }()
	stop := func() {
		cancel()
		Check(<-stopped)
		db.Close()
		client.Close()
		Check(drop())
	}
	return ctx, &Node{Client: client, DB: db, Stop: stop}
}

// SubmitAndWait submits jobs, and returns the status of the last once it has finished or failed.
func (n *Node) SubmitAndWait(ctx context.Context, jobs ...jobledger.Job) jobledger.Status {
	submitted, err := n.Submit(ctx, jobs...)
	Check(err)
	status, err := n.Wait(ctx, submitted[len(submitted)-1].ID)
	Check(err)
	return status
}

// AwaitRow returns the one text that a query selects, once it does. A projection's tables come a moment after the events.
func (n *Node) AwaitRow(ctx context.Context, query string) (text string) {
	for {
		err := n.DB.QueryRow(ctx, query).Scan(&text)
		if err == nil || ctx.Err() != nil {
			Check(err)
			return text
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// Check stands for a program's own handling of an error.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}
