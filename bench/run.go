package main

import (
	"context"
	"math"
	"os"
	"runtime/pprof"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// timeLimit ends a timed part that takes too long; its figures then say "capped".
const timeLimit = 30 * time.Second

// figures is the line that a run prints.
type figures struct {
	Peer            string  `json:"peer"`
	Workload        string  `json:"workload"`
	Jobs            int     `json:"jobs"`
	Seconds         float64 `json:"seconds"`
	Rate            float64 `json:"jobs_per_s"`
	OrderViolations int     `json:"order_violations"`

	Capped         *bool   `json:"capped,omitempty"`
	BulkRate       float64 `json:"bulk_enqueue_per_s,omitempty"`
	AddRate        float64 `json:"added_per_s,omitempty"`
	RebuildRate    float64 `json:"rebuilt_per_s,omitempty"`
	ClientCores    float64 `json:"client_cores,omitempty"`
	Bytes          int64   `json:"bytes_per_job,omitempty"`
	CompactedBytes int64   `json:"bytes_per_job_compacted,omitempty"`
	P50            float64 `json:"p50_ms,omitempty"`
	P99            float64 `json:"p99_ms,omitempty"`

	StartSeconds    float64 `json:"first_job_after_s,omitempty"`
	TakeoverSeconds float64 `json:"takeover_s,omitempty"`
	PeakMB          int64   `json:"node_peak_mb,omitempty"`
	CorePercent     float64 `json:"percent_of_a_core,omitempty"`
	GrownBytes      *int64  `json:"grown_bytes,omitempty"`
}

func rateOf(jobs int, took time.Duration) figures {
	return figures{Jobs: jobs, Seconds: rounded(took.Seconds()), Rate: rounded(float64(jobs) / took.Seconds())}
}

func rounded(x float64) float64 { return math.Round(x*1000) / 1000 }

// run is one workload on one peer.
type run struct {
	db      *pgxpool.Pool
	url     string
	peer    peer
	schemas string
	profile string
	pause   time.Duration // that each job sleeps
	nodes   int           // processes started so far
	handler atomic.Pointer[func(message) error]
}

func (r *run) handle(m message) error {
	time.Sleep(r.pause)
	return (*r.handler.Load())(m)
}

func (r *run) start(ctx context.Context, handler func(message) error) error {
	r.handler.Store(&handler)
	return r.peer.start(ctx)
}

// fill adds jobs a thousand at a time, and gives the rate at which that went.
func (r *run) fill(ctx context.Context, messages []message) (float64, error) {
	began := time.Now()
	for chunk := range slices.Chunk(messages, 1000) {
		if err := r.peer.addMany(ctx, chunk); err != nil {
			return 0, err
		}
	}
	return math.Round(float64(len(messages)) / time.Since(began).Seconds()), nil
}

// rest leaves the database with nothing to catch up on, before a timed part.
func (r *run) rest(ctx context.Context) error {
	if err := r.peer.settle(ctx); err != nil {
		return err
	}
	if err := r.eachTable(ctx, "ANALYZE"); err != nil {
		return err
	}
	_, err := r.db.Exec(ctx, "CHECKPOINT")
	return err
}

func (r *run) awaitFinished(ctx context.Context, jobs int) error {
	for {
		if done, err := r.peer.finished(ctx, jobs); done || err != nil {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// timed measures a part, and how many cores this process used for it.
func (r *run) timed(part func() error) (took time.Duration, cores float64, err error) {
	if r.profile != "" {
		file, err := os.Create(r.profile)
		if err != nil {
			return 0, 0, err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return 0, 0, err
		}
		defer pprof.StopCPUProfile()
	}
	began, used := time.Now(), ownUsage().CPU
	err = part()
	took = time.Since(began)
	return took, rounded((ownUsage().CPU - used).Seconds() / took.Seconds()), err
}

const tablesSQL = ` FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind = 'r' AND n.nspname ~ $1`

func (r *run) eachTable(ctx context.Context, verb string) error {
	return r.each(ctx, `SELECT format('`+verb+` %s', c.oid::regclass)`+tablesSQL)
}

func (r *run) dropSchemas(ctx context.Context) error {
	return r.each(ctx, `SELECT format('DROP SCHEMA %I CASCADE', nspname) FROM pg_namespace WHERE nspname ~ $1`)
}

// each runs the statements that a query over the peer's schemas gives.
func (r *run) each(ctx context.Context, query string) error {
	rows, _ := r.db.Query(ctx, query, r.schemas)
	statements, err := pgx.CollectRows(rows, pgx.RowTo[string])
	for _, statement := range statements {
		if err == nil {
			_, err = r.db.Exec(ctx, statement)
		}
	}
	return err
}

func (r *run) bytes(ctx context.Context) (size int64, err error) {
	err = r.db.QueryRow(ctx, `SELECT sum(pg_total_relation_size(c.oid))::bigint`+tablesSQL, r.schemas).Scan(&size)
	return size, err
}

// weigh adds what a job takes on disk, as the run left it and compacted.
func (r *run) weigh(ctx context.Context, f *figures) (err error) {
	if f.Bytes, err = r.bytes(ctx); err != nil {
		return err
	}
	if err := r.eachTable(ctx, "VACUUM FULL"); err != nil {
		return err
	}
	f.CompactedBytes, err = r.bytes(ctx)
	f.Bytes, f.CompactedBytes = f.Bytes/int64(f.Jobs), f.CompactedBytes/int64(f.Jobs)
	return err
}
