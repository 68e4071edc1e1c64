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
)

const riverSchema = "bench_river"

// Kind makes a message a River job.
func (message) Kind() string { return "message" }

// riverPeer is River, which keeps no order and no history, tuned for throughput:
// it fetches with almost no pause and inserts in bulk by COPY.
type riverPeer struct {
	db     *pgxpool.Pool
	client *river.Client[pgx.Tx]
}

func quietLogger() *slog.Logger {
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

func newRiver(ctx context.Context, db *pgxpool.Pool, handle func(message) error) (peer, error) {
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
	config := &river.Config{
		Schema: riverSchema, Logger: quietLogger(), Workers: river.NewWorkers(),
		Queues:        map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: workers}},
		FetchCooldown: 2 * time.Millisecond, FetchPollInterval: 20 * time.Millisecond,
	}
	river.AddWorker(config.Workers, river.WorkFunc(func(_ context.Context, job *river.Job[message]) error { return handle(job.Args) }))
	client, err := river.NewClient(riverpgxv5.New(db), config)
	return &riverPeer{db, client}, err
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

func (p *riverPeer) settle(context.Context) error    { return nil }
func (p *riverPeer) start(ctx context.Context) error { return p.client.Start(ctx) }
func (p *riverPeer) stop() error                     { return p.client.Stop(context.Background()) }
func (p *riverPeer) close()                          { _ = p.stop() }
