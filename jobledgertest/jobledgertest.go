// Package jobledgertest runs your processors in tests, on the real engine and a
// real PostgreSQL that it starts by itself.
package jobledgertest

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// Main runs a package's tests on one shared server, and stops that afterwards.
// Call it from TestMain. To use a server of your own, on which a database is made
// for each test, put its URL into JOBLEDGER_TEST_DATABASE.
func Main(m *testing.M) { pgtest.Main(m) }

// Rig is a running node on an empty database.
type Rig struct {
	Client *jobledger.Client
	// DB is for looking at what the processors wrote.
	DB *pgxpool.Pool
	t  testing.TB
}

// Start runs a node with these job types until the test ends. Their attempts
// are as you set them, but follow one another without a backoff.
func Start(t testing.TB, types ...processors.Type) *Rig {
	t.Helper()
	url := pgtest.URL(t)
	opts := jobledger.Options{DatabaseURL: url, Logger: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))}
	for _, jobType := range types {
		jobType.Backoff, jobType.MaxBackoff = time.Millisecond, time.Millisecond
		opts.Types = append(opts.Types, jobType)
	}
	client, err := jobledger.Open(t.Context(), opts)
	if err != nil {
		t.Fatalf("open Jobledger: %v", err)
	}
	stopped := make(chan error)
	go func() { stopped <- client.Run(t.Context(), jobledger.Node{ShutdownGrace: time.Second}) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Errorf("the node failed: %v", err)
		}
		client.Close()
	})
	return &Rig{Client: client, DB: pgtest.Pool(t, url), t: t}
}

// Outcome is what came of a job.
type Outcome struct {
	jobledger.Status
	ID     uuid.UUID
	Queue  string
	Result []byte
}

// patience is how long Run waits for one job.
const patience = time.Minute

// Run submits a job and waits until it has finished or failed for good. A packet
// gives the outcome of its last job, or of the first that failed. A refusal fails
// the test; to test for one, call Client.Submit.
func (r *Rig) Run(job jobledger.Job) (outcome Outcome) {
	r.t.Helper()
	submitted, err := r.Client.Submit(r.t.Context(), job)
	if err != nil {
		r.t.Fatalf("submit the job: %v", err)
	}
	for _, s := range submitted {
		if outcome = r.await(s); outcome.State != domain.Succeeded {
			break
		}
	}
	return outcome
}

func (r *Rig) await(s jobledger.Submitted) Outcome {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	status, err := r.Client.Wait(ctx, s.ID)
	if err != nil {
		r.t.Fatalf("the job is still %s after %v, perhaps behind a failed one in queue %q: %v", status.State, patience, s.Queue, err)
	}
	outcome := Outcome{Status: status, ID: s.ID, Queue: s.Queue}
	result, err := r.Client.Result(ctx, s.ID)
	if err == nil {
		outcome.Result, err = io.ReadAll(result)
	}
	if refusal, ok := errors.AsType[*commands.Error](err); err != nil && (!ok || refusal.Code != commands.NotFound) {
		r.t.Fatalf("read the job's result: %v", err)
	}
	return outcome
}
