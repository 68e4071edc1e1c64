package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// shrink divides the sizes of the everyday workloads.
var shrink = 1

const (
	everydayWorkers = 64
	liveProducers   = 20

	rowsTable    = "public.jobledger_bench_rows"
	insertRowSQL = `INSERT INTO ` + rowsTable + ` VALUES ($1, $2)`
)

// everyday is a workload with the default number of workers, and payloads that compress.
type everyday struct {
	jobs, queues, bytes int

	nodes  int           // one if it is zero
	pause  time.Duration // that each job sleeps
	writes bool          // each job inserts a row in its own transaction
	live   bool          // the jobs are submitted one by one while the node runs
}

var everydays = map[string]everyday{
	"noop":   {jobs: 40_000, queues: 4_000, bytes: 600},
	"write":  {jobs: 15_000, queues: 3_000, bytes: 600, writes: true},
	"call":   {jobs: 12_000, queues: 3_000, bytes: 600, pause: 10 * time.Millisecond},
	"live":   {jobs: 20_000, queues: 5_000, bytes: 600, live: true},
	"large":  {jobs: 3_000, queues: 1_000, bytes: 50_000, live: true},
	"nodes8": {jobs: 40_000, queues: 4_000, bytes: 600, nodes: 8},
}

func (e everyday) workload() workload {
	s := setup{nodes: 1, connections: 32, workers: everydayWorkers, fetchCooldown: time.Millisecond, pause: e.pause, writes: e.writes}
	if e.nodes > 1 {
		s.nodes, s.connections = e.nodes, 8
	}
	return workload{s, e.measure}
}

func (e everyday) measure(ctx context.Context, r *run) (figures, error) {
	queues := max(e.queues/shrink, 1)
	messages := withMarkup(spread("k", max(e.jobs/shrink, 1), queues, 0), e.bytes)
	switch {
	case e.live:
		return submitLive(ctx, r, messages, queues)
	case e.writes:
		return drainIntoTable(ctx, r, messages)
	default:
		return drain(ctx, r, messages, 0)
	}
}

// drainIntoTable is a drain that fails unless each job has left its row.
func drainIntoTable(ctx context.Context, r *run, messages []message) (figures, error) {
	_, err := r.db.Exec(ctx, `DROP TABLE IF EXISTS `+rowsTable+`; CREATE TABLE `+rowsTable+` (queue text, seq int, PRIMARY KEY (queue, seq))`)
	if err != nil {
		return figures{}, err
	}
	f, err := drain(ctx, r, messages, 0)
	if err != nil {
		return f, err
	}
	var rows int
	if err = r.db.QueryRow(ctx, `SELECT count(*) FROM `+rowsTable).Scan(&rows); err == nil && !*f.Capped && rows != len(messages) {
		err = fmt.Errorf("%d jobs left %d rows", len(messages), rows)
	}
	_, dropErr := r.db.Exec(ctx, `DROP TABLE `+rowsTable)
	return f, errors.Join(err, dropErr)
}

// submitLive times from the first submission to a running node until the database shows every job finished.
// Each queue has one producer, so its order is known.
func submitLive(ctx context.Context, r *run, messages []message, queues int) (figures, error) {
	t := newTally(len(messages))
	if _, err := r.db.Exec(ctx, "CHECKPOINT"); err != nil {
		return figures{}, err
	}
	if err := r.start(ctx, t.handle); err != nil {
		return figures{}, err
	}
	time.Sleep(time.Second) // for the node to come up
	submit := func() error {
		var group errgroup.Group
		for producer := range liveProducers {
			group.Go(func() (err error) {
				for i := 0; i < len(messages) && err == nil; i++ {
					if i%queues%liveProducers == producer {
						err = r.peer.add(ctx, messages[i])
					}
				}
				return err
			})
		}
		return group.Wait()
	}
	return timeJobs(ctx, r, t, submit, func(ctx context.Context) error { return r.awaitFinished(ctx, len(messages)) })
}

// withMarkup gives each message so many bytes of markup, from a different place in one text that is the same in every run.
func withMarkup(messages []message, size int) []message {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for text.Len() < 4<<20 {
		fmt.Fprintf(&text, "<E1MARCM><MSGFN>005</MSGFN><MATNR>%018d</MATNR><WERKS>%d00</WERKS><PSTAT>VEDLB</PSTAT><EKGRP>%03d</EKGRP>"+
			"<DISMM>PD</DISMM><PLIFZ>%d</PLIFZ><MINBE>%.3f</MINBE><BESKZ>F</BESKZ><PRCTR>%010d</PRCTR></E1MARCM>",
			random.IntN(1e8), 10+random.IntN(30), random.IntN(200), random.IntN(60), 1000*random.Float64(), random.IntN(1e4))
	}
	for i := range messages {
		from := random.IntN(text.Len() - size)
		messages[i].Pad = text.String()[from : from+size]
	}
	return messages
}
