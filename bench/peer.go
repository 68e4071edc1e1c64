package main

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// message is every workload's payload. Seq counts up within Key, which is its queue.
type message struct {
	Key string `json:"k"`
	Seq int    `json:"s"`
	Pad string `json:"p"`
}

// padding is 600 bytes that do not compress.
var padding = func() string {
	random := make([]byte, 450)
	_, _ = rand.Read(random) // never fails
	return base64.StdEncoding.EncodeToString(random)
}()

// spread gives n messages that go round the queues.
func spread(prefix string, n, queues, firstSeq int) []message {
	messages := make([]message, n)
	for i := range messages {
		messages[i] = message{prefix + strconv.Itoa(i%queues), firstSeq + i/queues, padding}
	}
	return messages
}

// setup is the same for both peers.
type setup struct {
	nodes         int           // each is a client with a pool of its own
	connections   int32         // in each pool
	workers       int           // how many jobs a node may run at once
	fetchCooldown time.Duration // River's
	pause         time.Duration // that each job sleeps
	writes        bool          // each job inserts a row in its own transaction
}

// workers is so many that they are never the limit.
const workers = 2000

var flatOut = setup{nodes: 1, connections: 32, workers: workers, fetchCooldown: 2 * time.Millisecond}

// peer is a job engine under test.
type peer interface {
	add(ctx context.Context, m message) error
	addMany(ctx context.Context, messages []message) error
	// settle finishes whatever the peer does about added jobs before it has workers.
	settle(ctx context.Context) error
	start(ctx context.Context) error
	// finished reports whether the database shows that this many jobs are done.
	finished(ctx context.Context, jobs int) (bool, error)
	stop() error
	close()
}

var (
	peers = map[string]func(context.Context, setup, []*pgxpool.Pool, func(message) error) (peer, error){
		"jobledger": newJobledger,
		"river":     newRiver,
	}
	// schemasOf holds a regular expression for each peer's schemas.
	schemasOf = map[string]string{"jobledger": "^jobledger(_|$)", "river": "^" + riverSchema + "$"}
)
