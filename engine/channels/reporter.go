package channels

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/internal/retry"
)

const (
	writeEvery = 250 * time.Millisecond // at most
	// lookEvery is how often an idle reporter checks that its node is still in the same run.
	lookEvery = 2 * time.Second
	writeTime = 10 * time.Second
	closeTime = time.Second
)

// Reporter is a Tracker that tells the cluster how its channel is doing. It never makes the channel wait for the database.
type Reporter struct {
	*Tracker
	board Board
	stop  context.CancelFunc
	done  chan struct{}
}

// report is a state under the run of the node that vouches for it.
type report struct {
	State
	run string
}

// Report begins to report on a channel, as Starting. The caller must Close the reporter.
func (b Board) Report(info Info) *Reporter {
	ctx, stop := context.WithCancel(context.Background())
	r := &Reporter{Tracker: NewTracker(info, b.Logger), board: b, stop: stop, done: make(chan struct{})}
	go r.keepWriting(ctx)
	return r
}

// Close reports the channel as stopped.
func (r *Reporter) Close() {
	r.change(func(now *State) { now.Health = Stopped })
	r.stop()
	<-r.done
}

// keepWriting ignores a failed write: the next round makes it again, and other parts report the outage.
func (r *Reporter) keepWriting(ctx context.Context) {
	defer close(r.done)
	var written report
	flush := func(ctx context.Context, timeout time.Duration) {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		now, err := r.latest(ctx)
		if err != nil || now == written {
			return
		}
		if err := r.write(ctx, now); err == nil {
			written = now
		}
	}
	for ctx.Err() == nil {
		flush(ctx, writeTime)
		if retry.Sleep(ctx, writeEvery) == nil && written.run != "" {
			select {
			case <-r.changed:
			case <-time.After(lookEvery):
			case <-ctx.Done():
			}
		}
	}
	flush(context.WithoutCancel(ctx), closeTime)
}

// latest returns the latest report, under the newest live run of the node.
func (r *Reporter) latest(ctx context.Context) (report, error) {
	view, err := r.board.Leases.View(ctx)
	now := report{State: r.current()}
	var started time.Time
	for _, l := range view.Leases {
		if l.Alive && l.Node == r.info.Node && l.StartedAt.After(started) {
			now.run, started = l.Run, l.StartedAt
		}
	}
	return now, err
}

// write sends times as ages, since only the database's clock counts.
func (r *Reporter) write(ctx context.Context, now report) error {
	_, err := r.board.Pool.Exec(ctx, `
		WITH forgotten AS (
			DELETE FROM jobledger.channels
			WHERE kind = $1 AND name = $2 AND node <> $3 AND reported_at < now() - $11::float8 * interval '1 second'
			  AND (health = 'STOPPED' OR run NOT IN (SELECT run FROM jobledger.leases)))
		INSERT INTO jobledger.channels AS c (kind, name, node, run, address, job_type, health, last_error, last_error_at, last_activity_at, error_summary)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, now() - $9::interval, now() - $10::interval, $12)
		ON CONFLICT (kind, name, node) DO UPDATE SET
			run = excluded.run, address = excluded.address, job_type = excluded.job_type, health = excluded.health, reported_at = now(),
			last_error = coalesce(nullif(excluded.last_error, ''), c.last_error),
			error_summary = coalesce(nullif(excluded.error_summary, ''), c.error_summary),
			last_error_at = coalesce(excluded.last_error_at, c.last_error_at),
			last_activity_at = coalesce(excluded.last_activity_at, c.last_activity_at)`,
		r.info.Kind, r.info.Name, r.info.Node, now.run, Shown(r.info.Address), r.info.JobType, string(now.Health), now.LastError,
		age(now.LastErrorAt), age(now.LastActivityAt), remembered.Seconds(), now.ErrorSummary)
	return err
}
