package main

import (
	"context"
	"log/slog"
	"os"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
	"golang.org/x/sync/errgroup"
)

const riverSchema = "bench_river"

// Kind makes a message a River job.
func (message) Kind() string { return "message" }

// riverPeer is River, which keeps no order and no history, tuned for throughput:
// it fetches with almost no pause and inserts in bulk by COPY.
type riverPeer struct {
	db     *pgxpool.Pool
	nodes  []*river.Client[pgx.Tx]
	client *river.Client[pgx.Tx] // the first of the nodes
}

func quietLogger() *slog.Logger {
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

func newRiver(ctx context.Context, s setup, pools []*pgxpool.Pool, handle func(message) error) (peer, error) {
	db := pools[0]
	if _, err := db.Exec(ctx, "CREATE SCHEMA "+riverSchema); err != nil {
		return nil, err
	}
	migrator, err := rivermigrate.New(riverpgxv5.New(db), &rivermigrate.Config{Schema: riverSchema, Logger: quietLogger()})
	if err != nil {
		return nil, err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return nil, err
	}
	p := &riverPeer{db: db}
	for _, pool := range pools {
		config := &river.Config{
			Schema: riverSchema, Logger: quietLogger(), Workers: river.NewWorkers(),
			Queues:        map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: s.workers}},
			FetchCooldown: s.fetchCooldown, FetchPollInterval: 20 * time.Millisecond,
		}
		river.AddWorker(config.Workers, river.WorkFunc(func(ctx context.Context, job *river.Job[message]) error {
			if err := handle(job.Args); err != nil || !s.writes {
				return err
			}
			return completeWithRow(ctx, pool, job)
		}))
		client, err := river.NewClient(riverpgxv5.New(pool), config)
		if err != nil {
			return nil, err
		}
		p.nodes = append(p.nodes, client)
	}
	p.client = p.nodes[0]
	return p, nil
}

// completeWithRow is River's way to make a write and a job's end one transaction.
func completeWithRow(ctx context.Context, db *pgxpool.Pool, job *river.Job[message]) error {
	return pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, insertRowSQL, job.Args.Key, job.Args.Seq)
		if err == nil {
			_, err = river.JobCompleteTx[*riverpgxv5.Driver](ctx, tx, job)
		}
		return err
	})
}

func (p *riverPeer) add(ctx context.Context, m message) error {
	_, err := p.client.Insert(ctx, m, nil)
	return err
}

func (p *riverPeer) addMany(ctx context.Context, messages []message) error {
	jobs := make([]river.InsertManyParams, len(messages))
	for i := range messages {
		jobs[i].Args = messages[i]
	}
	_, err := p.client.InsertManyFast(ctx, jobs)
	return err
}

func (p *riverPeer) finished(ctx context.Context, _ int) (done bool, err error) {
	err = p.db.QueryRow(ctx, `SELECT NOT EXISTS (SELECT FROM `+riverSchema+`.river_job WHERE state IN ('available', 'running'))`).Scan(&done)
	return done, err
}

func (p *riverPeer) settle(context.Context) error { return nil }

func (p *riverPeer) start(ctx context.Context) error {
	return p.onAllNodes(ctx, (*river.Client[pgx.Tx]).Start)
}

func (p *riverPeer) stop() error {
	return p.onAllNodes(context.Background(), (*river.Client[pgx.Tx]).Stop)
}

func (p *riverPeer) close() { _ = p.stop() }

func (p *riverPeer) onAllNodes(ctx context.Context, do func(*river.Client[pgx.Tx], context.Context) error) error {
	var group errgroup.Group
	for _, client := range p.nodes {
		group.Go(func() error { return do(client, ctx) })
	}
	return group.Wait()
}
