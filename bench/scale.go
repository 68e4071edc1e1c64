package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors/idoc/sampleidoc"
	"github.com/jobledger/jobledger/processors/matmas"
)

// largeJobs is the size of the large workloads.
var largeJobs = 1_000_000

// ours makes a workload of something that only Jobledger can run.
func ours(work func(context.Context, *run, *jobledgerPeer) (figures, error)) measurement {
	return func(ctx context.Context, r *run) (figures, error) {
		if p, ok := r.peer.(*jobledgerPeer); ok {
			return work(ctx, r, p)
		}
		return figures{}, errors.New("only Jobledger has this workload")
	}
}

// await polls how many jobs of a type have succeeded, until there are enough.
func (p *jobledgerPeer) await(ctx context.Context, jobType string, enough int) (succeeded int, _ error) {
	for {
		counts, err := p.client.Counts(ctx, jobType)
		succeeded = int(counts[domain.Succeeded])
		if err != nil || succeeded >= enough {
			return succeeded, err
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func (p *jobledgerPeer) setSwitch(ctx context.Context, verb func(*commands.Commands, context.Context, domain.Switch, domain.Request) (commands.Outcome, error), what domain.Pausable) error {
	_, err := verb(p.client.Commands(), ctx, domain.Switch{What: what}, domain.Request{Actor: "bench"})
	return err
}

// materials has three node processes upsert 10,000 materials from their IDocs.
func materials(ctx context.Context, r *run, p *jobledgerPeer) (figures, error) {
	const n = 10_000
	jobs := make([]jobledger.Job, n)
	for i := range jobs {
		jobs[i] = jobledger.Job{Type: matmas.Type().Name, ContentType: "text/xml", Payload: sampleidoc.Material(fmt.Sprint("M", i), 1)}
	}
	if err := p.setSwitch(ctx, (*commands.Commands).Pause, domain.Orchestrator); err != nil {
		return figures{}, err
	}
	for chunk := range slices.Chunk(jobs, 1000) {
		if err := p.submit(ctx, chunk); err != nil {
			return figures{}, err
		}
	}
	if err := r.rest(ctx); err != nil {
		return figures{}, err
	}
	_, stop, err := r.startNodes(ctx, 3, workers)
	defer stop()
	if err != nil {
		return figures{}, err
	}
	time.Sleep(2 * time.Second) // for the slots to be shared out
	took, _, err := r.timed(func() error {
		err := p.setSwitch(ctx, (*commands.Commands).Resume, domain.Orchestrator)
		if err == nil {
			_, err = p.await(ctx, matmas.Type().Name, n)
		}
		return err
	})
	var stored int
	if err = errors.Join(err, r.db.QueryRow(ctx, `SELECT count(*) FROM jobledger.materials WHERE revision = 1`).Scan(&stored)); err == nil && stored != n {
		err = fmt.Errorf("%d of %d materials were stored", stored, n)
	}
	return rateOf(n, took), err
}

// filling counts what one queue gets through while the producers keep filling it.
func filling(ctx context.Context, r *run) (figures, error) {
	t := newTally(-1)
	if err := r.start(ctx, t.handle); err != nil {
		return figures{}, err
	}
	var added int
	took, _, err := r.timed(func() (err error) {
		added, err = produce(ctx, r, 3*time.Second, func(int) message { return message{"k", 0, padding} })
		return err
	})
	seen, _ := t.counts()
	f := rateOf(seen, took)
	f.AddRate = rateOf(added, took).Rate
	return f, err
}

func (r *run) fillLarge(ctx context.Context) error {
	const step = 100_000
	for added := 0; added < largeJobs; added += step {
		if _, err := r.fill(ctx, spread("old", min(step, largeJobs-added), 1000, added/1000)); err != nil {
			return err
		}
	}
	return r.rest(ctx)
}

// waiting drains 100,000 of a million jobs, from the first on, in a node process. It then kills that, and times until another has taken over.
func waiting(ctx context.Context, r *run, p *jobledgerPeer) (f figures, _ error) {
	if err := r.fillLarge(ctx); err != nil {
		return f, err
	}
	first, stop, err := r.startNodes(ctx, 1, workers)
	defer stop()
	if err != nil {
		return f, err
	}
	from, err := p.await(ctx, jobType, 1)
	if err != nil {
		return f, err
	}
	began := time.Now()
	done, err := p.await(ctx, jobType, from+largeJobs/10)
	f = rateOf(done-from, time.Since(began))
	used, usageErr := first[0].usage()
	if err := errors.Join(err, usageErr); err != nil {
		return f, err
	}
	f.PeakMB = used.PeakBytes >> 20
	if err := first[0].process.Process.Kill(); err != nil {
		return f, err
	}
	began = time.Now()
	_, stopSecond, err := r.startNodes(ctx, 1, workers)
	defer stopSecond()
	for taken := false; err == nil && !taken; time.Sleep(20 * time.Millisecond) {
		err = r.db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM jobledger.job_counts WHERE span = 0 AND node = 'node-1' AND state = 'SUCCEEDED')`).Scan(&taken)
	}
	f.TakeoverSeconds = rounded(time.Since(began).Seconds())
	return f, err
}

// stored is deep, after a million jobs have finished. It also times a rebuild of their read models.
func stored(ctx context.Context, r *run, p *jobledgerPeer) (figures, error) {
	err := r.fillLarge(ctx)
	if err == nil {
		err = r.start(ctx, func(message) error { return nil })
	}
	if err == nil {
		_, err = p.await(ctx, jobType, largeJobs)
	}
	if err = errors.Join(err, p.stop()); err == nil {
		err = r.eachTable(ctx, "VACUUM")
	}
	if err != nil {
		return figures{}, err
	}
	f, err := drain(ctx, r, spread("k", 100_000, 1000, 0), largeJobs)
	if err != nil {
		return f, err
	}
	f.RebuildRate, err = rebuild(ctx, r, p, largeJobs+f.Jobs)
	return f, err
}

// rebuild times from the request for new read models until they are live, and gives the jobs per second.
func rebuild(ctx context.Context, r *run, p *jobledgerPeer, jobs int) (float64, error) {
	if err := r.rest(ctx); err != nil {
		return 0, err
	}
	took, _, err := r.timed(func() error {
		var old int
		err := r.db.QueryRow(ctx, `UPDATE jobledger.generations SET rebuild_requested = true WHERE projection = 'jobs' AND stage = 'live' RETURNING number`).Scan(&old)
		p.run(ctx)
		for live := old; err == nil && live == old; time.Sleep(50 * time.Millisecond) {
			err = r.db.QueryRow(ctx, `SELECT number FROM jobledger.generations WHERE projection = 'jobs' AND stage = 'live'`).Scan(&live)
		}
		return err
	})
	var rebuilt int
	if err = errors.Join(err, r.db.QueryRow(ctx, `SELECT count(*) FROM jobledger.jobs WHERE state = 'SUCCEEDED'`).Scan(&rebuilt)); err == nil && rebuilt != jobs {
		err = fmt.Errorf("the rebuilt tables show %d of %d jobs", rebuilt, jobs)
	}
	return rateOf(jobs, took).Rate, errors.Join(err, p.stop())
}

// idle watches three nodes with nothing to do. PostgreSQL's share of the CPU is counted where /proc shows it.
func idle(ctx context.Context, r *run, _ *jobledgerPeer) (f figures, _ error) {
	const watch = 20 * time.Second
	nodes, stop, err := r.startNodes(ctx, 3, 64)
	defer stop()
	if err != nil {
		return f, err
	}
	var cpu [2]time.Duration
	var size [2]int64
	for i, pause := range []time.Duration{5 * time.Second, watch} {
		time.Sleep(pause)
		if cpu[i], err = r.backendsCPU(ctx); err == nil {
			size[i], err = r.bytes(ctx)
		}
		for _, n := range nodes {
			used, usageErr := n.usage()
			cpu[i], err = cpu[i]+used.CPU, errors.Join(err, usageErr)
		}
		if err != nil {
			return f, err
		}
	}
	f.Seconds, f.CorePercent, f.GrownBytes = watch.Seconds(), rounded(100*(cpu[1]-cpu[0]).Seconds()/watch.Seconds()), new(size[1]-size[0])
	return f, nil
}

func (r *run) backendsCPU(ctx context.Context) (total time.Duration, _ error) {
	rows, _ := r.db.Query(ctx, `SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()`)
	pids, err := pgx.CollectRows(rows, pgx.RowTo[int])
	for _, pid := range pids {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", pid))
		running, _, _ := strings.Cut(string(stat), " ")
		nanoseconds, _ := strconv.ParseInt(running, 10, 64)
		total += time.Duration(nanoseconds)
	}
	return total, err
}
