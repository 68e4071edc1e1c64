package channel

import (
	"context"
	"sync"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	writeEvery = 250 * time.Millisecond // at most
	// lookEvery is how often an idle reporter checks that its node is still in the same run.
	lookEvery = 2 * time.Second
	writeTime = 10 * time.Second
	closeTime = time.Second
)

// Reporter tells the cluster how one channel is doing. Its methods never wait for
// the database and are safe for concurrent use. It logs each new error.
type Reporter struct {
	board   Board
	info    Info
	changed chan struct{}
	stop    context.CancelFunc
	done    chan struct{}

	mu     sync.Mutex
	latest report
}

type report struct {
	run                string
	health             Health
	lastError          string
	failedAt, activeAt time.Time
}

// Report begins to report on a channel, as Starting. The caller must Close the reporter.
func (b Board) Report(info Info) *Reporter {
	ctx, stop := context.WithCancel(context.Background())
	r := &Reporter{board: b, info: info, changed: make(chan struct{}, 1), stop: stop, done: make(chan struct{}), latest: report{health: Starting}}
	go r.keepWriting(ctx)
	return r
}

// Healthy says that the channel works, though it may have nothing to do.
func (r *Reporter) Healthy() { r.change(func(now *report) { now.health = Healthy }) }

// Active says that the channel works and has just moved a message.
func (r *Reporter) Active() {
	r.change(func(now *report) { now.health, now.activeAt = Healthy, time.Now() })
}

// Failing says that the channel does not work. The same error again is no change.
func (r *Reporter) Failing(err error) {
	text := r.text(err)
	r.change(func(now *report) {
		if now.health != Failing || now.lastError != text {
			now.health, now.lastError, now.failedAt = Failing, text, time.Now()
			r.board.Logger.Warn("a channel is failing", "channel", r.info.Name, "error", text)
		}
	})
}

// Rejected records an error that concerns one message, and leaves the health as it is.
func (r *Reporter) Rejected(err error) {
	text := r.text(err)
	r.board.Logger.Warn("a channel rejected a message", "channel", r.info.Name, "error", text)
	r.change(func(now *report) { now.lastError, now.failedAt = text, time.Now() })
}

// Waiting records why a message has not been taken, and leaves the health as it is.
func (r *Reporter) Waiting(err error) {
	text := r.text(err)
	r.board.Logger.Info("a channel leaves a message where it is", "channel", r.info.Name, "reason", text)
	r.change(func(now *report) { now.lastError, now.failedAt = text, time.Now() })
}

// Close reports the channel as stopped.
func (r *Reporter) Close() {
	r.change(func(now *report) { now.health = Stopped })
	r.stop()
	<-r.done
}

func (r *Reporter) text(err error) string {
	return domain.CleanText(hide(err.Error(), r.info.Address))
}

func (r *Reporter) change(apply func(*report)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.latest
	if apply(&r.latest); r.latest != before {
		select {
		case r.changed <- struct{}{}:
		default:
		}
	}
}

// keepWriting ignores a failed write: the next round makes it again, and other parts report the outage.
func (r *Reporter) keepWriting(ctx context.Context) {
	defer close(r.done)
	var written report
	flush := func(ctx context.Context, patience time.Duration) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		if now, err := r.current(ctx); err == nil && now != written && r.write(ctx, now) == nil {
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

// current gives the latest report, under the newest live run of the node.
func (r *Reporter) current(ctx context.Context) (report, error) {
	view, err := r.board.Leases.View(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.latest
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
	age := func(at time.Time) *float64 {
		if at.IsZero() {
			return nil
		}
		return new(time.Since(at).Seconds())
	}
	_, err := r.board.Pool.Exec(ctx, `
		WITH forgotten AS (
			DELETE FROM jobledger.channels
			WHERE kind = $1 AND name = $2 AND node <> $3 AND reported_at < now() - $11::float8 * interval '1 second'
			  AND (health = 'STOPPED' OR run NOT IN (SELECT run FROM jobledger.leases)))
		INSERT INTO jobledger.channels AS c (kind, name, node, run, address, job_type, health, last_error, last_error_at, last_activity_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, now() - $9::float8 * interval '1 second', now() - $10::float8 * interval '1 second')
		ON CONFLICT (kind, name, node) DO UPDATE SET
			run = excluded.run, address = excluded.address, job_type = excluded.job_type, health = excluded.health, reported_at = now(),
			last_error = coalesce(nullif(excluded.last_error, ''), c.last_error),
			last_error_at = coalesce(excluded.last_error_at, c.last_error_at),
			last_activity_at = coalesce(excluded.last_activity_at, c.last_activity_at)`,
		r.info.Kind, r.info.Name, r.info.Node, now.run, Shown(r.info.Address), r.info.JobType, string(now.health), now.lastError,
		age(now.failedAt), age(now.activeAt), remembered.Seconds())
	return err
}
