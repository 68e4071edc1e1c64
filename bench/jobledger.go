package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
)

const jobType = "message"

// jobledgerPeer is Jobledger with its defaults, but for the number of workers.
type jobledgerPeer struct {
	nodes   []*jobledger.Client
	client  *jobledger.Client // the first of the nodes
	workers int
	bulk    *jobledger.Client // adds jobs in bulk, so that the node has none of them in its memory
	last    uuid.UUID         // of the jobs added in bulk
	keyDir  string
	halt    context.CancelFunc
	running *errgroup.Group
}

// keyVariable names the audit key's file, which a run shares with its node processes.
const keyVariable = "JOBLEDGER_BENCH_KEY"

func newJobledger(ctx context.Context, s setup, pools []*pgxpool.Pool, handle func(message) error) (peer, error) {
	dir, err := os.MkdirTemp("", "jobledger-bench-key-")
	if err == nil {
		err = os.Setenv(keyVariable, filepath.Join(dir, "audit.key"))
	}
	if err != nil {
		return nil, err
	}
	p := &jobledgerPeer{workers: s.workers, keyDir: dir}
	if s.workers == everydayWorkers {
		p.workers = 0 // the default, which lets one type run that many
	}
	for _, db := range pools {
		client, err := openJobledger(ctx, db, s.writes, handle)
		if err != nil {
			return nil, err
		}
		p.nodes = append(p.nodes, client)
	}
	p.client = p.nodes[0]
	p.bulk, err = openJobledger(ctx, pools[0], s.writes, handle)
	return p, err
}

// openJobledger opens the whole product: every read model, and the sealer.
func openJobledger(ctx context.Context, db *pgxpool.Pool, writes bool, handle func(message) error) (*jobledger.Client, error) {
	process := processors.JSON(func(ctx context.Context, job *processors.Job, m message) error {
		if err := handle(m); err != nil || !writes {
			return err
		}
		tx, err := job.Tx(ctx)
		if err == nil {
			_, err = tx.Exec(ctx, insertRowSQL, m.Key, m.Seq)
		}
		return err
	})
	types, err := routedTypes(handle)
	if err != nil {
		return nil, err
	}
	types = append(types, processors.Type{Name: jobType, Processor: process, Attempts: 1}, matmas.Type())
	return jobledger.Open(ctx, jobledger.Options{
		Pool: db, Logger: quietLogger(), Types: types,
		Audit: jobledger.Audit{KeyFile: os.Getenv(keyVariable)},
	})
}

func jobOf(m message) jobledger.Job {
	return jobledger.Job{Type: jobType, Value: m, Queues: []string{m.Key}}
}

func (p *jobledgerPeer) add(ctx context.Context, m message) error {
	_, err := p.client.Submit(ctx, jobOf(m))
	return err
}

func (p *jobledgerPeer) addMany(ctx context.Context, messages []message) error {
	jobs := make([]jobledger.Job, len(messages))
	for i, m := range messages {
		jobs[i] = jobOf(m)
	}
	return p.submit(ctx, jobs)
}

func (p *jobledgerPeer) submit(ctx context.Context, jobs []jobledger.Job) error {
	submitted, err := p.bulk.Submit(ctx, jobs...)
	if err == nil {
		p.last = submitted[len(submitted)-1].ID
	}
	return err
}

// settle lets the read models and the sealer take in the added jobs, as they would have in a cluster whose executors were away.
func (p *jobledgerPeer) settle(ctx context.Context) error {
	p.run(ctx, jobledger.Orchestrator)
	if _, err := p.client.Status(ctx, p.last); err != nil {
		return err
	}
	if _, err := p.client.Checkpoint(ctx); err != nil {
		return err
	}
	return p.stop()
}

func (p *jobledgerPeer) start(ctx context.Context) error {
	p.run(ctx)
	return nil
}

func (p *jobledgerPeer) run(ctx context.Context, roles ...jobledger.Role) {
	ctx, p.halt = context.WithCancel(ctx)
	p.running = new(errgroup.Group)
	for i, client := range p.nodes {
		p.running.Go(func() error {
			return client.Run(ctx, jobledger.Node{Name: fmt.Sprint("bench-", i), Roles: roles, Concurrency: p.workers})
		})
	}
}

func (p *jobledgerPeer) finished(ctx context.Context, jobs int) (bool, error) {
	counts, err := p.client.Counts(ctx, jobType)
	return counts[domain.Succeeded]+counts[domain.Failed] >= int64(jobs), err
}

func (p *jobledgerPeer) stop() error {
	if p.halt == nil {
		return nil
	}
	p.halt()
	p.halt = nil
	return p.running.Wait()
}

func (p *jobledgerPeer) close() {
	_ = p.stop() // a workload that cares has stopped it already
	for _, client := range p.nodes {
		client.Close()
	}
	p.bulk.Close()
	os.RemoveAll(p.keyDir)
}
