// Package jobledgertest runs your processors in tests, on the real engine and a
// real PostgreSQL that it starts by itself.
package jobledgertest

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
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

	t     testing.TB
	reads *query.Reads
	runs  map[string]bool // the job types that have a processor here
}

// Start runs a node with these job types until the test ends. Their attempts
// are as you set them, but follow one another without a backoff. A type without a
// Processor can get jobs and follow-ups, which are checked and then wait.
func Start(t testing.TB, types ...processors.Type) *Rig {
	t.Helper()
	url := pgtest.URL(t)
	opts := jobledger.Options{DatabaseURL: url, Logger: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))}
	runs := map[string]bool{}
	for _, jobType := range types {
		runs[jobType.Name] = jobType.Processor != nil && jobType.Agent == ""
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
	// A Client does not show payloads or flows, so the rig reads those through a system of its own.
	observer, err := app.Open(t.Context(), app.Options{URL: url, Logger: opts.Logger})
	if err != nil {
		t.Fatalf("open Jobledger: %v", err)
	}
	t.Cleanup(observer.Close)
	return &Rig{Client: client, DB: pgtest.Pool(t, url), t: t, reads: observer.Reads, runs: runs}
}

// waitTimeout is how long Run waits for one job, and RunUntilIdle for all.
const waitTimeout = time.Minute

// Run submits a job and waits until it has finished or failed for good. A packet
// gives the outcome of its last job, or of the first that failed. A refusal fails
// the test; to test for one, call Client.Submit. To wait for follow-ups too, use RunUntilIdle.
func (r *Rig) Run(job jobledger.Job) (outcome Outcome) {
	r.t.Helper()
	for _, s := range r.submit(job) {
		outcome = r.await(s)
		if outcome.State != domain.Succeeded {
			break
		}
	}
	return outcome
}

func (r *Rig) await(s jobledger.Submitted) Outcome {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), waitTimeout)
	defer cancel()
	status, err := r.Client.Wait(ctx, s.ID)
	if err != nil {
		r.t.Fatalf("the job is still %s after %v, perhaps behind a failed one in queue %q: %v", status.State, waitTimeout, s.Queue, err)
	}
	return r.Look(s.ID)
}

func (r *Rig) submit(jobs ...jobledger.Job) []jobledger.Submitted {
	r.t.Helper()
	if len(jobs) == 0 {
		return nil
	}
	submitted, err := r.Client.Submit(r.t.Context(), jobs...)
	r.must("submit", err)
	return submitted
}

func (r *Rig) must(what string, err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%s: %v", what, err)
	}
}
